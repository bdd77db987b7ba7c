//! The beats and captions that the log suggests for recorded play.

use std::ops::Range;

use super::beats::{entry, narration, with_consequences};
use super::prelude::*;
use crate::scene::narration::name;
use crate::scene::working::{count, list_with_and};

/// The most plain moves that are put in one beat.
const MOST_MOVES: usize = 4;
/// A longer caption is hard to read in a GIF.
const MOST_LETTERS: usize = 260;
/// A side with more units than this is counted, and not listed.
const MOST_NAMED: usize = 3;

/// The log's entry for the event, unless it is only a heading.
pub fn news(frame: &Frame) -> Option<Entry> {
    let is_heading = matches!(frame.event, BattleEvent::TurnBegan(_) | BattleEvent::PhaseBegan(_));
    let is_news = !is_heading && !super::script::is_turn_marker(&frame.event);
    entry(frame).filter(|_| is_news)
}

/// The events among `frames` that could each end a beat of their own.
pub fn each_entry(recording: &Recording, frames: Range<usize>) -> Vec<usize> {
    let mut end = frames.start;
    let begins_a_beat = |&at: &usize| {
        let begins = at >= end && news(&recording.frames[at]).is_some();
        if begins {
            end = with_consequences(recording, end, at + 1);
        }
        begins
    };
    frames.clone().filter(begins_a_beat).collect()
}

/// The events among `frames` that end a beat: one for each entry of the log, except that the choice of who moves first
/// joins the initiative, a contact joins its charge, and a side's plain moves go together.
pub fn beat_ends(recording: &Recording, frames: Range<usize>) -> Vec<usize> {
    let mover = |frame: &Frame| match frame.event {
        BattleEvent::Moved { unit, gait: Gait::March | Gait::Road, .. } => {
            Some((frame.before.turn(), frame.before.progress.phase, frame.before[unit].side()))
        }
        _ => None,
    };
    let go_together = |&a: &usize, &b: &usize| match (&recording.frames[a], &recording.frames[b]) {
        (Frame { event: BattleEvent::Initiative { .. }, .. }, next) => {
            matches!(next.event, BattleEvent::FirstMover { .. })
        }
        (&Frame { event: BattleEvent::Charged { unit: charger, .. }, .. }, next) => {
            matches!(next.event, BattleEvent::Locked { unit, .. } | BattleEvent::Engaged { unit, .. } if unit == charger)
        }
        // Under individual initiative the order of the moves is what a lesson is about.
        (a, b) => mover(a).is_some() && mover(a) == mover(b) && !a.before.options().is_individual(),
    };
    let entries = each_entry(recording, frames);
    let groups = entries.chunk_by(go_together).flat_map(|group| group.chunks(MOST_MOVES));
    groups.filter_map(|group| group.last().copied()).collect()
}

/// Who is on the table: the caption of a pause.
fn overview(view: &View) -> String {
    let army = |side: Side| {
        let units: Vec<_> = view.army(side).filter(|unit| unit.is_on_table()).collect();
        let names: Vec<_> = units.iter().map(|unit| name(&view.scenario, unit.id)).collect();
        match &names[..] {
            [_, ..] if names.len() <= MOST_NAMED => list_with_and(&names),
            _ if view.scenario.scale.style().named_figures => {
                format!("{}'s {}", side.title(), count(units.len() as u32, "figure", "figures"))
            }
            _ => format!("{}'s {}", side.title(), count(units.len() as u32, "unit", "units")),
        }
    };
    let turn = format!("{} {}", view.options().turn_title(), view.turn().max(1));
    format!("{turn}: {} against {}.", army(Side::Red), army(Side::Blue))
}

/// One event in words. Where the working adds nothing to the log's sentence, that sentence is used.
fn words(frame: &Frame) -> String {
    match (&frame.event, entry(frame)) {
        (BattleEvent::Initiative { .. } | BattleEvent::Charged { .. }, Some(entry)) => entry.sentence,
        (BattleEvent::Ended(_), Some(entry)) => format!("{}. {}", entry.title, entry.sentence),
        _ => narration(frame),
    }
}

/// A caption for the beat that plays `frames`.
pub fn caption(recording: &Recording, frames: Range<usize>) -> String {
    let told: Vec<_> =
        each_entry(recording, frames.clone()).into_iter().map(|at| words(&recording.frames[at])).collect();
    let mut letters = 0;
    let fitting = told.iter().take_while(|words| {
        letters += words.chars().count() + 1;
        letters <= MOST_LETTERS
    });
    let fitting = fitting.count().max(1);
    match told.len().checked_sub(fitting) {
        None => overview(recording.view(frames.end)),
        Some(0) => list(&told, " "),
        Some(more) => {
            format!("{} {}.", list(&told[..fitting], " "), count(more as u32, "more follows", "more follow"))
        }
    }
}
