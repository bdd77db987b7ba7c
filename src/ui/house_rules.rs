//! The rule options that a player lays over any battle's own.

use crate::rules::Options;
use crate::scenario::Scenario;
use std::collections::BTreeMap;

/// Values by their options' names. They come before a battle's own, and any other option is left to the battle.
pub type HouseRules = BTreeMap<String, String>;

pub fn applied(rules: &HouseRules, scenario: &Scenario) -> Options {
    over(rules, scenario.options.clone())
}

pub fn over(rules: &HouseRules, mut options: Options) -> Options {
    // Settings are checked as they are read, and the sheet offers only what there is.
    rules.iter().for_each(|(name, value)| _ = options.set(name, value));
    options
}

/// Why a battle cannot be played under them.
pub fn refusal(rules: &HouseRules, scenario: &Scenario) -> Option<String> {
    scenario.refuses(&applied(rules, scenario)).map(|why| format!("Not under your house rules: {why}."))
}
