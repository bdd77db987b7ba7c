//! What players with real dice are asked to throw.

use super::fencing;
use super::narration::{name, occasion_title};
use super::working::{self, on_die};
use crate::battle::BattleEvent;
use crate::record::Trial;
use crate::scenario::{Scenario, Side, UnitId};

/// One throw. It says nothing of how any die fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// `None` where each side throws a die.
    pub side: Option<Side>,
    pub title: String,
    pub what: String,
    pub dice: usize,
    /// Whose throw it is.
    pub units: Vec<UnitId>,
}

/// The throws that an event took, in the order that they fell.
pub fn of_event(scenario: &Scenario, event: &BattleEvent) -> Vec<Call> {
    use BattleEvent as E;
    let named = |unit| name(scenario, unit);
    let by = |unit: UnitId, title: &str, dice: usize, what: String| Call {
        side: Some(scenario.unit(unit).side),
        title: title.to_owned(),
        what: format!("{}{what}", named(unit)),
        dice,
        units: vec![unit],
    };
    let each = |title: &str, what: &str, times: usize| {
        let call = |tied: bool| {
            let what = if tied { format!("A tie. Again: {what}") } else { what.to_owned() };
            Call { side: None, title: title.to_owned(), what, dice: 2, units: Vec::new() }
        };
        (0..times).map(|throw| call(throw > 0)).collect()
    };
    let check = |unit, title, check| by(unit, title, 2, format!(": {}", working::needs(check)));
    match *event {
        E::Initiative { ref rolls } => each("Initiative", "Red's die, then Blue's", rolls.len()),
        E::Locked { ref roll_off, .. } => {
            each("Who attacks?", "The first mover's die, then the other's", roll_off.len())
        }
        E::OpposedRoll { unit, .. } => {
            vec![by(unit, "Shooting after over half a move", 2, ": their die, then the enemy's".to_owned())]
        }
        E::Volley { unit, target, occasion, ref roll, .. } => {
            let what = format!(
                " at {}: {}. A die for each firing group",
                named(target),
                working::volley(&roll.volley)
            );
            vec![by(unit, occasion_title(occasion), roll.dice.len(), what)]
        }
        E::Shot { unit, target, occasion, ref roll } => {
            vec![by(
                unit,
                occasion_title(occasion),
                2,
                format!(" at {}: {}", named(target), fencing::shot(&roll.shot)),
            )]
        }
        E::Blast(ref blast) => {
            let scatter = blast
                .scatter
                .map(|_| by(blast.unit, "Scatter", 2, ": the over die, then the under die".to_owned()));
            scatter
                .into_iter()
                .chain(blast.saves.iter().map(|(unit, roll)| check(*unit, "Saving throw", &roll.check)))
                .collect()
        }
        E::Round { ref blows, .. } => blows
            .iter()
            .map(|blow| {
                let what = format!(" at {}: {} kills", named(blow.enemy), on_die(blow.roll.pool.kills_on()));
                by(blow.unit, "Melee", blow.roll.dice.len(), what)
            })
            .collect(),
        E::Blow { unit, enemy, ref roll, .. } => {
            vec![by(unit, "A blow", 2, format!(" at {}: {}", named(enemy), fencing::blow(&roll.blow)))]
        }
        E::PostMelee { ref units, ref test } => {
            let fewer = units[usize::from(test.sides[1].lost < test.sides[0].lost)].first();
            let what = ": lost fewer, so a die multiplies the difference";
            fewer
                .map(|&unit| by(unit, "Post-melee morale", test.die.iter().len(), what.to_owned()))
                .into_iter()
                .collect()
        }
        E::Duel { unit, ref roll, .. } => vec![check(unit, "Fantasy combat", &roll.check)],
        E::ChargeCheck { unit, ref roll, .. } => vec![check(unit, "Cavalry-charge check", &roll.check)],
        E::CasualtyCheck { unit, ref roll, .. } => vec![check(unit, "Morale check", &roll.check)],
        E::BandCheck { ref men, ref roll, .. } => {
            men.iter().take(1).map(|&man| check(man, "Morale check", &roll.check)).collect()
        }
        E::RallyRoll { unit, needs, die: Some(_), .. } => {
            vec![by(unit, "Rally", 1, format!(": {} rallies", on_die(needs.into())))]
        }
        E::RallyUnderAttack { unit, .. } => {
            vec![by(unit, "Attacked in flight", 1, ": 1 or 2 rallies".to_owned())]
        }
        E::Thrown { unit, .. } => vec![by(unit, "Thrown", 1, ": 1 or 2 escapes a stunning".to_owned())],
        _ => Vec::new(),
    }
}

/// The first throw that the players have not made.
pub fn next(scenario: &Scenario, trial: &Trial) -> Option<Call> {
    let mut thrown = 0;
    trial.events.iter().flat_map(|event| of_event(scenario, event)).find_map(|call| {
        thrown += call.dice;
        (thrown > trial.given).then(|| Call { dice: call.dice.min(thrown - trial.given), ..call })
    })
}
