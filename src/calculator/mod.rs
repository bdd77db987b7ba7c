//! Exact odds, asked for in the words of the command line. The `odds` command and the rules lab both use it.

mod armor;
mod duel;
mod fantasy;
pub mod matchup;
mod morale;
mod words;

use anyhow::{Result, ensure};
use clap::{FromArgMatches, Subcommand};
use serde_json::{Map, Value, json};

use crate::rules::round_odds::{self, Party, RoundEnd};
use crate::rules::{Rulebook, mean, scatter};
use crate::scene::working::{self, count, on_die, percent};
use matchup::ROLES;
pub use words::RuleArgs;

/// Every pair of losses is weighed, so the work grows as the square of this.
const MOST_IN_MELEE: u32 = 1000;

/// For people, for scripts, and for the eye.
pub struct Answer {
    pub text: String,
    pub json: Value,
    pub chart: Chart,
}

pub enum Chart {
    Chances(Vec<(String, f64)>),
    /// Each line has a value for each place `along` the foot.
    Lines {
        along: Vec<String>,
        lines: Vec<(&'static str, Vec<f64>)>,
    },
}

#[derive(Subcommand)]
pub enum Odds {
    /// One round in which every figure named fights, and its post-melee morale
    Melee {
        #[command(flatten)]
        melee: matchup::Melee,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// One volley
    Missile {
        #[command(flatten)]
        missile: matchup::Missile,
        #[command(flatten)]
        rules: RuleArgs,
    },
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
    /// As they would follow `sandtable odds`.
    pub fn from_words(words: &[String]) -> Result<Self> {
        let command = Self::augment_subcommands(clap::Command::new("odds").no_binary_name(true));
        Ok(Self::from_arg_matches(&command.try_get_matches_from(words)?)?)
    }

    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Melee { melee, rules } => of_melee(&melee, &rules),
            Self::Missile { missile, rules } => rules.options().and_then(|_| of_missile(&missile)),
            Self::Scatter(rules) => Ok(of_scatter(rules.options()?.scatter)),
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

fn of_melee(melee: &matchup::Melee, rules: &RuleArgs) -> Result<Answer> {
    let (options, bodies) = (rules.for_a_mass_melee()?, melee.bodies());
    ensure!(
        bodies.iter().all(|body| body.figures <= MOST_IN_MELEE),
        "exact odds are for up to {MOST_IN_MELEE} figures a side"
    );
    let pools = melee.pools(&options)?;
    let losses = [0, 1].map(|side| {
        round_odds::losses(&bodies[side].troop, (bodies[side].figures, 0), Some(&pools[1 - side]))
    });
    let parties = [0, 1].map(|side| {
        let body = bodies[side];
        Party::new(&body.troop, body.figures, &losses[side], |lost| body.standing(lost, &options))
    });
    let ends = round_odds::ends(&Rulebook::stock().tables, &options, &parties, 0.0);

    let mut text = String::new();
    let [attacker, defender] = [0, 1].map(|side| {
        let (pool, kills) = (&pools[side], mean(&losses[1 - side]));
        text += &format!(
            "The {}s roll {}, kill on {}, and average {kills:.1}\n  {}\n",
            ROLES[side],
            count(pool.dice, "die", "dice"),
            on_die(pool.kills_on()),
            working::pool(pool)
        );
        json!({ "dice": pool.dice, "kills_on": pool.kills_on(), "mean_kills": kills })
    });
    text.extend(ends.iter().map(|&(end, chance)| row(&matchup::outcome(end).1, chance)));
    let chance_of = |wanted| ends.iter().find(|end| end.0 == wanted).map_or(0.0, |end| end.1);
    let outcomes: Map<_, _> =
        RoundEnd::all().map(|end| (matchup::outcome(end).0, Value::from(chance_of(end)))).collect();
    let chart = Chart::Chances(ends.iter().map(|&(end, chance)| (matchup::outcome(end).1, chance)).collect());
    Ok(Answer {
        text,
        chart,
        json: json!({ "attacker": attacker, "defender": defender, "outcomes": outcomes }),
    })
}

fn of_missile(missile: &matchup::Missile) -> Result<Answer> {
    let volley = missile.volley()?;
    let chances = volley.chances();
    let possible = || (0..).zip(&chances).filter(|kills| *kills.1 > 0.0);
    let mut text = format!(
        "{}: {}, average {:.1}",
        missile.shooters.troop.title,
        working::volley(&volley),
        mean(&chances)
    );
    text.extend(possible().map(|(kills, &chance)| row(&count(kills, "kill", "kills"), chance)));
    let kills: Map<_, _> =
        possible().map(|(kills, &chance)| (kills.to_string(), Value::from(chance))).collect();
    let chart =
        Chart::Chances(possible().map(|(kills, &chance)| (count(kills, "kill", "kills"), chance)).collect());
    Ok(Answer { text, chart, json: json!({ "mean_kills": mean(&chances), "kills": kills }) })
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
