//! Chooses where an engine stands, and which way it points.

use super::routes;
use crate::ai::captain::prelude::*;
use crate::battle::core::fire::{blast, catapult};

/// The inches by which an engine moves inside its range, and keeps behind its friends.
const MARGIN: f64 = 3.0;

pub fn choose(briefing: Briefing) -> Choice {
    turn(briefing.view, briefing.unit).or_else(|| bring_up(briefing)).unwrap_or_default()
}

/// Turns an engine toward the most valuable enemy in range, but only if it has no target: moving delays its fire.
fn turn(view: &View, unit: &Unit) -> Option<Choice> {
    let idle = catapult::ready(view, unit).is_ok()
        && !view.enemies_of(unit).any(|enemy| blast::might_reach(view, unit, enemy));
    let (nearest, furthest) = blast::ranges(unit);
    let in_range =
        |enemy: &&Unit| idle && (nearest..furthest).contains(&enemy.body.center.distance(unit.body.center));
    let mark = best(view.enemies_of(unit).filter(in_range), |enemy| worth::of(enemy))?;
    let route = Route::facing(Angle::of(mark.body.center - unit.body.center));
    Some(Choice::new(Order::Move { unit: unit.id, route }, Why::Train(mark.id)))
}

/// Moves an attacker's engine up until an enemy is in range, if it can stay behind most of its own foot.
fn bring_up(Briefing { view, unit, plan, .. }: Briefing) -> Option<Choice> {
    (plan.stance != Stance::Hold && turns_left(view) > 3.0).then_some(())?;
    let troops = view.enemies_of(unit).filter(|enemy| enemy.troop().has_ranks());
    // Horse would be gone before it could shoot, so it heads for them only if there are no foot.
    let mark = troops.min_by_key(|enemy| {
        (enemy.troop().is_horse(), Inches::new(enemy.body.center.distance(unit.body.center)))
    })?;
    let (way, gap) = (mark.body.center - unit.body.center).normalize_and_length();
    let (furthest, allowance) = (blast::ranges(unit).1, unit.move_left(view.options()));
    let inches = (gap + MARGIN - furthest).min(allowance.get());
    let foot = || view.army(unit.side()).filter(|friend| friend.troop().is_foot_in_ranks());
    let is_ahead = |friend: &&Unit| friend.body.center.distance(mark.body.center) < gap - inches - MARGIN;
    (gap > furthest && 2 * foot().filter(is_ahead).count() > foot().count()).then_some(())?;
    let (order, _) =
        routes::short_of_friends(view, unit, Route::to(unit.body.center + way * inches), allowance)?;
    Some(Choice::new(order, Why::Advance(mark.id)))
}
