//! Loads a lesson by playing its script through, or reports the line that is wrong.

use serde::Deserialize;

use super::file::{Cue, FORMAT, Slices, Values};
use super::prelude::*;
use super::{Lesson, script};
use crate::rules::Rulebook;
use crate::scenario::source::FileError;
use crate::scenario::stock;

const MOST_FIGURES: u32 = 1000;
const MOST_PARTS: usize = 12;
const MOST_SIDE_BY_SIDE: usize = 4;

#[derive(Deserialize)]
#[serde(rename = "Lesson")]
struct Version {
    #[serde(default)]
    format: u32,
}

/// The last caption of a part that cannot go on.
fn stop_note(line: usize, cause: &str) -> String {
    let cause = cause.trim_end_matches('.');
    let stop = if cause.ends_with('?') { "" } else { "." };
    format!(
        "The lesson stops here. Its next step, on line {line} of its file, cannot be played: {cause}{stop} It may \
         have been written for other rules."
    )
}

impl Lesson {
    /// Whether a file is a lesson, and not a scenario or a save.
    pub fn is_in(source: &Source) -> bool {
        source.is_a("Lesson", &["parts", "summary", "stock"])
    }

    /// Loads a lesson, and fails unless every step can be played. `rules` override the lesson's own.
    pub fn load(source: &Source, rules: &[(String, String)]) -> Result<Self, FileError> {
        let (lesson, faults) = Self::open(source, rules)?;
        faults.into_iter().next().map_or(Ok(lesson), Err)
    }

    /// Loads a lesson leniently, since it may have been written for earlier rules: each part plays as far as it can,
    /// and then says why it stops. Also returns the error of each part that stops early.
    pub fn open(source: &Source, rules: &[(String, String)]) -> Result<(Self, Vec<FileError>), FileError> {
        let at_word = |word: &str, cause: &str| {
            let start = source.text().find(word).unwrap_or(0);
            source.error(start..(start + word.len()).min(source.text().len()), cause)
        };
        let check_format = |format: u32| {
            let newer = format!("this is lesson format {format}; this Sand Table reads up to {FORMAT}");
            if format > FORMAT { Err(at_word("format", &newer)) } else { Ok(()) }
        };
        // A newer file may have fields that this version does not know, so its number is read first.
        source.parse().map_or(Ok(()), |Version { format }| check_format(format))?;
        let (file, text): (Values, Slices) = (source.parse()?, source.parse()?);
        check_format(file.format)?;
        let most = if file.side_by_side { MOST_SIDE_BY_SIDE } else { MOST_PARTS };
        if !(1..=most).contains(&file.parts.len()) {
            let cause = format!("this lesson needs from 1 to {most} parts, not {}", file.parts.len());
            return Err(at_word("parts", &cause));
        }
        if file.stock.is_some() && file.scenario.is_some() {
            return Err(at_word("stock", "give either a `stock` battle or a `scenario`, not both"));
        }

        let (mut parts, mut faults) = (Vec::new(), Vec::new());
        for (part, written) in file.parts.iter().zip(&text.parts) {
            let own =
                part.scenario.as_ref().zip(written.scenario).or(file.scenario.as_ref().zip(text.scenario));
            let scenario = match (own, &file.stock) {
                (Some((scenario, text)), _) => Scenario::new(scenario.clone(), Rulebook::stock())
                    .map_err(|problem| problem.in_source(source, text.get_ron()))?,
                (None, Some(name)) => Scenario::load(
                    &stock::find(name).map_err(|unknown| at_word("stock", &unknown.to_string()))?,
                )?,
                (None, None) => {
                    return Err(at_word("parts", "say which battle is played: `stock` or `scenario`"));
                }
            };
            let rules = part.rules.iter().chain(rules.iter().map(|(name, value)| (name, value)));
            let scenario = scenario.with_rules(rules).map_err(|problem| {
                at_word(&format!("\"{}\"", problem.rule().unwrap_or_default()), &problem.to_string())
            })?;
            // A recording copies the table at every event, so its size is limited.
            if scenario.figures() > MOST_FIGURES {
                let cause =
                    format!("a lesson may have up to {MOST_FIGURES} figures, not {}", scenario.figures());
                return Err(at_word(if own.is_some() { "scenario" } else { "stock" }, &cause));
            }
            let shared = part.from.as_ref().map_or(Ok(0), |from| {
                let marked = file.parts[0].steps.iter().position(|cue| cue.mark.as_ref() == Some(from));
                let mark = format!("\"{from}\"");
                marked
                    .ok_or_else(|| at_word(&mark, &format!("no step of the first part has the mark {mark}")))
            })?;
            let cues: Vec<&Cue> = file.parts[0].steps[..shared].iter().chain(&part.steps).collect();
            let texts: Vec<_> = text.parts[0].steps[..shared].iter().chain(&written.steps).collect();
            let (scenario, mut stop) = (Arc::new(scenario), None);
            // Retry with the steps before the faulty one, which may then show an error of their own.
            let played = loop {
                let (steps, note) =
                    stop.as_ref().map_or((cues.len(), None), |(step, _, note)| (*step, Some(note)));
                let note = note.map(String::as_str);
                let (step, cause) =
                    match script::play(scenario.clone(), &part.title, &cues[..steps], shared, note) {
                        Ok(played) => break played,
                        Err(fault) => fault,
                    };
                let span = texts.get(step).filter(|_| step < steps).map(|text| source.span(text));
                let span = span.ok_or_else(|| at_word("steps", &cause))?;
                let line = source.text()[..span.start].matches('\n').count() + 1;
                stop = Some((step, source.error(span, &cause), stop_note(line, &cause)));
            };
            parts.push(played);
            faults.extend(stop.map(|stop| stop.1));
        }
        Ok((Self { name: file.name, summary: file.summary, side_by_side: file.side_by_side, parts }, faults))
    }
}
