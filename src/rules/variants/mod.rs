//! Systems from later games that can take the place of Chainmail's own.

pub mod armor;
pub mod basic_morale;
pub mod day_of_battle;
pub mod initiative;
mod saved;
pub mod war_round;

use crate::rules::prelude::*;

/// The contents of `assets/rules/variants.ron`, which documents each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VariantTables {
    pub initiative: initiative::Tables,
    pub score_from: i32,
    pub day_of_battle: day_of_battle::Tables,
    pub war_round: war_round::Tables,
}

#[cfg(test)]
mod tests;
