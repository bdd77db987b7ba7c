//! The bar while a side gives its orders in the War Round.

use bevy_egui::egui::{Key, Ui};

use super::{main_button, split};
use crate::ai::war_round;
use crate::battle::modules::war_round::command;
use crate::battle::{Decision, Directive, Order, check};
use crate::ui::controls::Controls;
use crate::ui::group::Group;
use crate::ui::session::Session;
use crate::ui::widgets::Button;

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    decision: &Decision,
) -> Option<Order> {
    let (view, mut order, mut leave_it) = (session.shown(), None, false);
    let label = if command::is_opening(view) { "Begin" } else { "Go on" };
    let done = split(
        ui,
        |ui| main_button(decision, label).show(ui),
        |ui| {
            let in_reach = view
                .army(decision.side)
                .filter(|unit| unit.troop().has_ranks() && command::may_order(view, unit));
            let in_reach: Vec<_> = in_reach.map(|unit| unit.id).collect();
            let nobody = in_reach.is_empty().then_some("No order can change this round");
            if Button::new("All")
                .command(Key::A)
                .tip("Select every unit that can be ordered")
                .barred(nobody)
                .show(ui)
            {
                (controls.group, controls.selected) = (Group::holding(in_reach), None);
            }
            for (label, key, directive) in
                [("Hold", Key::H, Directive::Hold), ("Fall back", Key::B, Directive::FallBack)]
            {
                let dispatch =
                    Order::Dispatch(controls.group.units.iter().map(|&unit| (unit, directive)).collect());
                let barred = match controls.group.units.is_empty() {
                    true => Some("Select a ringed unit first".to_owned()),
                    false => check(view, &dispatch).err().map(|why| why.to_string()),
                };
                if Button::new(label).key(key).barred(barred).show(ui) {
                    (order, controls.group) = (Some(dispatch), Group::default());
                }
            }
            if Button::new("Ask my staff")
                .key(Key::S)
                .tip("The computer gives its orders; asked again, it picks targets and spends the luck")
                .show(ui)
            {
                order = Some(war_round::advice(view, decision.side));
            }
            leave_it = Button::new("Leave it to my staff")
                .key(Key::L)
                .tip("For the rest of the battle. The menu takes it back.")
                .show(ui);
            match controls.group.units.len() {
                0 => "Click or box your units.",
                _ => "Click an enemy to attack, or the ground to march.",
            }
            .to_owned()
        },
    );
    if leave_it {
        order = Some(war_round::advice(view, decision.side));
        session.auto_answers.left_to_the_men[decision.side] = true;
    }
    order.or(done.then_some(Order::Done))
}
