//! The button that gives up a battle.

use bevy_egui::egui::Id;

use crate::battle::check;
use crate::battle::modules::withdrawal::Withdraw;
use crate::ui::prelude::*;

/// It is shown in a move, if the army may withdraw, and must be pressed twice.
pub fn show(ui: &mut Ui, session: &Session) -> Option<Order> {
    let (side, order) = (session.decision()?.side, Order::from(Withdraw));
    session.shown().scenario.withdraws_by[side].filter(|_| check(session.shown(), &order).is_ok())?;
    let id = Id::new(("withdraw", session.decisions));
    let is_confirming = ui.data(|data| data.get_temp::<()>(id)).is_some();
    let button = match is_confirming {
        true => Button::new("Give up the field?").fill(theme::side(side)),
        false => Button::new("Withdraw"),
    };
    let button =
        button.tip("The battle is lost. Your men make for their edge, and those who get away are safe.");
    let is_pressed = button.key(Key::F10).size(ui.available_width() - 6.0, 28.0).show(ui);
    if is_pressed {
        ui.data_mut(|data| if is_confirming { data.remove::<()>(id) } else { _ = data.insert_temp(id, ()) });
    }
    (is_pressed && is_confirming).then_some(order)
}
