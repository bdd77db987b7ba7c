//! Who won, why, and what became of each unit.

use bevy_egui::egui::{Key, RichText, ScrollArea, Ui};

use super::Go;
use crate::battle::{Fate, View};
use crate::record::Game;
use crate::scenario::Side;
use crate::scene::narration;
use crate::ui::session::Session;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// Gives where to go, and whether to close the sheet.
pub fn show(ui: &Ui, session: &mut Session) -> (Option<Go>, bool) {
    let Some(outcome) = session.shown().progress.outcome else { return (None, true) };
    let sheet = widgets::sheet(ui, "result", 720.0, |ui| {
        let view = session.shown();
        ui.vertical_centered(|ui| {
            ui.label(theme::heading(narration::result(outcome), 40.0).color(theme::GOLD));
            ui.label(RichText::new(narration::ending(outcome)).size(16.0));
            ui.label(theme::note(format!(
                "{}, turn {} of {}",
                view.scenario.file.name,
                view.turn(),
                view.scenario.file.turns
            )));
        });
        ui.add_space(12.0);
        ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
            ui.columns(2, |columns| {
                columns.iter_mut().zip(Side::BOTH).for_each(|(ui, side)| army(ui, view, side))
            });
        });
        ui.add_space(14.0);
        let scenario = view.scenario.clone();
        let buttons = ui.horizontal(|ui| {
            let another = Button::new("Another battle").fill(theme::GOLD).show(ui).then_some(Go::Picker);
            let again = Button::new("Fight it again")
                .show(ui)
                .then(|| Go::Battle(Box::new(Game::new(scenario, rand::random())), session.players));
            if Button::new("Save").command(Key::S).show(ui) {
                session.save();
            }
            (another.or(again), Button::new("Look at the table").key(Key::Escape).show(ui))
        });
        buttons.inner
    });
    let dismissed = sheet.should_close();
    (sheet.inner.0, sheet.inner.1 || dismissed)
}

fn army(ui: &mut Ui, view: &View, side: Side) {
    widgets::card(ui, theme::side(side), |ui| {
        ui.label(theme::heading(view.scenario.army_name(side), 16.0));
        let held = view.progress.held.iter().filter(|&&held| held == Some(side)).count();
        let lost = format!("Lost {:.0} of {:.0} points", view.points_lost(side), view.scenario.points(side));
        ui.label(theme::note(format!("{lost} · objectives {held} of {}", view.progress.held.len())));
        for unit in view.units.iter().filter(|unit| unit.side() == side) {
            if unit.man().is_some() {
                let fate = unit.nerve.fate.map_or("stands", |fate| match fate {
                    Fate::Destroyed => "killed",
                    Fate::Surrendered | Fate::CutOff | Fate::Disarmed => "surrendered",
                    _ => "fled",
                });
                widgets::row(ui, unit.name(), fate);
                continue;
            }
            widgets::row(ui, unit.name(), format!("{} of {}", unit.strength(), unit.muster.figures));
            if let Some(fate) = unit.nerve.fate {
                ui.label(theme::note(narration::fate(fate)).size(12.0));
            }
        }
    });
}
