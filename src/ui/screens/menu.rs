//! The menu over a battle: its briefing, the keys, and the way out.

use bevy_egui::egui::{Key, ScrollArea, Ui};

use super::Go;
use crate::scenario::Side;
use crate::ui::session::Session;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const HANDLING: [(&str, &str); 6] = [
    ("Move, or charge an enemy", "Drag a unit"),
    ("Add a waypoint", "Release with Shift"),
    ("Cancel", "Esc, or right click"),
    ("Zoom", "Wheel, or + and −"),
    ("Pan", "Right drag, or arrows"),
    ("Show the whole table", "Home"),
];

/// Gives where to go, and whether to close the menu.
pub fn show(ui: &Ui, session: &mut Session) -> (Option<Go>, bool) {
    let sheet = widgets::sheet(ui, "menu", 600.0, |ui| {
        let scenario = session.shown().scenario.clone();
        ui.label(theme::heading(&scenario.file.name, 26.0));
        ui.label(theme::note(
            Side::BOTH.map(|side| format!("{}: {}", side.title(), scenario.army_name(side))).join("  ·  "),
        ));
        ui.add_space(6.0);
        ScrollArea::vertical().max_height(220.0).show(ui, |ui| ui.label(&scenario.file.briefing));
        ui.separator();
        HANDLING.iter().for_each(|&(what, how)| widgets::row(ui, what, how));
        ui.separator();
        let standing = !session.standing_answers.is_empty() || session.left_to_the_men.contains(&true);
        if standing && Button::new("Ask me everything again").show(ui) {
            session.standing_answers.clear();
            session.left_to_the_men = [false; 2];
        }
        ui.add_space(6.0);
        let buttons = ui.horizontal(|ui| {
            let resume = Button::new("Back to the battle").key(Key::Enter).fill(theme::GOLD).show(ui);
            let saved = Button::new("Save and leave").show(ui) && session.save();
            let leave = Button::new("Leave without saving").show(ui);
            ((saved || leave).then_some(Go::Title), resume)
        });
        buttons.inner
    });
    let dismissed = sheet.should_close();
    (sheet.inner.0, sheet.inner.1 || dismissed)
}
