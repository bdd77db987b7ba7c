//! Between two people's secret orders, the screen shows nothing of the battle.

use bevy_egui::egui::{Align, Key, Layout, Rect, RichText, Ui, vec2};

use crate::scenario::Side;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// Gives whether `side`'s player has sat down.
pub fn show(ui: &mut Ui, side: Side, turn: u32) -> bool {
    let (name, other) = (side.title(), side.other().title());
    let sheet = Rect::from_center_size(ui.max_rect().center(), vec2(620.0, 290.0));
    ui.painter().rect_filled(sheet, 14.0, theme::CARD);
    ui.painter().rect_filled(sheet.with_max_y(sheet.top() + 10.0), 5.0, theme::side(side));
    widgets::region(ui, "handover", sheet.shrink(38.0), Layout::top_down(Align::Center), |ui| {
        ui.label(theme::heading(format!("{name}'s orders for turn {turn}"), 36.0));
        ui.add_space(10.0);
        ui.label(
            RichText::new(format!(
                "They are written in secret.\nHand the screen to {name}, and let {other} look away."
            ))
            .size(18.0),
        );
        ui.add_space(26.0);
        // Not Enter, which has just sealed the other side's orders.
        Button::new(format!("{name} is ready"))
            .key(Key::Space)
            .fill(theme::side(side))
            .size(280.0, 48.0)
            .show(ui)
    })
}
