//! The form that sets up a contest: its kind, and who rides.

use super::play::Play;
use crate::joust::{Contest, Format, LARGEST_TEAM, Level};
use crate::scene::joust as words;
use crate::ui::prelude::*;

const FORMATS: [(Format, Key, &str); 3] = [
    (Format::Single, Key::S, "Two knights, and up to three rides."),
    (
        Format::Tourney,
        Key::T,
        "Every knight meets every enemy once. More wins take it, and then more points.",
    ),
    (
        Format::Challenge,
        Key::C,
        "Red visits Blue's castle. The lord takes a beaten visitor's armor, and hosts a victor for a month.",
    ),
];
const LEVELS: [(&str, Level, &str); 2] = [
    ("Recruit", Level::Recruit, "Picks any legal pair"),
    ("Captain", Level::Captain, "Plays the solved strategy, which no plan beats on average"),
];

pub struct Form {
    format: Format,
    team_size: usize,
    is_human: [bool; 2],
    level: Level,
}

impl Default for Form {
    fn default() -> Self {
        Self { format: Format::Single, team_size: 2, is_human: [true, false], level: Level::Captain }
    }
}

fn row(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(96.0, 34.0), Sense::hover());
        widgets::horizontal(ui, title, rect, |ui| ui.title(title, 16.0));
        buttons(ui);
    });
}

impl Form {
    pub fn begin(&self) -> Play {
        let players = self.is_human.map(|is_human| (!is_human).then_some(self.level));
        Play::new(Contest::new(self.format, self.team_size), players, new_seed())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(6.0, 9.0);
        let is_on_a_phone = widgets::is_on_a_phone(ui);
        let width = |on_a_phone: f32, usual: f32| if is_on_a_phone { on_a_phone } else { usual };
        ui.horizontal_wrapped(|ui| {
            for ((format, key, _), narrow) in FORMATS.into_iter().zip([102.0, 74.0, 158.0]) {
                let button =
                    Button::new(words::format_title(format)).key(key).selected(self.format == format);
                if button.tight().size(width(narrow, 210.0), width(34.0, 40.0)).show(ui) {
                    self.format = format;
                }
            }
        });
        ui.label(FORMATS[self.format as usize].2);
        for (side, key) in [(Side::Red, Key::R), (Side::Blue, Key::B)] {
            let was_human = self.is_human[side];
            row(ui, side.title(), |ui| {
                for (label, is_human) in [("Human", true), ("Computer", false)] {
                    let is_chosen = was_human == is_human;
                    let button =
                        Button::new(label).about(side.title()).fill(is_chosen.then(|| theme::side(side)));
                    if button.key((!is_chosen).then_some(key)).width(width(114.0, 132.0)).show(ui) {
                        self.is_human[side] = is_human;
                    }
                }
            });
        }
        if self.is_human != [true; 2] {
            let current = self.level;
            row(ui, "Level", |ui| {
                for (label, level, tip) in LEVELS {
                    let button = Button::new(label).tip(tip).selected(current == level);
                    if button.key((current != level).then_some(Key::L)).width(width(114.0, 132.0)).show(ui) {
                        self.level = level;
                    }
                }
            });
        }
        if self.format == Format::Tourney {
            row(ui, "Knights", |ui| {
                for (size, key) in (1..=LARGEST_TEAM).zip(widgets::DIGITS) {
                    let button = Button::new(size.to_string())
                        .about("Knights a side")
                        .selected(self.team_size == size);
                    if button.tight().width(width(34.0, 40.0)).show(ui) || widgets::key_pressed(ui, key) {
                        self.team_size = size;
                    }
                }
                if !is_on_a_phone {
                    ui.note(format!("a side, so {}", count(self.team_size.pow(2) as u32, "joust", "jousts")));
                }
            });
        }
    }
}

pub fn how_to_play(ui: &mut Ui) {
    widgets::card(ui, theme::GOLD, |ui| {
        ui.title("How it is played", 17.0);
        ui.label("There are no dice. For each ride you secretly choose where to aim, and how to sit.");
        ui.label("Your aim is read against his position, and his against yours.");
        ui.label("Unhorse him and keep your seat, and you win. If both fall, or neither has after three rides, the higher score wins.");
        ui.add_space(4.0);
        let scores = [
            ("You unhorse him", "+20"),
            ("You knock off his helm", "+3"),
            ("Your lance breaks", "−1"),
            ("You are injured", "−10"),
        ];
        scores.into_iter().for_each(|(result, points)| widgets::row(ui, result, points));
        ui.add_space(4.0);
        ui.label(
            "A knight who breaks his lance or loses his helm must take the steady seat on the next ride.",
        );
    });
}
