//! Chainmail's tables, dice and modifiers: pure functions, with no ECS and no positions.

pub mod ability;
pub mod character;
pub mod checks;
mod class;
mod dice;
pub mod drill;
pub mod fantasy;
mod fatigue;
pub mod gunpowder;
mod inches;
pub mod man_to_man;
pub mod melee;
pub mod missile;
mod modifier;
pub mod morale;
pub mod names;
pub mod nation;
pub mod obedience;
pub mod options;
pub mod prisoners;
pub mod round_odds;
mod rule;
mod rulebook;
mod saved;
pub mod scatter;
pub mod siege;
mod terrain;
mod troop;
pub mod variants;
pub mod weather;

pub use ability::{Ability, Missile, MissileKind, PoleArm, WizardMissile};
pub use class::{Armor, Class};
pub use dice::{Dice, chance_of_at_least, mean, merged, regrouped, sum_of};
pub use drill::Formation;
pub use fatigue::{Fatigue, FatigueRate};
pub use inches::Inches;
pub use modifier::{Command, Modifier, Reason};
pub use options::Options;
pub use rule::Rule;
pub use rulebook::{Rulebook, Tables};
pub use terrain::{TerrainKind, Walker};
pub use troop::{Morale, Pace, Troop};

/// Imports shared by all of `rules`.
mod prelude {
    pub use std::collections::BTreeMap;

    pub use serde::{Deserialize, Serialize};

    pub use super::ability::*;
    pub use super::checks::{Check, CheckRoll};
    pub use super::man_to_man::{BodyArmor, Man, MissileWeapon, Weapon};
    pub use super::melee::{Aspect, Fighter};
    pub(crate) use super::names::named_enum;
    pub use super::names::{UnknownName, capital};
    pub use super::options::*;
    pub use super::*;
}

#[cfg(test)]
mod tests;
