//! Working out, as each phase begins, what is speeding or slowing each unit.

use super::prelude::*;
use crate::rules::ability::DiesTo;

/// Updates each unit's `PaceEffects`, and clears the hits on creatures that only simultaneous hits can kill.
pub fn update(_: In<()>, view: Res<View>, mut paces: Units<PaceEffects>, mut injuries: Units<Injuries>) {
    for unit in view.units.iter().filter(|unit| unit.is_alive()) {
        let mut effects = PaceEffects::default();
        Modules::pace(&view, unit, &mut effects);
        if effects != unit.pace_effects {
            *paces.of(unit.id) = effects;
        }
        if unit.injuries.wounds > 0
            && unit.troop().fantastic().is_some_and(|row| matches!(row.dies_to, DiesTo::AtOnce(_)))
        {
            injuries.of(unit.id).wounds = 0;
        }
    }
}
