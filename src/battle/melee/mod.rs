//! Melee: who fights, the round itself, and what comes before and after it.

pub mod aftermath;
pub mod clash;
pub mod fighters;
pub mod forecast;
pub mod join;
pub mod lap_round;
pub mod large_melee;
pub mod outlook;
pub mod refuse;
pub mod round;

use super::prelude::*;

/// Straight away from an enemy: out from the edge opposite the one that he is on.
pub fn away_from(view: &View, unit: &Unit, enemy: UnitId) -> Angle {
    if unit.body.round {
        return Angle::of(unit.body.center - view[enemy].body.center);
    }
    Angle::of(-unit.body.normal(unit.edge_on(enemy).unwrap_or_default()))
}
