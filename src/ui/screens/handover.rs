//! The hotseat handover screen, which hides the battle while the players swap.

use crate::ui::auto_answers::Reaction;
use crate::ui::hotseat::Pause;
use crate::ui::panels::in_private;
use crate::ui::prelude::*;

const SIZE: bevy_egui::egui::Vec2 = vec2(620.0, 262.0);

/// The handover in a battle. Before a secret move, the player who looks away may change his standing answers.
/// Returns whether the ready button was pressed.
pub fn in_battle(ui: &mut Ui, pause: Pause, session: &mut Session, settings: &Settings) -> bool {
    if let Pause::Secret(side) = pause
        && session.shown().progress.phase.mover() == Some(side)
    {
        let (away, top) = (side.other(), ui.max_rect().center() + vec2(0.0, SIZE.y / 2.0 + 18.0));
        let area = Align2::CENTER_TOP.anchor_size(top, vec2(SIZE.x, 130.0));
        // They are folded away, so that the player who takes the screen need not learn them.
        let id = ui.id().with(("standing answers", session.decisions));
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        widgets::region(ui, "standing answers", area, Layout::top_down(Align::Center), |ui| {
            ui.note(format!("While {} looks away, standing answers react for him.", away.title()));
            let fold = Button::new(format!("{}'s standing answers", away.title())).key(Key::A);
            is_open ^= fold.selected(is_open).size(280.0, 28.0).show(ui);
            if is_open {
                for (reaction, key) in [(Reaction::PassThrough, Key::P), (Reaction::CounterCharge, Key::C)] {
                    in_private::standing_answer(ui, session, settings, (away, reaction), key);
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(id, is_open));
    }
    show(ui, pause, session.shown().turn())
}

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
    let dialog = Rect::from_center_size(ui.max_rect().center(), SIZE);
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
