//! Where the viewer is in a lesson, and what he has changed.

use crate::battle::View;
use crate::lesson::{Beat, Changes, Lesson, Part};
use crate::scene::motion;
use crate::ui::playback::Playing;
use crate::ui::settings::SPEEDS;

/// Seconds to read a caption: so many, and so many more for each word.
const READING: (f32, f32) = (1.2, 0.27);

/// A part, and a beat of it.
pub type Place = (usize, usize);

pub struct Viewer {
    /// As it was written.
    pub lesson: Lesson,
    /// For each part: what has been changed, and how it goes then.
    altered: Vec<Option<(Changes, Part)>>,
    pub at: Place,
    /// Events of the part that have played, and the seconds spent on the next or in reading.
    played: usize,
    clock: f32,
    pub running: bool,
    /// An index into `SPEEDS`.
    pub speed: usize,
    /// The camera is still on its way to this beat.
    pub leading: bool,
}

impl Viewer {
    pub fn new(lesson: Lesson) -> Self {
        let (altered, played) = (vec![None; lesson.parts.len()], lesson.parts[0].beats[0].frames.start);
        Self { lesson, altered, at: (0, 0), played, clock: 0.0, running: false, speed: 1, leading: true }
    }

    pub fn part_at(&self, at: usize) -> &Part {
        self.altered[at].as_ref().map_or(&self.lesson.parts[at], |altered| &altered.1)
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

    /// `None` at the end of the lesson, and at the end of a change that has left the script.
    pub fn next(&self) -> Option<Place> {
        self.places().into_iter().find(|&place| place > self.at && !self.is_at_end_of_change())
    }

    pub fn is_changed(&self) -> bool {
        self.altered[self.at.0].is_some()
    }

    /// The rest of this part as it was written has not been shown.
    pub fn is_at_end_of_change(&self) -> bool {
        self.at.1 + 1 == self.part().beats.len() && self.part().leaves_script(&self.lesson.parts[self.at.0])
    }

    /// Back to this part as it was written, at the first step that was changed.
    pub fn restore(&mut self) {
        self.show_instead(None);
    }

    pub fn previous(&self) -> Option<Place> {
        self.places().into_iter().rfind(|&place| place < self.at)
    }

    /// The beat's events play from their start.
    pub fn go_to(&mut self, place: Place) {
        self.at = place;
        (self.played, self.clock, self.leading) = (self.beat().frames.start, 0.0, true);
    }

    /// The beat is shown as it ends.
    pub fn jump_to(&mut self, place: Place) {
        self.go_to(place);
        self.played = self.beat().frames.end;
    }

    pub fn is_animating(&self) -> bool {
        self.played < self.beat().frames.end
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

    /// The table now, the events played on it, and the one that is playing.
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

    /// Plays this part again with `changes`, from where he is or from the first thing that differs.
    pub fn change(&mut self, mut changes: Changes) -> Result<(), String> {
        let written = &self.lesson.parts[self.at.0];
        // A die that was changed further on would now fall in some other roll, so it is forgotten.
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
