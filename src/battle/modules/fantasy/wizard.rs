//! When a wizard may throw his fireball or his lightning bolt. `core/fire/blast.rs` has their templates.

use crate::battle::core::prelude::*;

pub fn ready(view: &View, unit: &Unit) -> Legal<()> {
    Refusal::first([
        (unit.in_melee(), Refusal::InMelee),
        (unit.activity.charge.is_some(), Refusal::Charging),
        (unit.has_used_magic(), Refusal::MagicSpent),
        (unit.is_stunned(), Refusal::Stunned),
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.used_over_half(view.options()), Refusal::MovedTooFar),
    ])
}
