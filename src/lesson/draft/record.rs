//! Makes a draft of a stretch of a battle, or of a lesson that has been played.

use std::ops::Range;

use super::transcript::Transcript;
use super::{BeatFile, Draft, DraftPart, build, file_of};
use crate::lesson::beats::with_consequences;
use crate::lesson::event_names::EventNames;
use crate::lesson::file::Play;
use crate::lesson::prelude::*;
use crate::lesson::recorded::{self, MOST_BEATS};
use crate::lesson::{Lesson, Part, log_captions, scenarios};
use crate::record::Game;
use crate::rules::options::Sequence;
use crate::scenario::source::LARGEST;

/// The most beats in a stretch that the player has not chosen.
const MOST_UNCHOSEN: usize = 60;

/// A stretch of a battle, as numbers of its events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stretch {
    Between(Range<usize>),
    /// The latest turns before this event that are few enough to caption.
    Before(usize),
}

/// How many of a battle's events come before any written order that has not been carried out in full.
fn before_secret_orders(game: &Game) -> usize {
    let (events, progress) = (game.events(), &game.table().progress);
    let are_secret = matches!(progress.phase, Phase::Orders(_) | Phase::HalfMove | Phase::RestOfMove);
    let turn = events.iter().rposition(|event| matches!(event, BattleEvent::TurnBegan(_))).unwrap_or(0);
    let writing =
        events[turn..].iter().position(|it| matches!(it, BattleEvent::PhaseBegan(Phase::Orders(_))));
    writing.filter(|_| are_secret && progress.outcome.is_none()).map_or(events.len(), |at| turn + at)
}

/// The play of `game` up to its event `end`, or to any written orders that are still secret. Also returns its
/// recording, and the number of events that it has of the game's.
pub(super) fn copy_play(
    scenario: Arc<Scenario>,
    game: &Game,
    end: usize,
) -> Result<(Play, Recording, usize), String> {
    let (end, most) = (end.min(before_secret_orders(game)), recorded::most_events(&scenario));
    if end > most {
        return Err(format!(
            "a lesson on a table of this size may replay up to {most} events, so end it sooner"
        ));
    }
    let play = Transcript::of(scenario.clone(), &game.dice_drawn(), game.orders(), end)?.play();
    let (recording, _) = recorded::replay(scenario, &play.dice, &play.orders);
    if !recording.frames.iter().map(|frame| &frame.event).take(end).eq(&game.events()[..end]) {
        return Err("it was played under other rules, and its orders no longer give its log".to_owned());
    }
    Ok((play, recording, end))
}

/// The first of the latest whole turns that have up to `MOST_UNCHOSEN` of the beats that end on `ends`. If the last
/// turn alone has more, it is the first of that turn's.
fn start_of_latest_turns(recording: &Recording, ends: &[usize]) -> usize {
    let turn = |&event: &usize| recording.frames[event].before.turn();
    let (mut start, mut beats) = (0, 0);
    for ends in ends.chunk_by(|a, b| turn(a) == turn(b)).rev() {
        // A turn that has only had its initiative does not make a lesson.
        if beats > 1 && beats + ends.len() > MOST_UNCHOSEN {
            break;
        }
        let room = (MOST_BEATS - 1 - beats).min(ends.len());
        (start, beats) = (ends[ends.len() - room], beats + room);
    }
    start
}

impl Draft {
    /// Why no lesson can be made of this battle, if none can. A lesson shows the whole table, and its file has the whole
    /// scenario, so a battle with secrets must be over unless its author `knows_all`.
    pub fn why_not(game: &Game, knows_all: bool) -> Option<String> {
        let table = game.table();
        let secrets = match table.options().sequence {
            _ if table.progress.outcome.is_some() || knows_all => None,
            _ if table.scenario.has_secrets => Some("hidden figures and other secrets"),
            // A unit keeps its orders from round to round, and the enemy is never told them.
            Sequence::WarRound => Some("secret orders"),
            _ => None,
        };
        if let Some(secrets) = secrets {
            return Some(format!("a lesson would show this battle's {secrets}, so finish it first"));
        }
        scenarios::check_size(&table.scenario).err()
    }

    /// A lesson of a stretch of `game`. It holds no die that has not been rolled, and no order that is still secret.
    pub fn record(game: &Game, stretch: Stretch, knows_all: bool) -> Result<Self, String> {
        Self::why_not(game, knows_all).map_or(Ok(()), Err)?;
        let (Stretch::Between(Range { end, .. }) | Stretch::Before(end)) = stretch;
        let file = file_of(&game.table().scenario);
        let (Play { dice, orders }, recording, end) = copy_play(build(&file)?, game, end)?;

        let is_chosen = matches!(stretch, Stretch::Between(_));
        let start = match stretch {
            Stretch::Between(events) => events.start.min(end),
            Stretch::Before(_) => {
                start_of_latest_turns(&recording, &log_captions::beat_ends(&recording, 0..end))
            }
        };
        let [mut earlier, mut shown] =
            [0..start, start..end].map(|it| log_captions::beat_ends(&recording, it));
        // The initiative and the choice of who moves first are one beat, which a start between them would split.
        if let ([.., roll], [choice, ..]) = (&earlier[..], &shown[..])
            && log_captions::beat_ends(&recording, *roll..choice + 1).len() == 1
            && matches!(recording.frames[*roll].event, BattleEvent::Initiative { .. })
        {
            earlier.pop();
        }
        let played = earlier.last().map_or(0, |&last| with_consequences(&recording, 0, last + 1));
        shown.retain(|&event| event >= played);
        if shown.is_empty() {
            return Err("nothing happens in this stretch".to_owned());
        } else if shown.len() >= MOST_BEATS {
            let beats = shown.len() + 1;
            return Err(format!("this stretch has {beats} beats, and a lesson's part up to {MOST_BEATS}"));
        }
        let names = EventNames::of(&recording);
        let beat = |event, dropped| BeatFile { on: Some(names.name(event)), dropped, ..BeatFile::default() };
        let beats = earlier.into_iter().map(|event| beat(event, true)).chain([BeatFile::default()]);
        let mut beats: Vec<_> = beats.chain(shown.iter().map(|&event| beat(event, false))).collect();
        // Play usually stops at the next turn's first decision, and that turn's initiative is not part of the story.
        if let ([_, .., last], Some(beat)) = (&shown[..], beats.last_mut()) {
            beat.dropped =
                !is_chosen && matches!(recording.frames[*last].event, BattleEvent::Initiative { .. });
        }
        let name = file.name.clone();
        let mut part = DraftPart { beats, dice, orders, scenario: Some(file), ..DraftPart::default() };
        part.tidy();
        let draft = Self::new(name, vec![part]);
        // Room is left for the captions, and for the copy of the orders that a changed die keeps.
        if draft.text().map_err(|error| error.to_string())?.len() as u64 > (LARGEST << 20) * 2 / 5 {
            return Err(format!("its orders would not fit in a file of {LARGEST} MB, so end it sooner"));
        }
        Ok(draft)
    }

    /// A recorded copy of any lesson, with the values in its captions filled in.
    pub fn of_lesson(lesson: &Lesson) -> Result<Self, String> {
        let parts = lesson.parts.iter().map(DraftPart::of_part).collect::<Result<_, _>>()?;
        let (summary, side_by_side) = (lesson.summary.clone(), lesson.side_by_side);
        Ok(Self { summary, side_by_side, ..Self::new(lesson.name.clone(), parts) })
    }
}

impl DraftPart {
    fn of_part(part: &Part) -> Result<Self, String> {
        let (recording, names) = (&part.recording, EventNames::of(&part.recording));
        let scenario = &recording.opening.scenario;
        let (mut beats, mut end) = (Vec::new(), 0);
        for (at, beat) in part.beats.iter().enumerate() {
            if end < beat.frames.start {
                let on = Some(names.name(beat.frames.start - 1));
                beats.push(BeatFile { on, dropped: true, ..BeatFile::default() });
            }
            end = beat.frames.end;
            // The subject is named if the rest of the beat follows from it, as it does unless beats were merged.
            let ends_it = |&event: &usize| with_consequences(recording, beat.frames.start, event + 1) == end;
            let last = || beat.frames.clone().find(ends_it).or(beat.frames.clone().last());
            beats.push(BeatFile {
                on: beat.subject.filter(ends_it).or_else(last).map(|event| names.name(event)),
                say: Some(beat.caption.clone()).filter(|own| beat.authored || *own != part.log_caption(at)),
                show: beat.show.iter().map(|highlight| highlight.written(scenario)).collect(),
                ..BeatFile::default()
            });
        }
        let orders: Vec<_> = recording.orders.iter().map(|(_, order)| order.clone()).collect();
        // The last beat's labels may tell of the next event, as the initiative's tell who moves first.
        let events = recording.frames.len().min(end + 1);
        let Play { dice, orders } =
            Transcript::of(scenario.clone(), &recording.dice, &orders, events)?.play();
        let (title, scenario) = (part.title.clone(), Some(file_of(scenario)));
        Ok(Self { title, beats, dice, orders, scenario, ..Self::default() })
    }
}
