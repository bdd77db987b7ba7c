//! From a lesson's text to one that has been played through, or to the line that is wrong.

use std::sync::Arc;

use serde::Deserialize;

use super::file::{Cue, FORMAT, Slices, Values};
use super::{Lesson, script};
use crate::rules::Rulebook;
use crate::scenario::source::{FileError, Source};
use crate::scenario::{Scenario, stock};

const MOST_FIGURES: u32 = 1000;
const MOST_PARTS: usize = 12;
const MOST_SIDE_BY_SIDE: usize = 4;

#[derive(Deserialize)]
#[serde(rename = "Lesson")]
struct Version {
    #[serde(default)]
    format: u32,
}

impl Lesson {
    /// Whether a file is a lesson, and not a scenario or a save.
    pub fn is_in(source: &Source) -> bool {
        source.is_a("Lesson", &["parts", "summary", "stock"])
    }

    /// `rules` are set over the lesson's own.
    pub fn load(source: &Source, rules: &[(String, String)]) -> Result<Self, FileError> {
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
            return Err(at_word(
                "parts",
                &format!("this lesson needs from 1 to {most} parts, not {}", file.parts.len()),
            ));
        }
        if file.stock.is_some() && file.scenario.is_some() {
            return Err(at_word("stock", "give either a `stock` battle or a `scenario`, not both"));
        }

        let mut parts = Vec::new();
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
            // The table is kept as it stood at every event.
            if scenario.figures() > MOST_FIGURES {
                let word = if own.is_some() { "scenario" } else { "stock" };
                return Err(at_word(
                    word,
                    &format!("a lesson may have up to {MOST_FIGURES} figures, not {}", scenario.figures()),
                ));
            }
            let shared = part.from.as_ref().map_or(Ok(0), |from| {
                let marked = file.parts[0].steps.iter().position(|cue| cue.mark.as_ref() == Some(from));
                marked.ok_or_else(|| {
                    at_word(
                        &format!("\"{from}\""),
                        &format!("no step of the first part has the mark \"{from}\""),
                    )
                })
            })?;
            let cues: Vec<&Cue> = file.parts[0].steps[..shared].iter().chain(&part.steps).collect();
            let texts: Vec<_> = text.parts[0].steps[..shared].iter().chain(&written.steps).collect();
            let played =
                script::play(Arc::new(scenario), &part.title, &cues, shared).map_err(|(step, cause)| {
                    match texts.get(step) {
                        Some(text) => source.error(source.span(text), &cause),
                        None => at_word("steps", &cause),
                    }
                });
            parts.push(played?);
        }
        Ok(Self { name: file.name, summary: file.summary, side_by_side: file.side_by_side, parts })
    }
}
