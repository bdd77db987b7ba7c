//! A giant's rocks, and a dragon's breath.

use crate::battle::core::fire::blast::Bombardment;
use crate::battle::core::prelude::*;

/// The breaths that `unit` has left, or `None` if it has no breath weapon.
pub fn breaths_left(unit: &Unit) -> Option<u32> {
    Some(unit.troop().breath()?.breaths.saturating_sub(unit.used_up.breaths))
}

pub fn ready(unit: &Unit) -> Legal<()> {
    Refusal::first([
        (unit.in_melee(), Refusal::InMelee),
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.troop().rocks().is_some() && unit.activity.spent > Inches::ZERO, Refusal::MovedAtAll),
        (breaths_left(unit) == Some(0), Refusal::OutOfBreath),
    ])
}

pub fn breathe(In((unit, aim)): In<(UnitId, Point)>, mut spent: Units<UsedUp>, mut bombardment: Bombardment) {
    spent.of(unit).breaths += 1;
    bombardment.strike(unit, aim);
}

/// At the end of a turn, restores the breaths of each dragon that spent it resting on the ground.
pub fn catch_breath(_: In<()>, view: Res<View>, mut spent: Units<UsedUp>) {
    let rested = |unit: &&Unit| {
        !unit.is_aloft()
            && unit.activity.spent == Inches::ZERO
            && unit.activity.shots == 0
            && !unit.activity.fought
    };
    for dragon in view.on_table().filter(|unit| unit.used_up.breaths > 0).filter(rested) {
        spent.of(dragon.id).breaths = 0;
    }
}
