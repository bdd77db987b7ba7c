//! The prompts that tell players with real dice what to roll.

use super::narration::fantasy::line_title;
use super::narration::{threat_title, variants};
use super::prelude::*;
use super::{blow_working, modules};
use crate::battle::Blast;
use crate::record::PendingRoll;
use crate::rules::variants::armor::TO_HIT;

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
    /// A roll of d6s that belongs to no unit.
    pub fn open(&self, title: &str, dice: usize, what: String) -> Call {
        Call { side: None, title: title.to_owned(), what, dice, sides: 6, units: Vec::new() }
    }

    /// A roll of d6s for a unit. `what` is appended to the unit's name.
    pub fn by(&self, unit: UnitId, title: &str, dice: usize, what: &str) -> Call {
        let call = self.open(title, dice, name(self.0, unit) + what);
        Call { side: Some(self.0.unit(unit).side), units: vec![unit], ..call }
    }

    /// One die of any kind for a unit.
    pub fn one(&self, unit: UnitId, title: &str, sides: u8, what: &str) -> Call {
        Call { sides, ..self.by(unit, title, 1, what) }
    }

    pub fn check(&self, unit: UnitId, title: &str, check: &Check) -> Call {
        self.by(unit, title, 2, &format!(": {}", working::needs(check)))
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
    let save = |(unit, roll): &(UnitId, CheckRoll)| prompter.check(*unit, "Saving throw", &roll.check);
    let at = |target, working: String| format!(" at {}: {working}", name(scenario, target));
    match *event {
        E::Initiative { ref rolls } => prompter.each("Initiative", "Red's die, then Blue's", rolls.len()),
        E::Locked { ref roll_off, .. } => {
            prompter.each("Who attacks?", "The first mover's die, then the other's", roll_off.len())
        }
        E::OpposedRoll { unit, .. } => {
            vec![prompter.by(unit, "Shooting after over half a move", 2, ": their die, then the enemy's")]
        }
        E::Volley { unit, target, occasion, ref roll, .. } => {
            let what = at(target, working::volley(&roll.volley)) + ". A die for each firing group";
            vec![prompter.by(unit, occasion_title(occasion), roll.dice.len(), &what)]
        }
        E::Shot { unit, target, occasion, ref roll } => {
            vec![prompter.by(unit, occasion_title(occasion), 2, &at(target, blow_working::shot(&roll.shot)))]
        }
        E::Blast(Blast { unit, kind, scatter, die, ref saves, .. }) => {
            let scatter =
                scatter.map(|_| prompter.by(unit, "Scatter", 2, ": the over die, then the under die"));
            let what = match kind {
                BlastKind::Ball => ": 3 or 4 is straight",
                _ => ": the way that the cloud drifts",
            };
            let die = die.map(|_| prompter.by(unit, "Variation", 1, what));
            scatter.into_iter().chain(die).chain(saves.iter().map(save)).collect()
        }
        E::Round { ref blows, .. } => {
            let calls = blows.iter().map(|blow| {
                let what = at(blow.enemy, working::kills_on(&blow.roll.pool));
                prompter.by(blow.unit, "Melee", blow.roll.dice.len(), &what)
            });
            calls.collect()
        }
        E::Blow { unit, enemy, ref roll, .. } => {
            vec![prompter.by(unit, "A blow", 2, &at(enemy, blow_working::blow(&roll.blow)))]
        }
        E::PostMelee { ref units, ref test } => {
            let fewer = units[usize::from(test.sides[1].lost < test.sides[0].lost)].first();
            let what = ": lost fewer, so a die multiplies the difference";
            Vec::from_iter(
                fewer.map(|&unit| prompter.by(unit, "Post-melee morale", test.die.iter().len(), what)),
            )
        }
        E::Duel { unit, ref roll, line, .. } => {
            vec![prompter.by(unit, line_title(line), 2, &format!(": {}", working::strike(line, &roll.check)))]
        }
        E::Bane { ref saves, .. } => saves.iter().map(save).collect(),
        E::ChargeCheck { unit, ref roll, threat, .. } => {
            vec![prompter.check(unit, threat_title(threat), &roll.check)]
        }
        E::CasualtyCheck { unit, ref roll, .. } => vec![prompter.check(unit, "Morale check", &roll.check)],
        E::BandCheck { ref men, ref roll, .. } => {
            men.iter().take(1).map(|&man| prompter.check(man, "Morale check", &roll.check)).collect()
        }
        E::RallyRoll { unit, needs, die: Some(_), .. } => {
            vec![prompter.by(unit, "Rally", 1, &format!(": {} rallies", on_die(needs.into())))]
        }
        E::RallyUnderAttack { unit, .. } => {
            vec![prompter.by(unit, "Attacked in flight", 1, ": 1 or 2 rallies")]
        }
        E::Battered(it) => {
            vec![prompter.by(it.unit, "The barred door", 1, &format!(": {}", super::doors::needs(it.tool)))]
        }
        E::Thrown { unit, .. } => vec![prompter.by(unit, "Thrown", 1, ": 1 or 2 escapes a stunning")],
        E::Wounds(WoundEvent::Attacked { unit, enemy, ref roll, .. }) => {
            let what = at(enemy, variants::wounds::attack(&roll.attack));
            let damage = roll.die.map(|_| prompter.one(unit, "Damage", roll.attack.damage.sides(), &what));
            [prompter.one(unit, "To hit", TO_HIT, &what)].into_iter().chain(damage).collect()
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
