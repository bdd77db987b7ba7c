//! House rules: the player's overrides of a battle's rule options.

use super::prelude::*;
use crate::rules::Options;
use std::collections::BTreeMap;

/// A map from option name to value. Options not listed keep the battle's value.
pub type HouseRules = BTreeMap<String, String>;

pub fn applied(rules: &HouseRules, scenario: &Scenario) -> Options {
    over(rules, scenario.options.clone())
}

pub fn over(rules: &HouseRules, mut options: Options) -> Options {
    // This cannot fail: settings are validated on load, and the dialog offers only valid values.
    rules.iter().for_each(|(name, value)| _ = options.set(name, value));
    options
}

/// Why `scenario` cannot be played under these house rules, if it cannot.
pub fn refusal(rules: &HouseRules, scenario: &Scenario) -> Option<String> {
    scenario.refuses(&applied(rules, scenario)).map(|why| format!("Not under your house rules: {why}."))
}
