use clap::Subcommand;

use super::prelude::*;
use crate::battle::BattleEvent;
use crate::calculator::melee::{self, Melee, ROLES};
use crate::calculator::missile::Missile;
use crate::rules::Dice;
use crate::rules::round_odds::RoundEnd;
use crate::scenario::{UnitId, title_of_one};
use crate::scene::working::{self, Line, count, list};

#[derive(Subcommand)]
pub enum Roll {
    /// One round of melee, and its post-melee morale
    Melee(WithDice<Melee>),
    /// One volley
    Missile(WithDice<Missile>),
    /// The rides of one joust
    Joust(super::roll_joust::Rides),
}

#[derive(Args)]
#[group(skip)]
pub struct WithDice<T: Args> {
    #[command(flatten)]
    attack: T,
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
}

impl Throw {
    fn dice(&self) -> Dice {
        self.dice
            .as_deref()
            .map_or_else(|| Dice::seeded(self.seed.unwrap_or_else(rand::random)), Dice::scripted)
    }

    /// Fails unless `--dice`, if given, has between `rolled` and `rolled + spare` dice.
    fn check_count(&self, rolled: u64, spare: u64, needed: &str) -> Result<()> {
        let given = self.dice.as_ref().map_or(rolled, |faces| faces.len() as u64);
        ensure!((rolled..=rolled + spare).contains(&given), "--dice gives {given}, but this takes {needed}");
        Ok(())
    }
}

fn section(title: &str, lines: Vec<Line>) -> String {
    format!("{title}\n  {}\n", list(lines, "\n  "))
}

impl Roll {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Melee(melee) => melee.run(),
            Self::Missile(missile) => missile.run(),
            Self::Joust(rides) => rides.run(),
        }
    }
}

impl WithDice<Missile> {
    fn run(self) -> Result<Report> {
        let mut dice = self.throw.dice();
        let roll = self.attack.volley()?.roll(&mut dice);
        let needed = format!("{}, one for each firing group", count(roll.dice.len() as u32, "die", "dice"));
        self.throw.check_count(dice.rolled(), 0, &needed)?;
        let (title, working) = (&self.attack.shooters.troop.title, working::volley_roll(&roll));
        let text = format!("{}Kills: {}", section(title, working), roll.kills());
        Ok(Report { text, json: json!({ "kills": roll.kills(), "dice": roll.dice }) })
    }
}

impl WithDice<Melee> {
    fn run(self) -> Result<Report> {
        let (bodies, (trial, attack)) = (self.attack.bodies(), self.attack.trial()?);
        let (before, checks) = self.attack.before(&attack);
        let fought = trial.fight(attack, self.throw.dice());
        let (mut rolls, mut test) = ([None; 2], None);
        for event in &fought.events {
            match event {
                BattleEvent::Round { blows, .. } => {
                    rolls = [0, 1]
                        .map(|id| blows.iter().find(|blow| blow.unit == UnitId(id)).map(|blow| &blow.roll))
                }
                BattleEvent::PostMelee { test: morale, .. } => test = Some(morale),
                _ => {}
            }
        }
        let (lost, dice) = (fought.lost, rolls.map(|roll| roll.map_or(&[][..], |roll| &roll.dice)));
        let needed = format!(
            "{} for the attacker, {} for the defender, and a morale die if losses differ",
            dice[0].len(),
            dice[1].len()
        );
        let spare = test.is_none_or(|test| test.die.is_none());
        self.throw.check_count(fought.dice_rolled, spare.into(), &needed)?;

        let by_morale =
            RoundEnd::by_morale(test.and_then(|test| test.result), bodies.map(|body| body.troop.is_lone()));
        let destroyed = [0, 1].map(|side| lost[side] == bodies[side].figures);
        let (outcome, sentence) = melee::outcome(RoundEnd::by_losses(destroyed).unwrap_or(by_morale));
        let blows = [0, 1].map(|side| {
            let (body, kills) = (bodies[side], lost[1 - side]);
            let title = match body.troop.has_ranks() && body.figures > 1 {
                true => format!("The {}'s {} {} kill {kills}", ROLES[side], body.figures, body.troop.title),
                false => format!("The {}'s {} kills {kills}", ROLES[side], title_of_one(&body.troop)),
            };
            section(&title, rolls[side].map_or(vec![Line::note("no blow")], working::pool_roll))
        });
        let morale = test.map(|test| section("Post-melee morale", working::post_melee(test, ROLES)));
        let [attacker, defender] = [0, 1].map(|side| {
            json!({ "kills": lost[1 - side], "morale": test.map(|test| test.totals[side]), "dice": dice[side] })
        });
        Ok(Report {
            text: before + &blows.concat() + &morale.unwrap_or_default() + &sentence + ".",
            json: json!({ "attacker": attacker, "defender": defender, "outcome": outcome, "checks": checks }),
        })
    }
}
