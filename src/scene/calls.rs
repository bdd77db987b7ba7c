//! The prompts that tell players with real dice what to roll.

use super::narration::fantasy::line_title;
use super::narration::{name, occasion_title, threat_title, variants};
use super::working::{self, on_die};
use super::{blow_working, modules};
use crate::battle::{BattleEvent, BlastKind, WoundEvent};
use crate::record::PendingRoll;
use crate::rules::checks::{Check, CheckRoll};
use crate::rules::variants::armor::TO_HIT;
use crate::scenario::{Scenario, Side, UnitId};

/// A request for one roll. It does not include the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// `None` where each side throws a die.
    pub side: Option<Side>,
    pub title: String,
    pub what: String,
    pub dice: usize,
    pub sides: u8,
    /// The units that the roll is for.
    pub units: Vec<UnitId>,
}

/// Builds the dice requests for one battle.
pub struct RollPrompter<'a>(pub &'a Scenario);

impl RollPrompter<'_> {
    pub fn named(&self, unit: UnitId) -> String {
        name(self.0, unit)
    }

    /// A roll of d6s that belongs to no unit.
    pub fn open(&self, title: &str, dice: usize, what: String) -> Call {
        Call { side: None, title: title.to_owned(), what, dice, sides: 6, units: Vec::new() }
    }

    /// A roll of d6s for a unit. `what` is appended to the unit's name.
    pub fn by(&self, unit: UnitId, title: &str, dice: usize, what: String) -> Call {
        Call {
            side: Some(self.0.unit(unit).side),
            units: vec![unit],
            ..self.open(title, dice, self.named(unit) + &what)
        }
    }

    /// One die of any kind for a unit.
    pub fn one(&self, unit: UnitId, title: &str, sides: u8, what: String) -> Call {
        Call { sides, ..self.by(unit, title, 1, what) }
    }

    pub fn check(&self, unit: UnitId, title: &str, check: &Check) -> Call {
        self.by(unit, title, 2, format!(": {}", working::needs(check)))
    }

    /// One die for each side, requested `times` times because ties are rerolled.
    pub fn each(&self, title: &str, what: &str, times: usize) -> Vec<Call> {
        let again = |throw| if throw > 0 { "A tie. Again: " } else { "" };
        (0..times).map(|throw| self.open(title, 2, format!("{}{what}", again(throw)))).collect()
    }
}

/// The rolls that an event used, in order.
pub fn of_event(scenario: &Scenario, event: &BattleEvent) -> Vec<Call> {
    use BattleEvent as E;
    let prompter = &RollPrompter(scenario);
    let saves = |saves: &[(UnitId, CheckRoll)]| {
        saves
            .iter()
            .map(|(unit, roll)| {
                prompter.by(*unit, "Saving throw", 2, format!(": {}", working::needs(&roll.check)))
            })
            .collect::<Vec<_>>()
    };
    match *event {
        E::Initiative { ref rolls } => prompter.each("Initiative", "Red's die, then Blue's", rolls.len()),
        E::Locked { ref roll_off, .. } => {
            prompter.each("Who attacks?", "The first mover's die, then the other's", roll_off.len())
        }
        E::OpposedRoll { unit, .. } => {
            vec![prompter.by(
                unit,
                "Shooting after over half a move",
                2,
                ": their die, then the enemy's".to_owned(),
            )]
        }
        E::Volley { unit, target, occasion, ref roll, .. } => {
            let what = format!(
                " at {}: {}. A die for each firing group",
                prompter.named(target),
                working::volley(&roll.volley)
            );
            vec![prompter.by(unit, occasion_title(occasion), roll.dice.len(), what)]
        }
        E::Shot { unit, target, occasion, ref roll } => {
            vec![prompter.by(
                unit,
                occasion_title(occasion),
                2,
                format!(" at {}: {}", prompter.named(target), blow_working::shot(&roll.shot)),
            )]
        }
        E::Blast(ref blast) => {
            let scatter = blast.scatter.map(|_| {
                prompter.by(blast.unit, "Scatter", 2, ": the over die, then the under die".to_owned())
            });
            let what = if blast.kind == BlastKind::Ball {
                ": 3 or 4 is straight"
            } else {
                ": the way that the cloud drifts"
            };
            let die = blast.die.map(|_| prompter.by(blast.unit, "Variation", 1, what.to_owned()));
            scatter.into_iter().chain(die).chain(saves(&blast.saves)).collect()
        }
        E::Round { ref blows, .. } => blows
            .iter()
            .map(|blow| {
                let what =
                    format!(" at {}: {}", prompter.named(blow.enemy), working::kills_on(&blow.roll.pool));
                prompter.by(blow.unit, "Melee", blow.roll.dice.len(), what)
            })
            .collect(),
        E::Blow { unit, enemy, ref roll, .. } => {
            vec![prompter.by(
                unit,
                "A blow",
                2,
                format!(" at {}: {}", prompter.named(enemy), blow_working::blow(&roll.blow)),
            )]
        }
        E::PostMelee { ref units, ref test } => {
            let fewer = units[usize::from(test.sides[1].lost < test.sides[0].lost)].first();
            let what = ": lost fewer, so a die multiplies the difference";
            fewer
                .map(|&unit| prompter.by(unit, "Post-melee morale", test.die.iter().len(), what.to_owned()))
                .into_iter()
                .collect()
        }
        E::Duel { unit, ref roll, line, .. } => {
            vec![prompter.by(unit, line_title(line), 2, format!(": {}", working::strike(line, &roll.check)))]
        }
        E::Bane { saves: ref rolls, .. } => saves(rolls),
        E::ChargeCheck { unit, ref roll, threat, .. } => {
            vec![prompter.check(unit, threat_title(threat), &roll.check)]
        }
        E::CasualtyCheck { unit, ref roll, .. } => vec![prompter.check(unit, "Morale check", &roll.check)],
        E::BandCheck { ref men, ref roll, .. } => {
            men.iter().take(1).map(|&man| prompter.check(man, "Morale check", &roll.check)).collect()
        }
        E::RallyRoll { unit, needs, die: Some(_), .. } => {
            vec![prompter.by(unit, "Rally", 1, format!(": {} rallies", on_die(needs.into())))]
        }
        E::RallyUnderAttack { unit, .. } => {
            vec![prompter.by(unit, "Attacked in flight", 1, ": 1 or 2 rallies".to_owned())]
        }
        E::Battered(it) => {
            vec![prompter.by(it.unit, "The barred door", 1, format!(": {}", super::doors::needs(it.tool)))]
        }
        E::Thrown { unit, .. } => {
            vec![prompter.by(unit, "Thrown", 1, ": 1 or 2 escapes a stunning".to_owned())]
        }
        E::Wounds(WoundEvent::Attacked { unit, enemy, ref roll, .. }) => {
            let what = format!(" at {}: {}", prompter.named(enemy), variants::wounds::attack(&roll.attack));
            let damage =
                roll.die.map(|_| prompter.one(unit, "Damage", roll.attack.damage.sides(), what.clone()));
            [prompter.one(unit, "To hit", TO_HIT, what)].into_iter().chain(damage).collect()
        }
        E::Module(ref event) => modules::words(event).calls(prompter),
        _ => Vec::new(),
    }
}

/// The first roll that the players have not yet made.
pub fn next(scenario: &Scenario, trial: &PendingRoll) -> Option<Call> {
    let mut thrown = 0;
    trial.events.iter().flat_map(|event| of_event(scenario, event)).find_map(|call| {
        thrown += call.dice;
        (thrown > trial.given).then(|| Call { dice: call.dice.min(thrown - trial.given), ..call })
    })
}
