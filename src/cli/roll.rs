use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use super::{Report, RuleArgs};
use crate::rules::melee::{self, Aspect, Fighter, Pool};
use crate::rules::missile::Volley;
use crate::rules::morale::{PostMelee, Standing};
use crate::rules::{Armor, Dice, Inches, Options, Rulebook, Troop, names};
use crate::scene::working::{self, Line, count, list};

const MOST_FIGURES: u32 = 10_000;

#[derive(Subcommand)]
pub enum Roll {
    /// One round in which every figure named fights, and its post-melee morale
    Melee(Melee),
    /// One volley
    Missile(Missile),
}

#[derive(Args)]
pub struct Melee {
    /// Such as heavy-horse:10
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    attacker: Body,
    /// Such as heavy-foot:20
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    defender: Body,
    /// The attacker has charged
    #[arg(long)]
    charge: bool,
    /// The side struck: front, left, right or rear
    #[arg(long, value_name = "SIDE", default_value = "front", value_parser = super::aspect)]
    from: Aspect,
    #[command(flatten)]
    throw: Throw,
}

#[derive(Args)]
pub struct Missile {
    /// Such as archers:7
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    shooters: Body,
    /// The target's armor: unarmored, half or full
    #[arg(long, value_name = "ARMOR", value_parser = armor)]
    target: Armor,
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

#[derive(Clone)]
struct Body {
    troop: Arc<Troop>,
    figures: u32,
}

fn body(text: &str) -> Result<Body> {
    let (name, figures) =
        text.rsplit_once(':').context("write it as TROOPS:NUMBER, such as heavy-foot:20")?;
    let troop = Rulebook::stock().troop(name)?.clone();
    let most = troop.engine().map_or(if troop.is_lone() { 1 } else { MOST_FIGURES }, |engine| engine.crew);
    let figures = figures.trim().parse().ok().filter(|figures| (1..=most).contains(figures));
    Ok(Body {
        troop,
        figures: figures.with_context(|| format!("the number of figures must be from 1 to {most}"))?,
    })
}

fn armor(text: &str) -> Result<Armor> {
    Ok(names::find("armor", text, Armor::NAMES)?)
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
        let Body { troop, figures } = &self.shooters;
        let missile = troop
            .missile()
            .with_context(|| format!("{} have no bows, crossbows or thrown weapons", troop.title))?;
        let mut dice = self.throw.dice();
        let roll =
            Volley::new(&Rulebook::stock().tables, *figures, missile.kind, self.target).roll(&mut dice);
        self.throw.check_count(
            &dice,
            0,
            &format!("{}, one for each firing group", count(roll.dice.len() as u32, "die", "dice")),
        )?;
        let text = format!(
            "{}\n  {}\nKills: {}",
            troop.title,
            list(working::volley_roll(&roll), "\n  "),
            roll.kills()
        );
        Ok(Report { text, json: json!({ "kills": roll.kills(), "dice": roll.dice }) })
    }
}

impl Melee {
    fn fighters(&self, options: &Options) -> Result<[Fighter<'_>; 2]> {
        let (attacker, defender) = (&self.attacker.troop, &self.defender.troop);
        ensure!(
            !attacker.is_commander() && !defender.is_commander(),
            "a commander does not fight: he is taken by any enemy who touches him"
        );
        ensure!(
            !(attacker.is_lone() && defender.is_lone()),
            "two wizards fight on the Fantasy Combat Table, not the melee table"
        );
        ensure!(!self.charge || attacker.pace.charge > Inches::ZERO, "a {} does not charge", attacker.title);
        let defender = Fighter { engaged_on: self.from, ..Fighter::fresh(defender) };
        if self.charge && defender.bars_charge_by(attacker, options) {
            bail!("horse cannot charge the front of formed pikes");
        }
        Ok([Fighter { charging: self.charge, ..Fighter::fresh(attacker) }, defender])
    }

    fn run(self) -> Result<Report> {
        const ROLES: [&str; 2] = ["attacker", "defender"];
        let (rulebook, options) = (Rulebook::stock(), self.throw.rules.options()?);
        let (bodies, fighters) = ([&self.attacker, &self.defender], self.fighters(&options)?);
        let mut dice = self.throw.dice();
        let pool = |side: usize| {
            Pool::new(&rulebook.tables, &options, bodies[side].figures, &fighters[side], &fighters[1 - side])
        };
        let rolls = [0, 1].map(|side| pool(side).roll(&mut dice));
        let lost = [0, 1]
            .map(|side| melee::losses(&bodies[side].troop, bodies[side].figures, rolls[1 - side].kills()));
        let destroyed = [0, 1].map(|side| lost[side] == bodies[side].figures);
        let sides = [0, 1].map(|side| {
            let mut standing = Standing::default();
            standing.add_unit(bodies[side].figures, lost[side], bodies[side].troop.rating(&options));
            standing
        });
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

        let gives_way =
            test.as_ref().and_then(|test| test.result).filter(|&(side, _)| !bodies[side].troop.is_lone());
        let (outcome, sentence) = match (destroyed, gives_way) {
            ([true, true], _) => ("both-destroyed".to_owned(), "Both are destroyed.".to_owned()),
            ([true, _] | [_, true], _) => {
                let role = ROLES[usize::from(destroyed[1])];
                (format!("{role}-destroyed"), format!("The {role}s are destroyed."))
            }
            (_, Some((side, verdict))) => (
                format!("{}-{}", ROLES[side], verdict.name()),
                format!("The {}s {}.", ROLES[side], working::verdict(verdict)),
            ),
            _ => ("fights-on".to_owned(), "The melee goes on.".to_owned()),
        };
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
        let text = blows.concat() + &morale.unwrap_or_default() + &sentence;
        Ok(Report { text, json: json!({ "attacker": attacker, "defender": defender, "outcome": outcome }) })
    }
}
