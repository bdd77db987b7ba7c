//! Chainmail's tables, dice and modifiers: pure functions, with no ECS and no positions.

pub mod checks;
mod class;
mod dice;
pub mod drill;
mod fatigue;
mod inches;
pub mod man_to_man;
pub mod melee;
pub mod missile;
mod modifier;
pub mod morale;
pub mod names;
pub mod options;
pub mod round_odds;
mod rule;
mod rulebook;
pub mod scatter;
mod terrain;
mod troop;

pub use class::{Armor, Class};
pub use dice::{Dice, mean, sum_of};
pub use drill::Formation;
pub use fatigue::Fatigue;
pub use inches::Inches;
pub use modifier::{Command, Modifier, Reason};
pub use options::Options;
pub use rule::Rule;
pub use rulebook::{Rulebook, Tables};
pub use terrain::TerrainKind;
pub use troop::{Missile, MissileKind, PoleArm, Troop, WizardMissile};

#[cfg(test)]
mod tests;
