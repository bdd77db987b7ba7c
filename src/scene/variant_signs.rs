//! Display helpers for the variant systems: hit points and couriers.

use super::prelude::*;
use crate::battle::modules::war_round::command::Courier;
use crate::rules::options::Sequence;

/// A unit's current and starting hit points, if the battle uses them.
pub fn hit_points(view: &View, unit: &Unit) -> Option<(u32, u32)> {
    match unit.man() {
        Some(man) => view.options().has_hit_points().then_some((man.health.left, man.health.most)),
        None => (view.options().sequence == Sequence::WarRound).then(|| view.hit_points(unit)),
    }
}

/// A courier's position and direction. He is shown at the midpoint of the current round's ride.
pub fn courier_at(view: &View, courier: &Courier) -> (Vector, Vector) {
    let (from, to) = (courier.from.vector(), view[courier.unit].body.center);
    let gone = (f64::from(view.turn() - courier.sent) + 0.5) / f64::from(courier.due - courier.sent);
    (from.lerp(to, gone.min(1.0)), (to - from).normalize_or(Vector::NEG_Y))
}
