//! Adding, merging, splitting and dropping beats. `played` is the part as it stands, and `beat` counts shown beats.

use std::ops::Range;

use super::{BeatFile, DraftPart};
use crate::lesson::event_names::EventNames;
use crate::lesson::prelude::*;
use crate::lesson::recorded::{self, MOST_BEATS};
use crate::lesson::{Part, log_captions};

impl BeatFile {
    /// Whether its author has added nothing to it.
    fn is_plain(&self) -> bool {
        self.say.is_none() && self.show.is_empty()
    }

    fn is_pause(&self) -> bool {
        self.on.is_none()
    }

    /// The turn of its event. What comes before the first turn counts as part of it.
    pub fn turn(&self) -> Option<u32> {
        self.on.as_ref().map(|event| event.turn.max(1))
    }
}

fn beats_on(names: &EventNames, events: Vec<usize>) -> Vec<BeatFile> {
    events.into_iter().map(|event| BeatFile { on: Some(names.name(event)), ..BeatFile::default() }).collect()
}

impl DraftPart {
    /// Joins each turn's dropped beats into one, apart from those with something of the author's in them.
    pub(super) fn tidy(&mut self) {
        let is_bare = |beat: &BeatFile| beat.dropped && beat.is_plain();
        self.beats.retain(|beat| !(is_bare(beat) && beat.is_pause()));
        self.beats.dedup_by(|next, beat| {
            let joins = is_bare(beat) && is_bare(next) && beat.turn() == next.turn();
            if joins {
                beat.on = next.on.take();
            }
            joins
        });
    }

    fn has_room_for(&self, more: usize) -> Result<(), String> {
        let fits = self.shown().count() + more <= MOST_BEATS;
        if fits { Ok(()) } else { Err(format!("A part shows up to {MOST_BEATS} beats")) }
    }

    /// Adds a pause after `beat`.
    pub fn add_pause(&mut self, beat: usize) -> Result<(), String> {
        self.has_room_for(1)?;
        self.beats.insert(self.index_of(beat) + 1, BeatFile::default());
        Ok(())
    }

    pub fn why_not_merge(&self, beat: usize) -> Option<&'static str> {
        match self.beats.get(self.index_of(beat) + 1) {
            Some(next) if !next.dropped => None,
            Some(_) if beat + 1 < self.shown().count() => Some("The next beat is dropped"),
            _ => Some("This is the last beat"),
        }
    }

    /// Joins `beat` and the next, with both their captions.
    pub fn merge(&mut self, played: &Part, beat: usize) {
        if self.why_not_merge(beat).is_some() {
            return;
        }
        let next = self.beats.remove(self.index_of(beat) + 1);
        let first = self.beat(beat);
        // Values are filled in if both have events, since a merged beat quotes only one of them.
        let has_two = !first.is_pause() && !next.is_pause();
        let words = |own: &BeatFile, at: usize| match &own.say {
            Some(words) if !has_two => Some(words.clone()),
            None if own.is_pause() => None,
            _ => Some(played.beats[at].caption.clone()),
        };
        let both = list([words(first, beat), words(&next, beat + 1)].into_iter().flatten(), " ");
        first.say = (first.say.is_some() || next.say.is_some()).then_some(both);
        first.written_for = first.written_for.take().or(next.written_for);
        first.on = next.on.or(first.on.take());
        let more: Vec<_> =
            next.show.into_iter().filter(|highlight| !first.show.contains(highlight)).collect();
        first.show.extend(more);
    }

    pub fn can_split(played: &Part, beat: usize) -> bool {
        log_captions::each_entry(&played.recording, played.beats[beat].frames.clone()).len() > 1
    }

    /// Gives each of the beat's log entries a beat of its own. The first keeps the caption.
    pub fn split(&mut self, played: &Part, beat: usize) -> Result<(), String> {
        let entries = log_captions::each_entry(&played.recording, played.beats[beat].frames.clone());
        let mut pieces = beats_on(&EventNames::of(&played.recording), entries);
        self.has_room_for(pieces.len().saturating_sub(1))?;
        let at = self.index_of(beat);
        if let [first, .., last] = &mut pieces[..] {
            let whole = self.beats[at].clone();
            let say = whole.say.as_ref().map(|_| played.beats[beat].caption.clone());
            last.on.clone_from(&whole.on);
            *first = BeatFile { on: first.on.take(), say, ..whole };
            self.beats.splice(at..=at, pieces);
        }
        Ok(())
    }

    /// Drops these beats, unless they are all that there are. Their captions are kept.
    pub fn drop_beats(&mut self, beats: Range<usize>) {
        if beats.len() < self.shown().count() {
            let shown = self.beats.iter_mut().filter(|beat| !beat.dropped);
            shown.take(beats.end).skip(beats.start).for_each(|beat| beat.dropped = true);
            self.tidy();
        }
    }

    /// Takes out the pause that opens the part, unless its author has captioned it.
    fn take_opening(&mut self) -> Option<BeatFile> {
        let at = self.index_of(0);
        (self.beats[at].is_pause() && self.beats[at].is_plain()).then(|| self.beats.remove(at))
    }

    /// Drops the beats before `beat`. An opening pause moves up to it. Returns how many are shown before it now.
    pub fn start_at(&mut self, beat: usize) -> usize {
        let opening = (beat > 0 && !self.beat(beat).is_pause()).then(|| self.take_opening()).flatten();
        let moved = usize::from(opening.is_some());
        self.drop_beats(0..beat - moved);
        opening.into_iter().for_each(|opening| self.beats.insert(self.index_of(0), opening));
        moved
    }

    /// The runs of dropped beats, as indices in `beats`. A run lies within one turn.
    pub fn dropped_runs(&self) -> Vec<Range<usize>> {
        let (mut runs, mut turn) = (Vec::<Range<usize>>::new(), None);
        for (at, beat) in self.beats.iter().enumerate().filter(|(_, beat)| beat.dropped) {
            let is_same_turn = turn.is_none() || beat.turn().is_none() || beat.turn() == turn;
            match runs.last_mut().filter(|run| run.end == at && is_same_turn) {
                Some(run) => (run.end, turn) = (at + 1, beat.turn().or(turn)),
                None => {
                    runs.push(at..at + 1);
                    turn = beat.turn();
                }
            }
        }
        runs
    }

    /// Shows one of the `dropped_runs` again. Returns its first beat.
    pub fn put_back(&mut self, played: &Part, run: Range<usize>) -> Result<usize, String> {
        let (recording, names) = (&played.recording, EventNames::of(&played.recording));
        let (spans, _) = recorded::spans(recording, &self.beats);
        let restore = |(beat, span): (&BeatFile, &recorded::Span)| match beat.is_plain() {
            true => beats_on(&names, log_captions::beat_ends(recording, span.frames.clone())),
            false => vec![BeatFile { dropped: false, ..beat.clone() }],
        };
        let mut restored: Vec<_> =
            self.beats.iter().zip(&spans).take(run.end).skip(run.start).flat_map(restore).collect();
        self.has_room_for(restored.len())?;
        let before = self.beats[..run.start].iter().filter(|beat| !beat.dropped).count();
        if before == 0 && restored.first().is_some_and(|first| !first.is_pause()) {
            restored.splice(..0, self.take_opening());
        }
        self.beats.splice(run, restored);
        Ok(before)
    }
}
