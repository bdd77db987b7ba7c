//! One figure to one man: weapons and armor, who strikes first, blows and parries, and single shots.

mod arms;
mod attrition;
mod blow;
mod duel;
mod first_blow;
mod odds;
mod saved;
mod shot;
mod tables;

pub use arms::{BodyArmor, Horse, Man, MissileWeapon, Mount, Prowess, Weapon};
pub use blow::{Blow, BlowRoll, Effect, Mark, Parry};
pub use duel::{Duel, Place, Role, Stance, Stroke};
pub use first_blow::FirstBlowReason;
pub use shot::{Cover, RangeBand, SingleShot, SingleShotRoll};
pub use tables::ManTables;

#[cfg(test)]
mod tests;
