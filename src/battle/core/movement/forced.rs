//! Moves that a rule forces on a unit.

use super::{charge, flying};
use crate::battle::core::movement;
use crate::battle::core::prelude::*;

/// A copy of the table for planning a forced move: the unit's impulse is cleared, and `mark` is its enemy.
pub fn ignoring_impulse(view: &View, unit: &Unit, mark: Option<UnitId>) -> View {
    let mut table = view.clone();
    table.units.change(unit.id, |unit| unit.state.allegiance.impulse = None);
    if let Some(friend) = mark.filter(|&mark| view[mark].side() == unit.side()) {
        table.units.change(friend, |friend| friend.state.allegiance.turned ^= true);
    }
    table
}

/// Plans a move as near to `place` as the unit can get, veering only if it must.
pub fn march_on(view: &View, unit: &Unit, place: Vector) -> Option<MovePlan> {
    let flier = flying::may_take_off(view, unit).ok();
    let (mover, line) = (flier.as_ref().unwrap_or(unit), place - unit.body.center);
    let plans = [0.0, 30.0, -30.0, 60.0, -60.0].into_iter().filter_map(|veer| {
        let to = unit.body.center + Angle::of(line).turned(veer).forward() * line.length();
        let route = movement::route_to(view, mover, &Route::default(), to, mover.march());
        movement::plan_route(view, mover, &route, Purpose::March, mover.move_left(view.options())).ok()
    });
    let left = |plan: &MovePlan| Inches::new(unit.layout.body(plan.end()).distance_to(place));
    let plan = plans.filter(|plan| plan.path.len() > 1).min_by_key(left)?;
    Some(MovePlan { takes_off: flier.is_some(), joins: None, ..plan })
}

/// Charges `mark` if possible, or else moves as near to him as it can. `mark` may be a friend.
pub fn rush(
    In((id, mark)): In<Pair>,
    view: Res<View>,
    (mut allegiances, mut activities): (Units<Allegiance>, Units<Activity>),
    mut referee: Referee,
) {
    let table = ignoring_impulse(&view, &view[id], Some(mark));
    let (unit, target) = (&table[id], &table[mark]);
    let plan =
        charge::plan(&table, unit, target, None).ok().or_else(|| march_on(&table, unit, target.body.center));
    activities.of(id).marched = true;
    let Some(plan) = plan else { return };
    if view[mark].side() == unit.side()
        && (plan.contact.is_some_and(|met| met.enemy == mark) || plan.takes_off)
    {
        allegiances.of(id).quarrel = Some(mark);
    }
    // A flier that cannot charge, because it charged last turn, lands beside the target.
    let arrived = unit.layout.body(plan.end()).is_within(&target.body, 0.0) && !target.is_aloft();
    let lands = (plan.takes_off || unit.is_aloft()) && !plan.lands && arrived;
    referee.then(Step::Move(plan));
    referee.then_all(lands.then_some(Step::ComeDown(id)));
    referee.then_all(view.scale().after_forced_move(id).filter(|_| lands));
}
