//! Catapult fire, with over/under scatter.

use super::blast::{self, Bombardment};
use crate::battle::core::prelude::*;

pub const ARC: f64 = 45.0;

/// The first turn in which it has both reloaded and been stationary long enough.
pub fn ready_on(unit: &Unit) -> u32 {
    let Some(engine) = unit.troop().engine() else { return 0 };
    let reloaded = unit.history.fired.map_or(0, |turn| turn + engine.turns_between_shots(unit.strength()));
    let settled = unit.history.moved.map_or(0, |turn| turn + engine.every + 1);
    reloaded.max(settled)
}

pub fn ready(view: &View, unit: &Unit) -> Legal<()> {
    match ready_on(unit) {
        _ if unit.in_melee() => Err(Refusal::InMelee),
        _ if unit.is_fleeing() => Err(Refusal::Fleeing),
        turn if turn > view.turn() => Err(Refusal::NotReady(turn)),
        _ => Ok(()),
    }
}

pub fn check_aim(unit: &Unit, at: Point) -> Legal<()> {
    let ((nearest, range), distance) = (blast::ranges(unit), blast::origin(unit).distance(at.vector()));
    refuse_if(!unit.pose.has_in_arc(at.vector(), ARC, ARC), Refusal::OutOfArc)?;
    Refusal::check_range(distance, range)?;
    refuse_if(!within(nearest, distance), Refusal::TooClose(nearest.into()))
}

pub fn scatter_shot(
    In((unit, aim)): In<(UnitId, Point)>,
    mut histories: Units<History>,
    mut bombardment: Bombardment,
) {
    histories.of(unit).fired = Some(bombardment.view.turn());
    bombardment.strike(unit, aim);
}
