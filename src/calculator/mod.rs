//! Exact odds for questions given as command-line arguments. Used by the `odds` command and the rules lab.

mod armor;
mod duel;
mod fantasy;
mod matchup;
pub mod melee;
pub mod missile;
mod morale;
mod table;
#[cfg(test)]
mod tests;
mod words;

use anyhow::Result;
use clap::{FromArgMatches, Subcommand};
use serde_json::{Map, Value, json};

use crate::rules::scatter;
use crate::scene::working::{self, percent};
pub use words::RuleArgs;

/// A result as text, as JSON and as a chart.
pub struct Answer {
    pub text: String,
    pub json: Value,
    pub chart: Chart,
}

pub enum Chart {
    Chances(Vec<(String, f64)>),
    /// Each line has one value for each x-axis label in `along`.
    Lines {
        along: Vec<String>,
        lines: Vec<(&'static str, Vec<f64>)>,
    },
}

#[derive(Subcommand)]
pub enum Odds {
    /// One round of melee, and its post-melee morale
    Melee(melee::Melee),
    /// One volley
    Missile(missile::Missile),
    /// How far a catapult's stone falls from where it was called
    Scatter(RuleArgs),
    /// Two single figures fight to the end, with no parries
    Duel(duel::Duel),
    /// One round between two fantastic figures, on the Fantasy Combat Table
    Fantasy(fantasy::Fantasy),
    /// One morale check, under each morale system
    Morale(morale::Morale),
    /// One attack in a hit-point skirmish, under each armor model
    Armor(armor::Armor),
}

impl Odds {
    /// Parses the arguments that follow `sandtable odds`.
    pub fn from_words(words: &[String]) -> Result<Self> {
        let command = Self::augment_subcommands(clap::Command::new("odds").no_binary_name(true));
        Ok(Self::from_arg_matches(&command.try_get_matches_from(words)?)?)
    }

    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Melee(melee) => melee.run(),
            Self::Missile(missile) => missile.run(),
            Self::Scatter(rules) => Ok(rules.answer(&[], |options| Ok(of_scatter(options.scatter)))?.1),
            Self::Duel(duel) => duel.run(),
            Self::Fantasy(fantasy) => fantasy.run(),
            Self::Morale(morale) => morale.run(),
            Self::Armor(armor) => armor.run(),
        }
    }
}

fn row(words: &str, chance: f64) -> String {
    format!("\n{:>5}  {words}", percent(chance))
}

fn of_scatter(scatters: bool) -> Answer {
    let chances = if scatters { scatter::chances() } else { vec![(0, 1.0)] };
    let mut text = "Where the stone falls".to_owned();
    text.extend(chances.iter().map(|&(miss, chance)| row(&working::miss(miss), chance)));
    let chance_of = |inches| chances.iter().find(|miss| miss.0 == inches).map_or(0.0, |miss| miss.1);
    let miss: Map<_, _> =
        (-6..=6).map(|inches: i32| (inches.to_string(), Value::from(chance_of(inches)))).collect();
    let chart = Chart::Chances(chances.iter().map(|&(miss, chance)| (working::miss(miss), chance)).collect());
    Answer { text, chart, json: json!({ "miss": miss }) }
}
