//! The hotseat handover screen, which hides the battle while the players swap.

use crate::ui::hotseat::Pause;
use crate::ui::prelude::*;

/// Returns whether the ready button was pressed.
pub fn show(ui: &mut Ui, pause: Pause, turn: u32) -> bool {
    let (title, words, label, color) = match pause {
        Pause::Handover(side) | Pause::Secret(side) => {
            let (name, other) = (side.title(), side.other().title());
            let (title, why) = if pause == Pause::Handover(side) {
                (format!("{name}'s orders for turn {turn}"), "They are written in secret.".to_owned())
            } else {
                (format!("For {name}'s eyes only"), format!("{name} has something that {other} may not see."))
            };
            let words = format!("{why}\nHand the screen to {name}, and let {other} look away.");
            (title, words, format!("{name} is ready"), theme::side(side))
        }
        Pause::Review | Pause::Reveal => {
            let words = "Both players may look now.\nEveryone moves at once.".to_owned();
            ("The orders are sealed".to_owned(), words, "Show the moves".to_owned(), theme::GOLD)
        }
    };
    let dialog = Rect::from_center_size(ui.max_rect().center(), vec2(620.0, 262.0));
    ui.painter().rect_filled(dialog, 14.0, theme::CARD);
    ui.painter().rect_filled(dialog.with_max_y(dialog.top() + 10.0), 5.0, color);
    widgets::region(ui, "handover", dialog.shrink(38.0), Layout::top_down(Align::Center), |ui| {
        ui.title(title, 36.0);
        ui.add_space(10.0);
        ui.label(RichText::new(words).size(18.0));
        ui.add_space(26.0);
        // Use Space, since Enter has just submitted the other side's orders.
        Button::new(label).key(Key::Space).fill(color).size(280.0, 48.0).show(ui)
    })
}
