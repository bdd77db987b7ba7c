//! `odds melee` and `roll melee`: one round of melee and its morale, using the same code as a real battle.

use std::sync::Arc;

use super::body::{Body, body};
use super::prelude::*;
use crate::battle::core::melee::fighters;
use crate::battle::trial::{Attack, TrialBattle};
use crate::rules::ability::Touch;
use crate::rules::fantasy::Way;
use crate::rules::round_odds::RoundEnd;
use crate::rules::{Ability, mean};
use crate::scene::working::{average, on_die};

pub const ROLES: [&str; 2] = ["attacker", "defender"];
/// The most figures per side. Every pair of losses is evaluated, so the work grows quadratically.
const MOST_FOR_ODDS: u32 = 1000;

#[derive(Args)]
pub struct Melee {
    /// Such as heavy-horse:10
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    attacker: Body,
    /// Such as heavy-foot:20
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    defender: Body,
    /// The attacker's width in figures. If either width is given, only those in contact fight
    #[arg(long, value_name = "N")]
    attacker_files: Option<u32>,
    /// The defender's width in figures
    #[arg(long, value_name = "N")]
    defender_files: Option<u32>,
    /// The attacker has charged
    #[arg(long)]
    charge: bool,
    /// The side struck: front, left, right or rear
    #[arg(long, value_name = "SIDE", default_value = "front", value_parser = super::args::aspect)]
    from: Aspect,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Melee {
    pub fn bodies(&self) -> [&Body; 2] {
        [&self.attacker, &self.defender]
    }

    fn files(&self) -> [Option<u32>; 2] {
        [self.attacker_files, self.defender_files]
    }

    /// With no widths, every figure named fights.
    fn implied_rules(&self) -> &'static [(&'static str, &'static str)] {
        if self.files() == [None; 2] { &[("ranks", "whole-unit")] } else { &[] }
    }

    /// Sets up the trial battle and its attack. Fails if a side has more than `most` figures.
    fn stage(&self, options: &Options, most: u32) -> Result<(TrialBattle, Attack)> {
        ensure!(
            options.has_chainmail_morale() && !options.has_hit_points(),
            "this is Chainmail's own round and morale: for the others try `odds morale` or `odds armor`"
        );
        for ((body, files), role) in self.bodies().into_iter().zip(self.files()).zip(ROLES) {
            ensure!(
                !body.troop.is_commander(),
                "a commander does not fight: he is taken by any enemy who touches him"
            );
            let Some(files) = files else { continue };
            let Body { troop, figures } = body;
            ensure!(troop.has_ranks(), "--{role}-files is for troops in ranks, not a {}", troop.title);
            ensure!(
                (1..=*figures).contains(&files),
                "--{role}-files must be from 1 to the {figures} figures of the {role}, not {files}"
            );
        }
        let units = [0, 1].map(|side| {
            let body = self.bodies()[side];
            Body { figures: body.figures.min(most), ..body.clone() }
                .unit(self.files()[side].map(|files| files.min(most)))
        });
        let mut scenario = table::scenario_of_units(options, units, self.from)?;
        // Touch abilities that act before the dice are left out, like the morale checks. `before` reports them.
        for spec in scenario.units.iter_mut().filter(|spec| comes_first(spec.troop.touch())) {
            let troop = Arc::make_mut(&mut Arc::make_mut(spec).troop);
            troop.abilities.retain(|ability| !matches!(ability, Ability::Touch(_)));
        }
        let trial = TrialBattle::new(scenario);
        let [red, blue] = trial.units();
        let rolls_dice = |by, at| fighters::way(trial.view(), by, at) == Way::Dice;
        ensure!(
            rolls_dice(red, blue) && rolls_dice(blue, red),
            "these two fight on the Fantasy Combat Table, not the melee table: try `odds fantasy`"
        );
        let verb = if self.charge { "charge" } else { "attack" };
        let attack = trial
            .attack(self.charge)
            .map_err(|why| anyhow!("the attackers cannot {verb}. {why}"))?
            .with_context(|| format!("a {} cannot march into contact", self.attacker.troop.title))?;
        Ok((trial, attack))
    }

    /// Sets up the attack for `roll`. The odds are computed first, to refuse any `--rule` that has no effect.
    pub fn trial(&self) -> Result<(TrialBattle, Attack)> {
        let (options, _) = self.rules.answer(self.implied_rules(), |options| self.odds(options))?;
        self.stage(&options, u32::MAX)
    }

    /// The checks and touch effects that precede the round and are not in its odds: as text, and the checks as JSON.
    pub fn before(&self, attack: &Attack) -> (String, Value) {
        let checks = attack.checks.iter().map(|(side, what, check)| {
            let (needs, chance) = (working::needs(check), percent(check.chance()));
            let role = ROLES[*side];
            format!("First the {role}s must roll {needs} to {what}: {chance}. What follows is if they do.\n")
        });
        let touches = self.bodies().into_iter().filter(|body| comes_first(body.troop.touch())).map(|body| {
            let title = &body.troop.title;
            format!("First the {title}'s touch acts on those in contact. What follows leaves that out.\n")
        });
        let json = attack.checks.iter().map(|(side, what, check)| {
            json!({ "side": ROLES[*side], "to": what, "needs": check.natural(), "passes": check.chance() })
        });
        (checks.chain(touches).collect(), json.collect())
    }

    pub(super) fn run(self) -> Result<Answer> {
        ensure!(
            self.bodies().iter().all(|body| body.figures <= MOST_FOR_ODDS),
            "exact odds are for up to {MOST_FOR_ODDS} figures a side"
        );
        Ok(self.rules.answer(self.implied_rules(), |options| self.odds(options))?.1)
    }

    fn odds(&self, options: &Options) -> Result<Answer> {
        let (trial, attack) = self.stage(options, MOST_FOR_ODDS)?;
        let (mut text, checks) = self.before(&attack);
        let ends = attack.forecast.ends(trial.view());
        let [attacker, defender] = [0, 1].map(|side| {
            let (pool, kills) =
                (attack.forecast.pools[side].as_ref(), mean(&attack.forecast.losses(1 - side)));
            let blows = match pool.filter(|pool| pool.dice > 0) {
                None => "roll no dice".to_owned(),
                Some(pool) if kills == 0.0 => {
                    format!("roll {}, and cannot kill", count(pool.dice, "die", "dice"))
                }
                Some(pool) => format!(
                    "roll {}, {} on {}, and average {}",
                    count(pool.dice, "die", "dice"),
                    if self.bodies()[1 - side].troop.fantastic().is_some() { "hit" } else { "kill" },
                    on_die(pool.kills_on()),
                    average(kills)
                ),
            };
            text += &format!("The {}s {blows}\n", ROLES[side]);
            text.extend(pool.map(|pool| format!("  {}\n", working::pool(pool))));
            let (dice, kills_on) = (pool.map_or(0, |pool| pool.dice), pool.map(|pool| pool.kills_on()));
            json!({ "dice": dice, "kills_on": kills_on, "mean_kills": kills })
        });
        let chance_of = |wanted| ends.iter().filter(|end| end.0 == wanted).fold(0.0, |sum, end| sum + end.1);
        let outcomes: Map<_, _> =
            RoundEnd::all().map(|end| (outcome(end).0, Value::from(chance_of(end)))).collect();
        let json =
            json!({ "attacker": attacker, "defender": defender, "outcomes": outcomes, "checks": checks });
        Ok(Answer::listing(text, ends.iter().map(|&(end, chance)| (outcome(end).1, chance)).collect(), json))
    }
}

/// Whether a touch acts before the dice of a round.
fn comes_first(touch: Option<Touch>) -> bool {
    touch.is_some_and(|touch| touch != Touch::Numbs)
}

/// How the round ended, as a JSON key and as a sentence.
pub fn outcome(end: RoundEnd) -> (String, String) {
    match end {
        RoundEnd::FightsOn => ("fights-on".to_owned(), "The melee goes on".to_owned()),
        RoundEnd::BothDestroyed => ("both-destroyed".to_owned(), "Both are destroyed".to_owned()),
        RoundEnd::Destroyed(side) => {
            (format!("{}-destroyed", ROLES[side]), format!("The {}s are destroyed", ROLES[side]))
        }
        RoundEnd::GivesWay(side, verdict) => (
            format!("{}-{}", ROLES[side], verdict.name()),
            format!("The {}s {}", ROLES[side], working::verdict(verdict)),
        ),
    }
}
