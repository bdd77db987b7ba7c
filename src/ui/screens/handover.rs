//! The hotseat handover screen, which hides the battle while the players swap.

use bevy_egui::egui::{Align, Key, Layout, Rect, RichText, Ui, vec2};

use crate::ui::hotseat::Pause;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// Returns whether the ready button was pressed.
pub fn show(ui: &mut Ui, pause: Pause, turn: u32) -> bool {
    let (title, words, label, color) = match pause {
        Pause::Handover(side) => {
            let (name, other) = (side.title(), side.other().title());
            let words =
                format!("They are written in secret.\nHand the screen to {name}, and let {other} look away.");
            (format!("{name}'s orders for turn {turn}"), words, format!("{name} is ready"), theme::side(side))
        }
        Pause::Secret(side) => {
            let (name, other) = (side.title(), side.other().title());
            let words = format!(
                "{name} has something that {other} may not see.\nHand the screen to {name}, and let {other} look away."
            );
            (format!("For {name}'s eyes only"), words, format!("{name} is ready"), theme::side(side))
        }
        Pause::Review | Pause::Reveal => {
            let words = "Both players may look now.\nEveryone moves at once.".to_owned();
            ("The orders are sealed".to_owned(), words, "Show the moves".to_owned(), theme::GOLD)
        }
    };
    let sheet = Rect::from_center_size(ui.max_rect().center(), vec2(620.0, 262.0));
    ui.painter().rect_filled(sheet, 14.0, theme::CARD);
    ui.painter().rect_filled(sheet.with_max_y(sheet.top() + 10.0), 5.0, color);
    widgets::region(ui, "handover", sheet.shrink(38.0), Layout::top_down(Align::Center), |ui| {
        ui.label(theme::heading(title, 36.0));
        ui.add_space(10.0);
        ui.label(RichText::new(words).size(18.0));
        ui.add_space(26.0);
        // Use Space, since Enter has just submitted the other side's orders.
        Button::new(label).key(Key::Space).fill(color).size(280.0, 48.0).show(ui)
    })
}
