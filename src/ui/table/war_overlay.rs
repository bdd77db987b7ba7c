//! The War Round on the table: giving orders, and where they lead.

use super::prelude::*;
use crate::battle::modules::war_round::{action, attack, command, targets};
use crate::battle::{Directive, Order};
use crate::ui::controls::Controls;
use crate::ui::group;

/// The order that a click at `at` would give to `units`. A move keeps their relative positions.
pub fn order_at(view: &View, units: &[UnitId], at: Vector, enemy: Option<UnitId>) -> Order {
    let middle = units.iter().map(|&unit| view[unit].body.center).sum::<Vector>() / units.len().max(1) as f64;
    let directive = |unit: &Unit| match enemy {
        Some(enemy) => Directive::Attack(enemy),
        None => {
            Directive::MoveTo((unit.body.center + at - middle).clamp(Vector::ZERO, view.ground().size).into())
        }
    };
    Order::Dispatch(units.iter().map(|&unit| (unit, directive(&view[unit]))).collect())
}

fn directive(
    canvas: &mut Canvas,
    view: &View,
    unit: &Unit,
    directive: Directive,
    color: Color32,
    width: f32,
) {
    let back = (directive == Directive::FallBack).then(|| unit.body.center - unit.body.forward * 4.0);
    if let Some(to) =
        action::goal(view, unit, directive).or(back).filter(|to| to.distance(unit.body.center) > 1.0)
    {
        canvas.arrow(unit.body.center, to, (width, color));
    }
}

/// Marks a unit that touches several enemies, and labels its targets if it is selected.
fn picks(canvas: &mut Canvas, view: &View, unit: &Unit, selected: bool) {
    if !selected {
        return canvas.dashed_loop(&reach::around(&unit.body, 0.5), (2.0, theme::GOLD));
    }
    for (at, enemy) in attack::targets(view, unit).into_iter().enumerate() {
        canvas.label(Label::beside(enemy.body, if at == 0 { "Primary" } else { "Secondary" }, theme::GOLD));
    }
}

pub fn show(canvas: &mut Canvas, view: &View, side: Side, controls: &Controls) {
    for unit in view.army(side) {
        let (in_hand, told) = (controls.group.units.contains(&unit.id), command::latest(view, unit));
        let color = if matches!(told, Directive::Attack(_)) { theme::GOLD } else { Color32::WHITE };
        let watched = in_hand || controls.hovered == Some(unit.id);
        directive(
            canvas,
            view,
            unit,
            told,
            color.with_opacity(if watched { 1.0 } else { 0.45 }),
            if watched { 2.2 } else { 1.2 },
        );
        if targets::has_a_choice(view, unit) {
            picks(canvas, view, unit, controls.selected == Some(unit.id));
        }
        if in_hand || controls.selected == Some(unit.id) {
            canvas.ring(&unit.body, theme::GOLD);
        } else if command::may_order(view, unit) && !command::is_opening(view) {
            canvas.ring(&unit.body, Color32::WHITE);
        }
    }
    controls
        .selected
        .iter()
        .filter(|&&unit| view[unit].side() != side)
        .for_each(|&unit| canvas.ring(&view[unit].body, theme::GOLD));
    if let Some(corners) = controls.group.boxing {
        return canvas.patch(
            &group::boxed(corners).corners(),
            Color32::WHITE.with_opacity(0.03),
            (1.5, Color32::WHITE),
        );
    }
    let over_friend = controls.hovered.is_some_and(|unit| view[unit].side() == side);
    let Some(at) = canvas.pointer.filter(|_| !over_friend) else { return };
    let Order::Dispatch(orders) = order_at(view, &controls.group.units, at, controls.hovered) else { return };
    orders.iter().for_each(|&(unit, order)| directive(canvas, view, &view[unit], order, Color32::WHITE, 2.2));
    if let Some(delay) = orders.iter().map(|order| command::delay(view, &view[order.0])).max() {
        let what = controls
            .hovered
            .map_or("March here".to_owned(), |enemy| format!("Attack {}", view[enemy].name()));
        let when = if delay == 0 {
            String::new()
        } else {
            format!(": the order takes {}", count(delay, "round", "rounds"))
        };
        canvas.label(Label::at(at, what + &when, theme::GOLD));
    }
}
