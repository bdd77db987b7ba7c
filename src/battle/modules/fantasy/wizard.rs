//! A wizard's two missiles: the fireball, and the lightning bolt's line.

use crate::battle::core::fire::blast::Bombardment;
use crate::battle::core::prelude::*;

pub fn ready(view: &View, unit: &Unit) -> Result<(), Refusal> {
    Refusal::first([
        (unit.in_melee(), Refusal::InMelee),
        (unit.activity.charge.is_some(), Refusal::Charging),
        (unit.has_used_magic(), Refusal::MagicSpent),
        (unit.is_stunned(), Refusal::Stunned),
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.used_over_half(view.options()), Refusal::MovedTooFar),
    ])
}

/// Throws a fireball: a circle that lands long or short of the called point by the higher of two dice.
pub fn fireball(In((unit, aim)): In<(UnitId, Point)>, mut bombardment: Bombardment) {
    bombardment.strike(unit, aim);
}

/// Throws a lightning bolt: a strip from the called point back toward the caster. It never scatters or hits him.
pub fn lightning_bolt(In((unit, aim)): In<(UnitId, Point)>, mut bombardment: Bombardment) {
    bombardment.strike(unit, aim);
}
