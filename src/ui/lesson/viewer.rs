//! The current position in a lesson, and the user's what-if changes.

use crate::lesson::{Beat, Changes, Lesson, Part};
use crate::scene::motion;
use crate::ui::playback::Playing;
use crate::ui::prelude::*;
use crate::ui::settings::SPEEDS;

/// Seconds allowed for reading a caption: a fixed time, and a time per word.
const READING: (f32, f32) = (1.2, 0.27);

/// A part index and a beat index.
pub type Place = (usize, usize);

pub struct Viewer {
    /// The original lesson, without the user's changes.
    pub lesson: Lesson,
    /// For each part, the user's changes and the part as replayed with them.
    altered: Vec<Option<(Changes, Part)>>,
    pub at: Place,
    /// How many of the part's events have played. `clock` is the seconds spent on the next one or on reading.
    played: usize,
    clock: f32,
    pub running: bool,
    /// An index into `SPEEDS`.
    pub speed: usize,
    /// Whether the camera is still moving to this beat's position.
    pub panning: bool,
}

impl Viewer {
    pub fn new(lesson: Lesson) -> Self {
        let (altered, played) = (vec![None; lesson.parts.len()], lesson.parts[0].beats[0].frames.start);
        Self { lesson, altered, at: (0, 0), played, clock: 0.0, running: false, speed: 1, panning: true }
    }

    /// Call after `lesson` has been edited. It discards the user's changes, and keeps the place if it still can.
    pub fn fit_to_lesson(&mut self) {
        self.altered = vec![None; self.lesson.parts.len()];
        let part = self.at.0.min(self.lesson.parts.len() - 1);
        let beats = &self.lesson.parts[part].beats;
        let beat = self.at.1.min(beats.len() - 1);
        if (part, beat) != self.at || self.played != beats[beat].frames.end {
            self.jump_to((part, beat));
        }
    }

    pub fn part_at(&self, at: usize) -> &Part {
        self.altered[at].as_ref().map_or(&self.lesson.parts[at], |altered| &altered.1)
    }

    /// The lesson with the user's changes.
    pub fn as_shown(&self) -> Lesson {
        let parts = (0..self.altered.len()).map(|at| self.part_at(at).clone()).collect();
        Lesson { parts, ..self.lesson.clone() }
    }

    pub fn part(&self) -> &Part {
        self.part_at(self.at.0)
    }

    pub fn beat(&self) -> &Beat {
        &self.part().beats[self.at.1]
    }

    pub fn changes(&self) -> Changes {
        self.altered[self.at.0].as_ref().map(|altered| altered.0.clone()).unwrap_or_default()
    }

    /// Every beat of every part, in order.
    pub fn places(&self) -> Vec<Place> {
        let parts = 0..self.lesson.parts.len();
        parts.flat_map(|part| (0..self.part_at(part).beats.len()).map(move |beat| (part, beat))).collect()
    }

    /// The next beat. `None` at the end of the lesson, or of a changed part that has diverged from the script.
    pub fn next(&self) -> Option<Place> {
        self.places().into_iter().find(|&place| place > self.at && !self.is_at_end_of_change())
    }

    pub fn is_changed(&self) -> bool {
        self.altered[self.at.0].is_some()
    }

    /// Whether this is the last beat of a changed part that has diverged from the script.
    pub fn is_at_end_of_change(&self) -> bool {
        self.at.1 + 1 == self.part().beats.len() && self.part().leaves_script(&self.lesson.parts[self.at.0])
    }

    /// Discards the changes to this part and returns to the first step that was changed.
    pub fn restore(&mut self) {
        self.show_instead(None);
    }

    pub fn previous(&self) -> Option<Place> {
        self.places().into_iter().rfind(|&place| place < self.at)
    }

    /// Goes to a beat and plays its events from the start.
    pub fn go_to(&mut self, place: Place) {
        self.at = place;
        (self.played, self.clock, self.panning) = (self.beat().frames.start, 0.0, true);
    }

    /// Goes to the end of a beat without playing its events.
    pub fn jump_to(&mut self, place: Place) {
        self.go_to(place);
        self.played = self.beat().frames.end;
    }

    pub fn is_animating(&self) -> bool {
        self.played < self.beat().frames.end
    }

    pub fn is_busy(&self) -> bool {
        self.running || self.panning || self.is_animating()
    }

    fn length_of_event(&self) -> f32 {
        let frame = &self.part().recording.frames[self.played];
        motion::seconds(&frame.before.scenario, &frame.event)
    }

    pub fn tick(&mut self, seconds: f32) {
        if self.is_animating() || self.running {
            self.clock += seconds * SPEEDS[self.speed].1;
        }
        while self.is_animating() && self.clock >= self.length_of_event() {
            self.clock -= self.length_of_event();
            self.played += 1;
        }
        let reading = READING.0 + READING.1 * self.beat().caption.split_whitespace().count() as f32;
        if self.running && !self.is_animating() && self.clock >= reading {
            match self.next() {
                Some(next) => self.go_to(next),
                None => self.running = false,
            }
        }
    }

    /// The current table, the number of events played, and the event now playing.
    pub fn scene(&self) -> (&View, usize, Option<Playing<'_>>) {
        let recording = &self.part().recording;
        match recording.frames.get(self.played).filter(|_| self.is_animating()) {
            Some(frame) => {
                let progress = f64::from((self.clock / self.length_of_event().max(f32::EPSILON)).min(1.0));
                (&frame.before, self.played, Some(Playing { event: &frame.event, entry: None, progress }))
            }
            None => (recording.view(self.played), self.played, None),
        }
    }

    /// Replays this part with `changes`, from the current beat or from the first difference.
    pub fn change(&mut self, mut changes: Changes) -> Result<(), String> {
        let written = &self.lesson.parts[self.at.0];
        // Drop changes to later dice, since those dice would now belong to different rolls.
        let trial = written.changed(&changes)?;
        if let Some(parting) = trial.recording.frames.get(trial.shared_with(self.part())) {
            changes.dice.retain(|&at, _| at < parting.dice.end);
        }
        let altered = (changes != Changes::default()).then(|| written.changed(&changes)).transpose()?;
        self.show_instead(altered.map(|part| (changes, part)));
        Ok(())
    }

    fn show_instead(&mut self, altered: Option<(Changes, Part)>) {
        let part = altered.as_ref().map_or(&self.lesson.parts[self.at.0], |altered| &altered.1);
        let (here, shared) = (self.beat().frames.end, part.shared_with(self.part()));
        let wanted = here.min(shared + 1);
        let beat =
            part.beats.iter().position(|beat| beat.frames.end >= wanted).unwrap_or(part.beats.len() - 1);
        self.altered[self.at.0] = altered;
        self.go_to((self.at.0, beat));
    }
}
