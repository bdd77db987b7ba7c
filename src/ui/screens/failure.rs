//! What is shown if the program fails: what went wrong, and where the player's work is.

use std::path::PathBuf;

use bevy_egui::egui::{Key, RichText, Ui};

use super::Go;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

pub struct Failure {
    pub cause: String,
    /// The file where the open battle, army or table was saved.
    pub kept: Option<PathBuf>,
}

impl Failure {
    pub fn show(&self, ui: &Ui) -> Option<Go> {
        let sheet = widgets::dialog(ui, "failure", 720.0, |ui| {
            ui.label(theme::heading("Something has gone wrong", 26.0));
            ui.label("It is a fault in Sand Table, and not anything that you did.");
            if let Some(path) = &self.kept {
                ui.label(
                    RichText::new(format!("What you had until just before it is kept in {}", path.display()))
                        .color(theme::GOLD),
                );
                ui.label("It can be opened again, and is the thing to send with a report of the fault.");
            }
            ui.label(
                RichText::new(self.cause.chars().take(400).collect::<String>())
                    .monospace()
                    .color(theme::FAINT),
            );
            ui.add_space(8.0);
            Button::new("Go on").key(Key::Enter).fill(theme::GOLD).size(160.0, 36.0).show(ui)
        });
        sheet.inner.then_some(Go::Title)
    }
}
