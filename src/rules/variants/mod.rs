//! Systems from later games that can take the place of Chainmail's own.

pub mod armor;
pub mod basic_morale;
pub mod day_of_battle;
pub mod initiative;
pub mod war_round;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The contents of `assets/rules/variants.ron`, which documents each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VariantTables {
    pub initiative: initiative::Tables,
    pub score_from: i32,
    pub day_of_battle: day_of_battle::Tables,
    pub war_round: war_round::Tables,
}

static STOCK: LazyLock<VariantTables> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/rules/variants.ron")).expect("the stock tables parse")
});

/// The stock tables.
impl Default for VariantTables {
    fn default() -> Self {
        STOCK.clone()
    }
}

#[cfg(test)]
mod tests;
