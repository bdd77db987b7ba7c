//! Exact odds for questions given as command-line arguments. Used by the `odds` command and the rules lab.

mod args;
mod armor;
mod body;
mod duel;
mod fantasy;
pub mod melee;
pub mod missile;
mod morale;
mod table;
#[cfg(test)]
mod tests;

use clap::{FromArgMatches, Subcommand};

use crate::rules::scatter;
pub use args::RuleArgs;
use prelude::*;

/// Imports shared by the files of this folder.
mod prelude {
    pub(super) use anyhow::{Context, Result, anyhow, bail, ensure};
    pub(super) use clap::Args;
    pub(super) use serde_json::{Map, Value, json};

    pub(super) use super::{Answer, Chart, RuleArgs, row, table};
    pub(super) use crate::rules::melee::Aspect;
    pub(super) use crate::rules::{Options, Rulebook, names};
    pub(super) use crate::scenario::UnitFile;
    pub(super) use crate::scene::working::{self, count, percent};
}

/// A result as text, as JSON and as a chart.
pub struct Answer {
    pub text: String,
    pub json: Value,
    pub chart: Chart,
}

impl Answer {
    /// An answer whose text is `heading` and then a row for each of `chances`.
    fn listing(mut heading: String, chances: Vec<(String, f64)>, json: Value) -> Self {
        heading.extend(chances.iter().map(|(words, chance)| row(words, *chance)));
        Self { text: heading, json, chart: Chart::Chances(chances) }
    }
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
        let (_, answer) = match self {
            Self::Melee(melee) => return melee.run(),
            Self::Missile(missile) => missile.rules.answer(&[], |options| missile.odds(options)),
            Self::Scatter(rules) => rules.answer(&[], |options| Ok(of_scatter(options.scatter))),
            Self::Duel(duel) => duel.rules.answer(&[], |options| duel.odds(options)),
            Self::Fantasy(fantasy) => fantasy.rules.answer(&[], |options| fantasy.odds(options)),
            Self::Morale(morale) => morale.rules.answer(&[], |options| morale.odds(options)),
            Self::Armor(armor) => armor.rules.answer(&[], |options| armor.odds(options)),
        }?;
        Ok(answer)
    }
}

fn row(words: &str, chance: f64) -> String {
    format!("\n{:>5}  {words}", percent(chance))
}

fn of_scatter(scatters: bool) -> Answer {
    let chances = if scatters { scatter::chances() } else { vec![(0, 1.0)] };
    let chance_of = |inches| chances.iter().find(|miss| miss.0 == inches).map_or(0.0, |miss| miss.1);
    let miss: Map<_, _> =
        (-6..=6).map(|inches: i32| (inches.to_string(), Value::from(chance_of(inches)))).collect();
    let rows = chances.iter().map(|&(miss, chance)| (working::miss(miss), chance)).collect();
    Answer::listing("Where the stone falls".to_owned(), rows, json!({ "miss": miss }))
}
