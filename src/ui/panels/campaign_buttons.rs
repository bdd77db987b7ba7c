//! The buttons that give up a battle, or leave it to a captain.

use bevy_egui::egui::Id;

use crate::battle::check;
use crate::battle::modules::withdrawal::Withdraw;
use crate::ui::prelude::*;

/// It is shown in a move, if the army may withdraw, and must be pressed twice.
pub fn withdraw(ui: &mut Ui, session: &Session) -> Option<Order> {
    let (side, order) = (session.decision()?.side, Order::from(Withdraw));
    session.shown().scenario.withdraws_by[side].filter(|_| check(session.shown(), &order).is_ok())?;
    let id = Id::new(("withdraw", session.decisions));
    let is_confirming = ui.data(|data| data.get_temp::<()>(id)).is_some();
    let button = match is_confirming {
        true => Button::new("Give up the field?").fill(theme::side(side)),
        false => Button::new("Withdraw"),
    };
    let button = button.tip("Those who get away are safe. It is best done before the melee.");
    let is_pressed = button.key(Key::F10).size(ui.available_width() - 6.0, 28.0).show(ui);
    if is_confirming {
        let engaged = session.shown().army(side).filter(|unit| unit.in_melee()).count();
        let risk = if engaged > 0 {
            format!(" {engaged} in melee must fight their way clear, or be taken.")
        } else {
            String::new()
        };
        forms::warning(
            ui,
            &format!("The battle is lost, and a captain will take your men to their edge under fire.{risk}"),
        );
    }
    if is_pressed {
        ui.data_mut(|data| if is_confirming { data.remove::<()>(id) } else { _ = data.insert_temp(id, ()) });
    }
    (is_pressed && is_confirming).then_some(order)
}

/// Returns whether it was pressed.
pub fn leave_to_the_captain(ui: &mut Ui, session: &Session) -> bool {
    let button = Button::new("Leave it to the captain").key(Key::F7).size(ui.available_width() - 6.0, 28.0);
    let button = button.tip("The computer fights this battle for you, until you take command again");
    session.campaign().is_some() && !session.is_hotseat() && session.decision().is_some() && button.show(ui)
}
