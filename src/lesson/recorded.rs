//! Plays a recorded part: every order and every die, in sequence, and then cuts its events into beats.

use std::ops::Range;

use super::beats::{entry, with_consequences};
use super::event_names::EventNames;
use super::file::BeatFile;
use super::prelude::*;
use super::{Part, facts, highlights, log_captions};
use crate::battle::Stalled;
use crate::record::catch_panic;

pub const MOST_BEATS: usize = 500;
/// A recording copies every unit at every event, so their product is limited.
const MOST_UNIT_COPIES: usize = 1_000_000;
const MOST_EVENTS: usize = 50_000;
/// Far more than any battle takes between two decisions.
const MOST_STEPS: usize = 200_000;
/// The highest draw. See `Dice::face`.
const HIGHEST_DRAW: u8 = 120;
/// How many draws are kept beyond the recorded ones, for a viewer's changes.
const SPARE_DRAWS: usize = 10_000;

/// An entry in one of a recorded part's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Roll(usize),
    Order(usize),
    Beat(usize),
}

pub type Fault = (Item, String);

/// The most events that a lesson on this scenario may replay.
pub fn most_events(scenario: &Scenario) -> usize {
    (MOST_UNIT_COPIES / scenario.units.len().max(1)).min(MOST_EVENTS)
}

/// Runs on to the next decision. Returns false if it reached the limit on events first.
fn advance(recorder: &mut Recorder, most: usize) -> Result<bool, String> {
    for _ in 0..MOST_STEPS {
        if recorder.recording.frames.len() > most {
            return Ok(false);
        } else if !recorder.step() {
            return Ok(true);
        }
    }
    Err(Stalled.to_string())
}

fn give_all(recorder: &mut Recorder, orders: &[Order]) -> Result<(), String> {
    let scenario = recorder.recording.opening.scenario.clone();
    let most = most_events(&scenario);
    for order in orders {
        if !advance(recorder, most)? {
            return Err(format!("a lesson on a table of this size may replay up to {most} events"));
        } else if recorder.view().decision.is_none() {
            return Err("the battle ends before this order is given".to_owned());
        }
        let given = recorder.order(order.clone());
        given.map_err(|refusal| format!("this order is refused: {}", refusal.words(scenario.scale)))?;
    }
    advance(recorder, most).map(drop)
}

/// Plays as far as the first order that fails, or else on to the decision after the last.
pub fn replay(scenario: Arc<Scenario>, dice: &[Vec<u8>], orders: &[Order]) -> (Recording, Option<Fault>) {
    let impossible = dice.iter().enumerate().find_map(|(at, roll)| {
        let draw = roll.iter().find(|draw| !(1..=HIGHEST_DRAW).contains(*draw))?;
        Some((Item::Roll(at), format!("no die shows {draw}")))
    });
    let draws = dice.concat();
    let mut dice = Dice::scripted(&draws);
    let mut recorder = Recorder::new(scenario, dice.clone());
    recorder.recording.dice = dice.draws((draws.len() + SPARE_DRAWS) as u32);
    let fault = impossible.or_else(|| {
        let cause = catch_panic(|| give_all(&mut recorder, orders)).flatten().err()?;
        Some((Item::Order(recorder.recording.orders.len()), cause))
    });
    (recorder.recording, fault)
}

/// Where a beat of the file lies in a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub frames: Range<usize>,
    /// The event that the beat is `on`.
    pub event: Option<usize>,
}

impl Span {
    /// The event whose dice and markers are shown: the last that rolled, or else the one that the beat is on.
    pub fn subject(&self, recording: &Recording) -> Option<usize> {
        let has_dice = |&at: &usize| {
            entry(&recording.frames[at]).is_some_and(|it| it.lines.iter().any(|line| !line.dice.is_empty()))
        };
        self.event.map(|event| (self.frames.start..=event).rfind(has_dice).unwrap_or(event))
    }
}

/// What follows a dropped beat begins in the next turn, if nothing else happens in this one.
fn past_the_end_of_the_turn(recording: &Recording, end: usize) -> usize {
    let mut quiet = recording.frames[end..].iter().take_while(|frame| log_captions::news(frame).is_none());
    quiet.position(|frame| matches!(frame.event, BattleEvent::TurnBegan(_))).map_or(end, |at| end + at + 1)
}

/// The span of each beat, as far as the first that has none.
pub fn spans(recording: &Recording, beats: &[BeatFile]) -> (Vec<Span>, Option<Fault>) {
    let (names, mut spans, mut start, mut latest) = (EventNames::of(recording), Vec::new(), 0, None);
    for (at, beat) in beats.iter().enumerate() {
        let event = match beat.on.as_ref().map(|name| names.find(name)).transpose() {
            Ok(event) if event.is_none() || event > latest => event,
            Ok(_) => {
                let cause = "this event does not come after that of the beat before it";
                return (spans, Some((Item::Beat(at), cause.to_owned())));
            }
            Err(cause) => return (spans, Some((Item::Beat(at), cause))),
        };
        let end = with_consequences(recording, start, event.map_or(start, |event| event + 1));
        let end = if beat.dropped { past_the_end_of_the_turn(recording, end) } else { end };
        spans.push(Span { frames: start..end, event });
        (start, latest) = (end, event.or(latest));
    }
    (spans, None)
}

impl Part {
    /// The event whose values the caption of a beat may quote: its own, or for a pause the last one before it.
    pub(super) fn quoted_by(&self, beat: usize) -> Option<&Frame> {
        self.beats[..=beat].iter().rev().find_map(|beat| beat.subject).map(|at| &self.recording.frames[at])
    }

    /// The caption that the log suggests for a beat.
    pub fn log_caption(&self, beat: usize) -> String {
        log_captions::caption(&self.recording, self.beats[beat].frames.clone())
    }

    /// `words` with their values filled in as a beat's caption, and the first name in braces that is not known.
    pub fn filled<'a>(&self, beat: usize, words: &'a str) -> (String, Option<&'a str>) {
        facts::fill_known(words, self.recording.view(self.beats[beat].frames.end), self.quoted_by(beat))
    }

    /// The names and values that a beat's caption may quote, apart from those of each unit.
    pub fn values(&self, beat: usize) -> Vec<(String, String)> {
        facts::of_event(self.recording.view(self.beats[beat].frames.end), self.quoted_by(beat)).0
    }

    pub(super) fn set_caption(&mut self, beat: usize, say: Option<&str>) {
        let caption = say.map_or_else(|| self.log_caption(beat), |words| self.filled(beat, words).0);
        (self.beats[beat].caption, self.beats[beat].authored) = (caption, say.is_some());
    }
}

/// Builds a part from its beats, as far as the first that fails. It has no beat only if there is a fault.
pub fn compose(title: &str, recording: Recording, beats: &[BeatFile]) -> (Part, Option<Fault>) {
    let (spans, fault) = spans(&recording, beats);
    let mut part = Part { title: title.to_owned(), recording, beats: Vec::new() };
    for (at, (beat, span)) in beats.iter().zip(spans).enumerate().filter(|(_, (beat, _))| !beat.dropped) {
        let scenario = &part.recording.opening.scenario;
        let show = beat.show.iter().map(|highlight| highlights::resolve(scenario, highlight)).collect();
        let show = match show {
            Ok(show) if part.beats.len() < MOST_BEATS => show,
            Ok(_) => {
                return (part, Some((Item::Beat(at), format!("a part shows at most {MOST_BEATS} beats"))));
            }
            Err(cause) => return (part, Some((Item::Beat(at), cause))),
        };
        let (end, subject) = (span.event.map_or(0, |event| event + 1), span.subject(&part.recording));
        part.push(span.frames.start, end, subject, show);
        part.set_caption(part.beats.len() - 1, beat.say.as_deref());
    }
    let is_empty = part.beats.is_empty();
    let empty = is_empty.then(|| (Item::Beat(0), "a part needs a beat that is not dropped".to_owned()));
    (part, fault.or(empty))
}
