//! The bar while a side gives its orders in the War Round.

use super::{main_button, with_button};
use crate::ai::war_round;
use crate::battle::modules::war_round::command;
use crate::battle::{Directive, check};
use crate::ui::group::Group;
use crate::ui::prelude::*;

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    decision: &Decision,
) -> Option<Order> {
    let (view, mut order, mut leave_it) = (session.shown(), None, false);
    let label = if command::is_opening(view) { "Begin" } else { "Go on" };
    let done = with_button(ui, main_button(decision, label), |ui| {
        let can_be_ordered = |unit: &&Unit| unit.troop().has_ranks() && command::may_order(view, unit);
        let in_reach: Vec<_> = view.army(decision.side).filter(can_be_ordered).map(|unit| unit.id).collect();
        let all = Button::new("All").command(Key::A).tip("Select every unit that can be ordered");
        if all.disabled_if(in_reach.is_empty(), "No order can change this round").show(ui) {
            (controls.group, controls.selected) = (Group::holding(in_reach), None);
        }
        let directives = [("Hold", Key::H, Directive::Hold), ("Fall back", Key::B, Directive::FallBack)];
        for (label, key, directive) in directives {
            let dispatch =
                Order::Dispatch(controls.group.units.iter().map(|&unit| (unit, directive)).collect());
            let why_not = match controls.group.units.is_empty() {
                true => Some("Select a ringed unit first".to_owned()),
                false => check(view, &dispatch).err().map(|why| why.to_string()),
            };
            if Button::new(label).key(key).disabled(why_not).show(ui) {
                (order, controls.group) = (Some(dispatch), Group::default());
            }
        }
        let tip = "The computer gives its orders; asked again, it picks targets and spends the luck";
        if Button::new("Ask my staff").key(Key::S).tip(tip).show(ui) {
            order = Some(war_round::advice(view, decision.side));
        }
        let tip = "For the rest of the battle. The menu takes it back.";
        leave_it = Button::new("Leave it to my staff").key(Key::L).tip(tip).show(ui);
        match controls.group.units.len() {
            0 => "Click or box your units.",
            _ => "Click an enemy to attack, or the ground to march.",
        }
    });
    if leave_it {
        order = Some(war_round::advice(view, decision.side));
        session.auto_answers.left_to_the_men[decision.side] = true;
    }
    order.or(done.then_some(Order::Done))
}
