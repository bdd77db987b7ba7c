use anyhow::{Result, ensure};
use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use super::{Report, RuleArgs};
use crate::calculator::matchup::{self, ROLES};
use crate::rules::fantasy::harm;
use crate::rules::morale::PostMelee;
use crate::rules::round_odds::RoundEnd;
use crate::rules::{Dice, Rulebook, melee};
use crate::scene::working::{self, Line, count, list};

#[derive(Subcommand)]
pub enum Roll {
    /// One round in which every figure named fights, and its post-melee morale
    Melee(Melee),
    /// One volley
    Missile(Missile),
}

#[derive(Args)]
#[group(skip)]
pub struct Melee {
    #[command(flatten)]
    melee: matchup::Melee,
    #[command(flatten)]
    throw: Throw,
}

#[derive(Args)]
#[group(skip)]
pub struct Missile {
    #[command(flatten)]
    missile: matchup::Missile,
    #[command(flatten)]
    throw: Throw,
}

#[derive(Args)]
struct Throw {
    /// The dice as they fell: the attacker's, the defender's, then the morale die
    #[arg(long, value_name = "3,5,4", value_delimiter = ',', value_parser = value_parser!(u8).range(1..=6))]
    dice: Option<Vec<u8>>,
    /// Seed for the dice [default: a new one]
    #[arg(long, conflicts_with = "dice")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Throw {
    fn dice(&self) -> Dice {
        self.dice
            .as_deref()
            .map_or_else(|| Dice::seeded(self.seed.unwrap_or_else(rand::random)), Dice::scripted)
    }

    /// Dice that were given must be enough, with no more than `spare` over.
    fn check_count(&self, dice: &Dice, spare: u64, needed: &str) -> Result<()> {
        let given = self.dice.as_ref().map_or(dice.rolled(), |faces| faces.len() as u64);
        ensure!(
            (dice.rolled()..=dice.rolled() + spare).contains(&given),
            "--dice gives {given}, but this takes {needed}"
        );
        Ok(())
    }
}

impl Roll {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Melee(melee) => melee.run(),
            Self::Missile(missile) => missile.run(),
        }
    }
}

impl Missile {
    fn run(self) -> Result<Report> {
        self.throw.rules.options()?;
        let mut dice = self.throw.dice();
        let roll = self.missile.volley()?.roll(&mut dice);
        self.throw.check_count(
            &dice,
            0,
            &format!("{}, one for each firing group", count(roll.dice.len() as u32, "die", "dice")),
        )?;
        let text = format!(
            "{}\n  {}\nKills: {}",
            self.missile.shooters.troop.title,
            list(working::volley_roll(&roll), "\n  "),
            roll.kills()
        );
        Ok(Report { text, json: json!({ "kills": roll.kills(), "dice": roll.dice }) })
    }
}

impl Melee {
    fn run(self) -> Result<Report> {
        let (rulebook, options) = (Rulebook::stock(), self.throw.rules.for_a_mass_melee()?);
        let (bodies, mut dice) = (self.melee.bodies(), self.throw.dice());
        let rolls = self.melee.pools(&options)?.map(|pool| pool.roll(&mut dice));
        let lost = [0, 1].map(|side| {
            harm::of_hits(&bodies[side].troop, bodies[side].figures, 0, melee::hits([&rolls[1 - side]])).0
        });
        let destroyed = [0, 1].map(|side| lost[side] == bodies[side].figures);
        let sides = [0, 1].map(|side| bodies[side].standing(lost[side], &options));
        let test =
            (destroyed == [false; 2]).then(|| PostMelee::roll(&rulebook.tables, &options, sides, &mut dice));
        let needed = format!(
            "{} for the attacker, {} for the defender, and a morale die if losses differ",
            rolls[0].dice.len(),
            rolls[1].dice.len()
        );
        self.throw.check_count(
            &dice,
            u64::from(test.as_ref().is_none_or(|test| test.die.is_none())),
            &needed,
        )?;

        let by_morale = RoundEnd::by_morale(
            test.as_ref().and_then(|test| test.result),
            bodies.map(|body| body.troop.is_lone()),
        );
        let (outcome, sentence) = matchup::outcome(RoundEnd::by_losses(destroyed).unwrap_or(by_morale));
        let section = |title: String, lines: Vec<Line>| format!("{title}\n  {}\n", list(lines, "\n  "));
        let blows = [0, 1].map(|side| {
            let title = format!(
                "The {}'s {} {} kill {}",
                ROLES[side],
                bodies[side].figures,
                bodies[side].troop.title,
                lost[1 - side]
            );
            section(title, working::pool_roll(&rolls[side]))
        });
        let morale = test
            .as_ref()
            .map(|test| section("Post-melee morale".to_owned(), working::post_melee(test, ROLES)));
        let [attacker, defender] = [0, 1].map(|side| {
            json!({ "kills": lost[1 - side], "morale": test.as_ref().map(|test| test.totals[side]), "dice": rolls[side].dice })
        });
        let text = blows.concat() + &morale.unwrap_or_default() + &sentence + ".";
        Ok(Report { text, json: json!({ "attacker": attacker, "defender": defender, "outcome": outcome }) })
    }
}
