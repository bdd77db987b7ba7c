//! The chances of an attack, worked out from the rolls that the battle would make.

pub mod answers;
pub mod attack;
pub mod estimate;
pub mod forecast;
pub mod large_melee;
mod morale;
mod round;
