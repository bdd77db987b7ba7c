//! A battle cut into beats: a few events, then a pause with a caption.

use std::ops::Range;

use super::highlights::{self, Highlighted};
use super::prelude::*;
use super::script::Fault;
use super::{facts, labels};
use crate::scene::figures::Fallen;
use crate::scene::narration::result;
use crate::scene::order_of_action::{self, Turn};
use crate::scene::signs::Sign;
use crate::scene::working::Line;

/// Inches of table kept in view round whoever a beat is about.
const MARGIN: f64 = 2.5;
/// The same for single figures, whose weapons must be seen.
const CLOSE_MARGIN: f64 = 1.8;
/// The largest area, in inches, in which a picture still shows the weapons.
const CLOSE_UP: Vector = Vector::new(12.0, 6.5);

#[derive(Clone, Debug)]
pub struct Part {
    pub title: String,
    pub recording: Recording,
    pub beats: Vec<Beat>,
}

#[derive(Clone, Debug)]
pub struct Beat {
    /// The indices of the events that play in this beat, which may be none.
    pub frames: Range<usize>,
    /// The index of the event that the beat is about.
    pub subject: Option<usize>,
    pub caption: String,
    /// Whether the caption is the author's, rather than taken from the log.
    pub authored: bool,
    /// The markers shown once the beat's events have played.
    pub signs: Vec<Sign>,
    /// Opposite corners of the part of the table to keep in view.
    pub focus: (Vector, Vector),
    pub(super) show: Vec<Highlighted>,
}

/// A step of a script that has something to show.
pub(super) struct ScriptStep {
    pub step: usize,
    pub words: Option<String>,
    /// The number of events played by the end of this step.
    pub end: usize,
    pub awaited: Option<usize>,
    /// The event whose numbers `words` may use: the last one that the script waited for.
    pub about: Option<usize>,
    pub show: Vec<Highlighted>,
}

pub(super) fn entry(frame: &Frame) -> Option<Entry> {
    narrate(&frame.before.scenario, &frame.event)
}

/// Whether `frame`'s event results from the one before, and so belongs in the same beat.
pub(super) fn is_consequence(frame: &Frame) -> bool {
    match frame.event {
        BattleEvent::Fell { .. }
        | BattleEvent::Moved { gait: Gait::Slide | Gait::Refuse | Gait::RunOn, .. } => true,
        BattleEvent::Removed { .. } => entry(frame).is_none(),
        _ => false,
    }
}

/// The end of a beat that plays the events from `start` to `end`, and then whatever follows from them.
pub(super) fn with_consequences(recording: &Recording, start: usize, end: usize) -> usize {
    if end <= start {
        return start;
    }
    // A man who stops in reach of several enemies is locked with them all at once, so keep those in one beat.
    let same_step = |frame: &Frame| Arc::ptr_eq(&frame.before, &recording.frames[end - 1].before);
    let follows = |frame: &&Frame| {
        is_consequence(frame) || (matches!(frame.event, BattleEvent::Locked { .. }) && same_step(frame))
    };
    end + recording.frames[end..].iter().take_while(follows).count()
}

/// A short caption for `frame`'s event. The full working is shown beside it.
pub(super) fn narration(frame: &Frame) -> String {
    let Some(entry) = entry(frame) else { return String::new() };
    let (title, brief) = match &frame.event {
        BattleEvent::PostMelee { test, .. } => {
            (format!("{}: Red {}, Blue {}", entry.title, test.totals[0], test.totals[1]), true)
        }
        event => (entry.title, matches!(event, BattleEvent::Round { .. })),
    };
    let title = (!entry.lines.first().is_some_and(Line::is_outcome)).then_some(title.as_str());
    let kept = entry.lines.iter().enumerate().filter(|&(at, line)| {
        let single_roll = !line.dice.is_empty() && !matches!(frame.event, BattleEvent::Volley { .. });
        let listed = matches!(frame.event, BattleEvent::MovedTogether { .. });
        line.is_outcome() || (!brief && (at == 0 || single_roll || listed))
    });
    let sentence = |text: &str| {
        let stop = if text.ends_with(['?', '!']) { "" } else { "." };
        let mut letters = text.trim_end_matches('.').chars();
        let Some(first) = letters.next() else { return String::new() };
        format!("{}{}{stop}", first.to_uppercase(), letters.as_str())
    };
    list(title.into_iter().chain(kept.map(|(_, line)| line.text.as_str())).map(sentence), " ")
}

impl Part {
    /// A part that covers the whole recording, with captions taken from the log.
    pub fn narrated(title: &str, recording: Recording) -> Self {
        let mut part = Self { title: title.to_owned(), recording, beats: Vec::new() };
        part.narrate(0, part.recording.frames.len(), |_| true);
        part
    }

    /// Like `narrated`, after a beat that shows the whole table with the briefing. The last beat names the winner.
    pub(super) fn of_battle(recording: Recording) -> Self {
        let mut part = Self::narrated("", recording);
        let outcome = part.recording.view(part.recording.frames.len()).progress.outcome;
        if let Some((outcome, last)) = outcome.zip(part.beats.last_mut()) {
            last.caption = format!("{}. {}", result(outcome), last.caption);
        }
        let scenario = &part.recording.opening.scenario;
        let (caption, focus) = (scenario.file.briefing.clone(), (Vector::ZERO, scenario.ground.size));
        let (signs, show) = Default::default();
        part.beats
            .insert(0, Beat { frames: 0..0, subject: None, caption, authored: true, signs, focus, show });
        part
    }

    /// Adds a beat for each log entry up to `end` that is `worth` one.
    pub(super) fn narrate(&mut self, start: usize, end: usize, worth: fn(&Entry) -> bool) {
        for at in start..end {
            let fresh = self.beats.last().is_none_or(|beat| beat.frames.end <= at);
            if fresh && entry(&self.recording.frames[at]).is_some_and(|entry| worth(&entry)) {
                let caption = narration(&self.recording.frames[at]);
                self.push(start, at + 1, Some(at), Vec::new()).caption = caption;
            }
        }
    }

    /// Adds a beat that plays on to `end`, and through whatever follows from it.
    pub(super) fn push(
        &mut self,
        start: usize,
        end: usize,
        subject: Option<usize>,
        show: Vec<Highlighted>,
    ) -> &mut Beat {
        let recording = &self.recording;
        let start = self.beats.last().map_or(start, |beat| beat.frames.end.max(start));
        let frames = start..with_consequences(recording, start, end);
        let view = recording.view(frames.end);
        let asked = show.iter().flat_map(|highlight| highlight.signs(recording, view));
        let own =
            subject.into_iter().flat_map(|at| highlights::of_event(&recording.frames[at], show.is_empty()));
        let mut signs: Vec<_> = own.chain(asked).collect();
        let played = &recording.frames[frames.clone()];
        let mut units: Vec<UnitId> = show.iter().flat_map(|highlight| highlight.units()).collect();
        units.extend(played.iter().filter_map(entry).flat_map(|entry| entry.units));
        let focus = match self.beats.last().filter(|_| units.is_empty()) {
            Some(before) => before.focus,
            None => focus(&[recording.view(start), view], &units, &signs),
        };
        signs.extend(labels::of_beat(recording, frames.clone(), subject, focus));
        let caption = String::new();
        self.beats.push_mut(Beat { frames, subject, caption, authored: false, signs, focus, show })
    }

    /// The table as the first beat begins.
    pub fn first_view(&self) -> &Arc<View> {
        self.recording.view(self.beats.first().map_or(0, |beat| beat.frames.start))
    }

    /// The dead who lie on the table once this many events have played.
    pub fn fallen(&self, played: usize) -> Vec<Fallen> {
        let scenario = &self.recording.opening.scenario;
        let frames = self.recording.frames[..played].iter();
        frames.flat_map(|frame| Fallen::in_event(scenario, &frame.event)).collect()
    }

    /// The turn that this many events reach. Deployment counts as turn 1.
    pub(super) fn turn(&self, played: usize) -> u32 {
        self.recording.view(played).turn().max(1)
    }

    /// The log's entry for what a beat is about.
    pub fn entry(&self, beat: &Beat) -> Option<Entry> {
        entry(&self.recording.frames[beat.subject?])
    }

    /// The log's entries for all of a beat's events.
    pub fn entries(&self, beat: &Beat) -> impl Iterator<Item = Entry> {
        self.recording.frames[beat.frames.clone()].iter().filter_map(entry)
    }

    /// Each log entry of `beat` that has dice, with the indices of those dice in the recording.
    pub fn rolls(&self, beat: &Beat) -> Vec<(Entry, Vec<usize>)> {
        let frames = &self.recording.frames;
        let Some(first) = frames.get(beat.frames.start) else { return Vec::new() };
        // The events of one step share its dice, so those before the beat claim theirs first.
        let earlier = frames[..beat.frames.start].iter().rev().take_while(|frame| frame.dice == first.dice);
        let (mut claimed, mut rolls) = (Vec::new(), Vec::new());
        let first = beat.frames.start - earlier.count();
        for (at, frame) in frames[..beat.frames.end].iter().enumerate().skip(first) {
            let Some(entry) = entry(frame) else { continue };
            let from = claimed.len();
            for die in entry.lines.iter().flat_map(|line| &line.dice) {
                let unclaimed = |place: &usize| {
                    let face = self.recording.dice.get(*place).map(|&draw| Dice::face(draw, die.sides));
                    face == Some(die.face) && !claimed.contains(place)
                };
                claimed.extend(frame.dice.clone().find(unclaimed));
            }
            if at >= beat.frames.start && claimed.len() > from {
                rolls.push((entry, claimed[from..].to_vec()));
            }
        }
        rolls
    }

    /// The order of action in `beat`'s turn, each entry with the index of its event.
    pub fn order_of_action(&self, beat: &Beat) -> Vec<(usize, Turn)> {
        let turn = self.turn(beat.frames.end);
        let shown = &self.recording.frames[..self.beats.last().map_or(0, |last| last.frames.end)];
        let frames = shown.iter().enumerate().filter(|(_, frame)| frame.before.turn() == turn);
        let places = |(at, frame): (usize, &Frame)| {
            order_of_action::places(&frame.before, &frame.event).into_iter().map(move |turn| (at, turn))
        };
        frames.flat_map(places).collect()
    }

    /// The index in `turns` that `beat` has reached. A beat that decides the first blow points at that blow.
    pub fn place_reached(&self, beat: &Beat, turns: &[(usize, Turn)]) -> Option<usize> {
        let leads = beat
            .subject
            .is_some_and(|at| matches!(self.recording.frames[at].event, BattleEvent::FirstBlow(_)));
        let next = turns.iter().position(|(event, _)| leads && *event >= beat.frames.end);
        next.or(turns.iter().rposition(|(event, _)| *event < beat.frames.end))
    }

    /// For each beat, the small area that a picture should show instead of the whole stage, if there is one. Consecutive
    /// beats share an area while it is small enough, so that the picture seldom cuts.
    pub fn close_ups(&self) -> Vec<Option<(Vector, Vector)>> {
        let has_men = self.recording.opening.units.iter().any(|unit| unit.man().is_some());
        let is_close = |area: &(Vector, Vector)| has_men && (area.1 - area.0).cmple(CLOSE_UP).all();
        let (mut areas, mut start) = (Vec::<Option<(Vector, Vector)>>::new(), 0);
        for beat in &self.beats {
            let before = areas.last().copied().flatten();
            match before.map(|area| (area.0.min(beat.focus.0), area.1.max(beat.focus.1))).filter(is_close) {
                Some(both) => {
                    areas.push(None);
                    areas[start..].fill(Some(both));
                }
                None => {
                    start = areas.len();
                    areas.push(Some(beat.focus).filter(is_close));
                }
            }
        }
        areas
    }

    /// Opposite corners of the area that covers every beat's focus.
    pub fn stage(&self) -> (Vector, Vector) {
        enclosing(self.beats.iter().map(|beat| beat.focus), &self.recording.opening)
    }
}

/// Opposite corners of the area round `signs` and `units` in all of `views`. Empty `units` means every unit.
fn focus(views: &[&Arc<View>], units: &[UnitId], signs: &[Sign]) -> (Vector, Vector) {
    let wanted = views
        .iter()
        .flat_map(|view| view.on_table())
        .filter(|unit| units.is_empty() || units.contains(&unit.id));
    let margin = if views[0].units.iter().any(|unit| unit.man().is_some()) { CLOSE_MARGIN } else { MARGIN };
    let corners = wanted
        .flat_map(|unit| unit.body.corners())
        .chain(signs.iter().flat_map(Sign::anchors).copied())
        .map(|corner| (corner - margin, corner + margin));
    enclosing(corners, views[0])
}

/// Opposite corners of the area that covers all of `areas`, or the whole table if there are none.
fn enclosing(areas: impl Iterator<Item = (Vector, Vector)>, view: &View) -> (Vector, Vector) {
    areas.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((Vector::ZERO, view.ground().size))
}

/// Builds a part from the author's steps, adding a beat from the log for each roll that he does not mention.
pub(super) fn compose(
    title: &str,
    recording: Recording,
    start: usize,
    said: &[ScriptStep],
) -> Result<Part, Fault> {
    let mut part = Part { title: title.to_owned(), recording, beats: Vec::new() };
    for said in said {
        let rolled = |entry: &Entry| entry.lines.iter().any(|line| !line.dice.is_empty());
        part.narrate(start, said.awaited.unwrap_or(said.end), rolled);
        let end = part.push(start, said.end, said.awaited, said.show.clone()).frames.end;
        let about = said.about.map(|at| &part.recording.frames[at]);
        let caption = match &said.words {
            Some(words) => {
                facts::fill(words, part.recording.view(end), about).map_err(|cause| (said.step, cause))?
            }
            None => about.map(narration).unwrap_or_default(),
        };
        if let Some(beat) = part.beats.last_mut() {
            (beat.caption, beat.authored) = (caption, said.words.is_some());
        }
    }
    if part.beats.is_empty() {
        return Err((usize::MAX, "a part needs a step with `say` or `on`".to_owned()));
    }
    Ok(part)
}
