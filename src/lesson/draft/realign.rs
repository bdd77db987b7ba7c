//! Moves a part's beats and captions from the battle that they were made for to one with other dice or orders.

use std::collections::{BTreeMap, HashMap};
use std::mem::{Discriminant, discriminant};

use super::{BeatFile, DraftPart, SpareCaption};
use crate::lesson::beats::entry;
use crate::lesson::event_names::EventNames;
use crate::lesson::log_captions;
use crate::lesson::prelude::*;
use crate::lesson::recorded::{self, MOST_BEATS};
use crate::scene::narration::MeleePart;

/// Numbers of shown beats, and of the author's captions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Realigned {
    pub added: usize,
    pub removed: usize,
    pub set_aside: usize,
    pub returned: usize,
    pub to_check: usize,
}

/// What an event is, apart from how it came out: its turn, its kind and its units.
type Identity = (u32, Discriminant<BattleEvent>, &'static str, Vec<UnitId>);

fn identity(frame: &Frame) -> Identity {
    let entry = entry(frame);
    let opens_melee = entry.as_ref().is_some_and(|entry| entry.melee == Some(MeleePart::Opening));
    let mut units = entry.map(|entry| entry.units).unwrap_or_default();
    // These list their units in an order that the dice may decide.
    if opens_melee || matches!(frame.event, BattleEvent::Module(_) | BattleEvent::Locked { .. }) {
        units.sort();
    }
    (frame.before.turn(), discriminant(&frame.event), frame.event.rule().name(), units)
}

/// For each event of `old`, the same event among the first `end` of `new`, if it still happens.
fn counterparts(old: &Recording, new: &Recording, end: usize) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<Identity, Vec<usize>> = HashMap::new();
    for (at, frame) in new.frames[..end].iter().enumerate().rev() {
        unclaimed.entry(identity(frame)).or_default().push(at);
    }
    old.frames.iter().map(|frame| unclaimed.get_mut(&identity(frame))?.pop()).collect()
}

/// A beat in the new battle, and the log's caption for it in the old one. A new beat has none.
type Placed = (BeatFile, Option<String>);

/// A new beat among dropped ones is dropped too.
fn drop_among_dropped(beats: &mut [Placed]) {
    let is_dropped = |placed: &Placed| placed.1.is_some().then_some(placed.0.dropped);
    for at in 0..beats.len() {
        if beats[at].1.is_none() {
            let before = beats[..at].iter().rev().find_map(is_dropped);
            let after = beats[at..].iter().find_map(is_dropped);
            beats[at].0.dropped = before.or(after) == Some(true) && after != Some(false);
        }
    }
}

/// Changes `part`'s beats and spare captions to suit the first `end` events of `new`. The first `old_end` events of
/// `old` are those that the author has already seen, and shown or left out.
pub fn refit(
    part: &mut DraftPart,
    (old, old_end): (&Recording, usize),
    (new, end): (&Recording, usize),
) -> Result<Realigned, String> {
    let (counterparts, names) = (counterparts(old, new, end), EventNames::of(new));
    let (mut counts, mut spare) = (Realigned::default(), part.spare.clone());
    // The events that need no new beat: those in a beat that is kept, and those that came after the last beat.
    let mut is_covered = vec![false; new.frames.len()];
    let mut cover = |frames: std::ops::Range<usize>| {
        counterparts[frames].iter().flatten().for_each(|&event| is_covered[event] = true);
    };
    // Each beat with the pauses that follow it, by its event. Pauses that come before every event have none.
    let mut placed: BTreeMap<Option<usize>, Vec<Placed>> = BTreeMap::new();
    let (spans, _) = recorded::spans(old, &part.beats);
    let (mut place, mut follows_lost_beat) = (None, false);
    for (beat, span) in part.beats.iter().zip(&spans) {
        let said = log_captions::caption(old, span.frames.clone());
        // A merged or dropped beat is kept for as long as any of its entries happens.
        let entries = log_captions::each_entry(old, span.frames.clone());
        let event = entries.into_iter().chain(span.event).filter_map(|event| counterparts[event]).max();
        let event = event.filter(|event| !placed.contains_key(&Some(*event)));
        if beat.on.is_some() {
            (place, follows_lost_beat) = (event.or(place), event.is_none() && !beat.dropped);
        }
        if (beat.on.is_some() && event.is_none()) || follows_lost_beat {
            let written_for = beat.written_for.clone().unwrap_or(said);
            spare.extend(beat.say.clone().map(|say| SpareCaption { say, written_for }));
            counts.removed += usize::from(!beat.dropped);
            counts.set_aside += usize::from(beat.say.is_some());
            continue;
        }
        cover(span.frames.clone());
        let beat = BeatFile { on: event.map(|event| names.name(event)), ..beat.clone() };
        placed.entry(place).or_default().push((beat, Some(said)));
    }
    cover(spans.last().map_or(0, |span| span.frames.end).min(old_end)..old_end);

    for event in log_captions::beat_ends(new, 0..end).into_iter().filter(|&event| !is_covered[event]) {
        let beat = BeatFile { on: Some(names.name(event)), ..BeatFile::default() };
        placed.entry(Some(event)).or_insert_with(|| vec![(beat, None)]);
    }
    let mut placed: Vec<Placed> = placed.into_values().flatten().collect();
    drop_among_dropped(&mut placed);
    let (mut beats, said): (Vec<_>, Vec<_>) = placed.into_iter().unzip();
    match beats.iter().filter(|beat| !beat.dropped).count() {
        0 => return Err("none of the lesson's beats would happen".to_owned()),
        1..=MOST_BEATS => {}
        _ => return Err(format!("the part would have over {MOST_BEATS} beats")),
    }

    let (spans, _) = recorded::spans(new, &beats);
    let mut earlier_spares = part.spare.len();
    for ((beat, said), span) in beats.iter_mut().zip(said).zip(spans) {
        let says = log_captions::caption(new, span.frames);
        counts.added += usize::from(said.is_none() && !beat.dropped);
        let differs = said.as_ref() != Some(&says);
        if beat.say.is_none() {
            let Some(at) = spare.iter().position(|spare| differs && spare.written_for == says) else {
                continue;
            };
            beat.say = Some(spare.remove(at).say);
            if at < earlier_spares {
                (earlier_spares, counts.returned) = (earlier_spares - 1, counts.returned + 1);
            } else {
                counts.set_aside -= 1;
            }
        } else if differs {
            beat.written_for = beat.written_for.take().or(said).filter(|then| *then != says);
            counts.to_check += usize::from(beat.written_for.is_some() && !beat.dropped);
        }
    }
    (part.beats, part.spare) = (beats, spare);
    part.tidy();
    Ok(counts)
}
