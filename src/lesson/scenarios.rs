//! The scenario that a part is played on: one written in the lesson, a stock battle or a scenario file.

use std::path::Path;

use ron::value::RawValue;

use super::file::{LessonFile, Slices};
use super::load::at_word;
use super::prelude::*;
use crate::rules::Rulebook;
use crate::scenario::source::FileError;
use crate::scenario::{ScenarioFile, stock};

/// A recording copies the table at every event, so its size is limited.
const MOST_FIGURES: u32 = 1000;

#[derive(Clone, Copy)]
enum Choice<'a> {
    Written(&'a ScenarioFile),
    Stock(&'a str),
    File(&'a str),
}

pub fn check_size(scenario: &Scenario) -> Result<(), String> {
    match scenario.figures() {
        ..=MOST_FIGURES => Ok(()),
        figures => Err(format!("a lesson may have up to {MOST_FIGURES} figures, not {figures}")),
    }
}

/// The one choice that is made, if any is, with its text.
fn only<'a, const N: usize>(
    source: &Source,
    choices: [Option<(Choice<'a>, &'a RawValue)>; N],
) -> Result<Option<(Choice<'a>, &'a RawValue)>, FileError> {
    let mut made = choices.into_iter().flatten();
    match (made.next(), made.next()) {
        (Some((_, text)), Some(_)) => {
            let cause = "give only one of a `stock` battle, a `scenario` and a `scenario_file`";
            Err(source.error_at(Some(text), cause))
        }
        (first, _) => Ok(first),
    }
}

/// A file that cannot be read is blamed on the lesson's line, and a fault inside it on its own.
fn load_file(lesson: &Source, name: &str, text: &RawValue) -> Result<Scenario, FileError> {
    let blame = |cause: &str| lesson.error_at(Some(text), cause);
    let path = Path::new(lesson.name()).parent().unwrap_or(Path::new("")).join(name);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
        return Err(blame("a scenario file's name ends in .ron; name a stock battle with `stock`"));
    }
    let source = Source::read(&path).map_err(|error| blame(&error.to_string()))?;
    let preface = format!("the scenario that {} names has an error", lesson.name());
    Scenario::load(&source).map_err(|error| error.introduced(&preface))
}

/// The scenario of part `at`, under the part's own rules and then `rules`.
pub fn of_part(
    source: &Source,
    file: &LessonFile,
    text: &Slices,
    at: usize,
    rules: &[(String, String)],
) -> Result<Scenario, FileError> {
    let (part, written) = (&file.parts[at], &text.parts[at]);
    let shared = [
        file.stock.as_deref().map(Choice::Stock).zip(text.stock),
        file.scenario_file.as_deref().map(Choice::File).zip(text.scenario_file),
        file.scenario.as_ref().map(Choice::Written).zip(text.scenario),
    ];
    let own = [
        part.scenario_file.as_deref().map(Choice::File).zip(written.scenario_file),
        part.scenario.as_ref().map(Choice::Written).zip(written.scenario),
    ];
    let (shared, own) = (only(source, shared)?, only(source, own)?);
    let none = "say which battle is played: `stock`, `scenario` or `scenario_file`";
    let (choice, text) = own.or(shared).ok_or_else(|| at_word(source, "parts", none))?;
    let scenario = match choice {
        Choice::Written(file) => Scenario::new(file.clone(), Rulebook::stock())
            .map_err(|problem| problem.in_source(source, text.get_ron()))?,
        Choice::Stock(name) => Scenario::load(
            &stock::find(name).map_err(|unknown| source.error_at(Some(text), &unknown.to_string()))?,
        )?,
        Choice::File(name) => load_file(source, name, text)?,
    };
    let rules = part.rules.iter().chain(rules.iter().map(|(name, value)| (name, value)));
    let scenario = scenario.with_rules(rules).map_err(|problem| {
        at_word(source, &format!("\"{}\"", problem.rule().unwrap_or_default()), &problem.to_string())
    })?;
    check_size(&scenario).map_err(|cause| source.error_at(Some(text), &cause))?;
    Ok(scenario)
}
