//! Cuts a lesson into still frames, for a GIF or a page.

use super::text;
use crate::battle::{BattleEvent, View};
use crate::geometry::Vector;
use crate::lesson::{Beat, Lesson, Part};
use crate::scene::display::{self, Canvas, DisplayList, Palette, Viewport, atmosphere, tags};
use crate::scene::signs::{Ink, Sign};
use crate::scene::working::list;
use crate::scene::{event_signs, motion};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Lesson,
    /// Each event has less time, and the camera does not move.
    Battle,
}

/// What one frame shows, and for how long.
pub struct Frame<'a> {
    view: &'a View,
    /// How many events have finished playing.
    played: usize,
    pub playing: Option<(&'a BattleEvent, f64)>,
    /// In hundredths of a second.
    pub delay: u16,
}

/// The frames of a beat: one each `tick` while each event plays, then a long one that gives time to read the caption.
pub fn of_beat<'a>(part: &'a Part, beat: &Beat, pace: Pace, tick: u16) -> Vec<Frame<'a>> {
    let longest = if pace == Pace::Battle { 30 } else { 120 };
    let moving = beat.frames.clone().flat_map(|played| {
        let frame = &part.recording.frames[played];
        let (hundredths, through) = match frame.event {
            BattleEvent::Moved { .. } | BattleEvent::MovedTogether { .. } => {
                ((motion::seconds(&frame.before.scenario, &frame.event) * 100.0) as u16, 1.0)
            }
            BattleEvent::Shot { .. }
            | BattleEvent::Volley { .. }
            | BattleEvent::Blast(_)
            | BattleEvent::Blow { .. } => (40, event_signs::FLIGHT),
            _ => (0, 0.0),
        };
        let ticks = hundredths.min(longest) / tick;
        (1..=ticks).map(move |at| {
            let playing = Some((&frame.event, through * f64::from(at) / f64::from(ticks)));
            Frame { view: &frame.before, played, playing, delay: tick }
        })
    });
    let words = beat.caption.split_whitespace().count().min(60) as u16;
    let delay = if pace == Pace::Battle { 40 + 9 * words } else { 110 + 24 * words };
    let played = beat.frames.end;
    moving.chain([Frame { view: part.recording.view(played), played, playing: None, delay }]).collect()
}

/// Opposite corners of the area that every part of the lesson is played in.
pub fn stage(lesson: &Lesson) -> (Vector, Vector) {
    let stages = lesson.parts.iter().map(Part::stage);
    stages.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// `name`, the part's title and the turn, less any that is empty.
pub fn heading(name: &str, part: &Part, beat: &Beat) -> String {
    let turn = format!("turn {}", part.recording.view(beat.frames.end).turn().max(1));
    list([name, &part.title, &turn].into_iter().filter(|words| !words.is_empty()), "  ·  ")
}

impl Frame<'_> {
    pub fn display_list(&self, viewport: Viewport, part: &Part, beat: &Beat) -> DisplayList {
        let signs = match self.playing {
            Some((event, progress)) => event_signs::of_event(self.view, event, progress),
            // A side's area is drawn unfilled. A large tint would show bands in a GIF's few colors, and make the file
            // several times larger.
            None => Vec::from_iter(beat.signs.iter().cloned().map(|sign| match sign {
                Sign::Area { outline, ink: ink @ Ink::Of(_), .. } => Sign::Area { outline, ink, fill: 0.0 },
                sign => sign,
            })),
        };
        let mut canvas = Canvas::new(viewport, Palette::Usual);
        display::position(&mut canvas, self.view, &part.fallen(self.played), self.playing, &signs);
        if !matches!(self.playing, Some((BattleEvent::Moved { .. } | BattleEvent::MovedTogether { .. }, _))) {
            tags::show(&mut canvas, self.view, self.playing, &[]);
        }
        atmosphere::caption(&mut canvas, self.view);
        canvas.finish(text::measure)
    }
}
