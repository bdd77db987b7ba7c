//! The dice of the selected beat, each of which can be set.

use std::collections::BTreeMap;

use super::LessonEditor;
use crate::battle::BattleEvent;
use crate::lesson::{Changes, Part};
use crate::scene::working::Die;
use crate::ui::panels;
use crate::ui::prelude::*;
use crate::ui::widgets::die_button;

/// The side that loses the initiative in this beat, if it is rolled in it.
fn loser_of_initiative(part: &Part, beat: usize) -> Option<Side> {
    let frames = part.beats[beat].frames.clone();
    let is_rolled = |at: usize| matches!(part.recording.frames[at].event, BattleEvent::Initiative { .. });
    part.initiative(frames.end).filter(|_| frames.clone().any(is_rolled)).map(Side::other)
}

impl LessonEditor {
    pub(super) fn dice(&mut self, ui: &mut Ui) {
        let (place, part) = (self.place(), self.screen.viewer.part());
        let (beat, mut faces) = (&part.beats[place.1], BTreeMap::new());
        let (rolls, held) = (part.rolls(beat), self.held_die.filter(|die| die.0 == place));
        forms::section(ui, "Dice");
        match held {
            Some((_, at, sides)) => {
                ui.horizontal_wrapped(|ui| {
                    for face in 1..=sides {
                        let size = if sides > 6 { 22.0 } else { 32.0 };
                        if die_button(
                            ui,
                            format!("Make it {face}"),
                            Die { face, hit: true, sides },
                            size,
                            false,
                        ) {
                            faces.insert(at, face);
                        }
                    }
                });
            }
            None => {
                let words = if rolls.is_empty() {
                    "No die is rolled in this beat."
                } else {
                    "Click a die to set it."
                };
                let (size, layout) = (vec2(ui.available_width(), 32.0), Layout::left_to_right(Align::Center));
                ui.allocate_ui_with_layout(size, layout, |ui| {
                    ui.set_min_size(size);
                    ui.note(words);
                });
            }
        }
        let mut numbers = 1..;
        for (entry, places) in &rolls {
            let (size, mut places) = (if places.len() > 7 { 19.0 } else { 28.0 }, places.iter().copied());
            panels::log::entry(ui, entry, &mut |ui, die| {
                let Some((at, number)) = places.next().zip(numbers.next()) else { return };
                let is_held = held.is_some_and(|held| held.1 == at);
                if die_button(ui, format!("Die {number}"), die, size, is_held) {
                    self.held_die = (!is_held).then_some((place, at, die.sides));
                }
            });
        }
        if let Some(loser) = loser_of_initiative(part, place.1) {
            let swap = Button::new(format!("Give {} the initiative", loser.title())).key(Key::I);
            if swap.size(ui.available_width(), 30.0).show(ui) {
                let mut changes = Changes::default();
                changes.swap_initiative(part, beat.frames.end);
                faces = changes.dice;
            }
        }
        if !faces.is_empty() {
            self.set_dice(&faces);
        }
    }

    fn set_dice(&mut self, faces: &BTreeMap<usize, u8>) {
        let mut sentences = None;
        self.change_beats(|part, played, beat| {
            let rerolled =
                part.set_dice(played, faces).map_err(|why| format!("the die is not changed: {why}"))?;
            sentences = Some(rerolled.sentences());
            Ok(beat)
        });
        if let Some(sentences) = sentences {
            let heading = "Played again from that die.".to_owned();
            self.outcome = Some(([heading].into_iter().chain(sentences).collect(), false));
        }
    }
}
