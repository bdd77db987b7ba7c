//! Loads a lesson by playing it through, or reports the line that is wrong.

use std::ops::Range;

use serde::Deserialize;

use super::file::{Cue, FORMAT, LessonFile, PartFile, PartSlices, Slices};
use super::prelude::*;
use super::recorded::{self, Item};
use super::{Lesson, Part, scenarios, script};
use crate::scenario::source::FileError;

pub const MOST_PARTS: usize = 12;
pub const MOST_SIDE_BY_SIDE: usize = 4;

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

fn line_of(source: &Source, span: &Range<usize>) -> usize {
    source.text()[..span.start].matches('\n').count() + 1
}

/// An error that quotes the first place where `word` is written.
pub(super) fn at_word(source: &Source, word: &str, cause: &str) -> FileError {
    let start = source.text().find(word).unwrap_or(0);
    source.error(start..(start + word.len()).min(source.text().len()), cause)
}

/// Parses a lesson file, and checks all that needs no battle.
pub(super) fn parse(source: &Source) -> Result<(LessonFile, Slices<'_>), FileError> {
    let check_format = |format: u32| {
        let newer = format!("this is lesson format {format}; this Sand Table reads up to {FORMAT}");
        if format > FORMAT { Err(at_word(source, "format", &newer)) } else { Ok(()) }
    };
    // A newer file may have fields that this version does not know, so its number is read first.
    source.parse().map_or(Ok(()), |Version { format }| check_format(format))?;
    let (file, text): (LessonFile, Slices) = (source.parse()?, source.parse()?);
    check_format(file.format)?;
    let most = if file.side_by_side { MOST_SIDE_BY_SIDE } else { MOST_PARTS };
    if !(1..=most).contains(&file.parts.len()) {
        let cause = format!("this lesson needs from 1 to {most} parts, not {}", file.parts.len());
        return Err(at_word(source, "parts", &cause));
    }
    for (_, written) in file.parts.iter().zip(&text.parts).filter(|(part, _)| part.is_recorded()) {
        if let Some(scripted) = written.steps.first().copied().or(written.from) {
            let cause = "a part has either `steps` and `from`, or recorded `beats`, `dice` and `orders`";
            return Err(source.error_at(Some(scripted), cause));
        }
    }
    Ok((file, text))
}

/// A part as far as it can be played, and the error that stops it.
type Played = (Part, Option<FileError>);

fn play_recorded(
    source: &Source,
    scenario: Arc<Scenario>,
    (part, written): (&PartFile, &PartSlices),
) -> Played {
    let span = |item: Item| {
        let text = match item {
            Item::Roll(at) => written.dice.get(at),
            Item::Order(at) => written.orders.get(at).or(written.orders.last()),
            Item::Beat(at) => written.beats.get(at).or(written.beats.last()),
        };
        text.or(written.orders.first()).or(written.dice.first()).map_or(0..0, |text| source.span(text))
    };
    let (recording, refused) = recorded::replay(scenario, &part.dice, &part.orders);
    let (mut played, unplayed) = recorded::compose(&part.title, recording, &part.beats);
    let is_cut_short = unplayed.is_some();
    // An order that is refused is the cause of any later beat's fault.
    let Some((item, cause)) = refused.or(unplayed) else { return (played, None) };
    if is_cut_short {
        played.push(0, 0, None, Vec::new()).caption = stop_note(line_of(source, &span(item)), &cause);
    }
    (played, Some(source.error(span(item), &cause)))
}

fn play_scripted(
    source: &Source,
    scenario: Arc<Scenario>,
    (first, first_written): (&PartFile, &PartSlices),
    (part, written): (&PartFile, &PartSlices),
) -> Result<Played, FileError> {
    let shared = part.from.as_ref().map_or(Ok(0), |from| {
        let marked = first.steps.iter().position(|cue| cue.mark.as_ref() == Some(from));
        let mark = format!("\"{from}\"");
        marked
            .ok_or_else(|| at_word(source, &mark, &format!("no step of the first part has the mark {mark}")))
    })?;
    let cues: Vec<&Cue> = first.steps[..shared].iter().chain(&part.steps).collect();
    let texts: Vec<_> = first_written.steps[..shared].iter().chain(&written.steps).collect();
    let mut stop = None;
    // Retry with the steps before the faulty one, which may then show an error of their own.
    let played = loop {
        let (steps, note) = stop.as_ref().map_or((cues.len(), None), |(step, _, note)| (*step, Some(note)));
        let note = note.map(String::as_str);
        let (step, cause) = match script::play(scenario.clone(), &part.title, &cues[..steps], shared, note) {
            Ok(played) => break played,
            Err(fault) => fault,
        };
        let span = texts.get(step).filter(|_| step < steps).map(|text| source.span(text));
        let span = span.ok_or_else(|| at_word(source, "steps", &cause))?;
        let note = stop_note(line_of(source, &span), &cause);
        stop = Some((step, source.error(span, &cause), note));
    };
    Ok((played, stop.map(|stop| stop.1)))
}

/// What a list shows of a lesson. It is read without playing the lesson.
pub struct Listing {
    pub name: String,
    pub summary: String,
    /// The first part's.
    pub scenario: Scenario,
    /// Whether every part is recorded, so that the editor can change the file itself.
    pub is_recorded: bool,
}

impl Listing {
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let (file, text) = parse(source)?;
        let scenario = scenarios::of_part(source, &file, &text, 0, &[])?;
        let is_recorded = file.parts.iter().all(PartFile::is_recorded);
        Ok(Self { name: file.name, summary: file.summary, scenario, is_recorded })
    }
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
        let (file, text) = parse(source)?;
        let (mut parts, mut faults) = (Vec::new(), Vec::new());
        for (at, part) in file.parts.iter().zip(&text.parts).enumerate() {
            let scenario = Arc::new(scenarios::of_part(source, &file, &text, at, rules)?);
            let (played, fault) = match part.0.is_recorded() {
                true => play_recorded(source, scenario, part),
                false => play_scripted(source, scenario, (&file.parts[0], &text.parts[0]), part)?,
            };
            parts.push(played);
            faults.extend(fault);
        }
        Ok((Self { name: file.name, summary: file.summary, side_by_side: file.side_by_side, parts }, faults))
    }
}
