//! Revealing a hidden unit, and carrying out an order that was given without knowing the whole table.

use super::check::check_move;
use super::prelude::*;

pub fn reveal(
    In((id, why)): In<(UnitId, Exposure)>,
    view: Res<View>,
    mut presences: Units<Presence>,
    mut referee: Referee,
) {
    if view[id].is_hidden() {
        let presence = presences.of(id);
        (presence.hidden, presence.ambush, presence.revealed) = (false, why == Exposure::Met, view.turn());
        referee.report(BattleEvent::Revealed { unit: id, why });
    }
}

/// Reveals a hidden unit within the current step, so that a caster is seen before his spell is.
pub fn show(view: &View, id: UnitId, presences: &mut Units<Presence>, referee: &mut Referee) {
    if view[id].is_hidden() {
        (presences.of(id).hidden, presences.of(id).revealed) = (false, view.turn());
        referee.report(BattleEvent::Revealed { unit: id, why: Exposure::Attacked });
    }
}

/// Handles an order that is impossible because of something that the player could not see.
pub fn fail_order(
    In(id): In<UnitId>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let unit = &view[id];
    if unit.pace_effects.confused {
        activities.of(id).marched = true;
        return;
    }
    referee.report(BattleEvent::Thwarted { unit: id, confused: false });
    let hidden = view
        .enemies_of(unit)
        .filter(|enemy| enemy.is_hidden() && enemy.body.is_within(&unit.body, unit.body.half.length() + 3.0));
    referee.then_all(hidden.map(|enemy| Step::Reveal((enemy.id, Exposure::Met))));
}

/// The order that a confused unit follows instead: it moves as far in the opposite direction, and does not charge.
pub fn reversed_by_confusion(view: &View, order: &Order) -> Option<Order> {
    let unit = Some(&view[order.unit()?]).filter(|unit| unit.pace_effects.confused)?;
    let place = match order {
        Order::Move { route, .. } | Order::SplitMove { route, .. } => route.waypoints.last()?.to.vector(),
        Order::Charge { target, .. } => view[*target].body.center,
        _ => return None,
    };
    // Formed troops step backward, since an about face would use up their move.
    let route = Route::default().then(2.0 * unit.body.center - place, unit.is_formed());
    Some(Order::Move { unit: unit.id, route })
}

pub fn confuse(In(unit): In<UnitId>, mut referee: Referee) {
    referee.report(BattleEvent::Thwarted { unit, confused: true });
}

/// Replans an order on the true table and returns its steps. `hoped` is its plan on the table as the player sees it.
pub fn replan_on_true_table(table: &View, order: &Order, hoped: Plan) -> Vec<Step> {
    let Some(unit) = hoped.unit().map(|unit| &table[unit]) else { return Vec::new() };
    let attempt = |order: &Order| check_move(table, unit.side(), order).ok();
    let end = if let Plan::Move(plan) = &hoped { Some(unit.layout.body(plan.end()).center) } else { None };
    let plan = match reversed_by_confusion(table, order) {
        Some(opposite) => attempt(&opposite),
        // If something hidden blocks a charge, it becomes a move as far as the obstacle.
        None => attempt(order).or_else(|| attempt(&Order::Move { unit: unit.id, route: Route::to(end?) })),
    };
    let confused = (unit.pace_effects.confused && end.is_some()).then_some(Step::Confuse(unit.id));
    let steps = plan
        .map_or(vec![Step::Stumble(unit.id), Step::AskForMoves(unit.side())], |plan| plan.into_steps(table));
    confused.into_iter().chain(steps).collect()
}
