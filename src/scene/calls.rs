//! What players with real dice are asked to throw.

use super::blow_working;
use super::narration::fantasy::line_title;
use super::narration::magic::complexity;
use super::narration::{name, occasion_title, threat_title, variants};
use super::working::{self, on_die};
use crate::battle::magic::Stage;
use crate::battle::morale::system;
use crate::battle::skirmish::wounds;
use crate::battle::{BattleEvent, BlastKind, individual, war_round};
use crate::record::Trial;
use crate::rules::checks::CheckRoll;
use crate::rules::variants::armor::TO_HIT;
use crate::rules::variants::day_of_battle::SAVING_DIE;
use crate::rules::variants::war_round::{D8, D20};
use crate::scenario::{Scenario, Side, UnitId};

/// One throw. It says nothing of how any die fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// `None` where each side throws a die.
    pub side: Option<Side>,
    pub title: String,
    pub what: String,
    pub dice: usize,
    pub sides: u8,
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
        sides: 6,
        units: vec![unit],
    };
    let each = |title: &str, what: &str, times: usize| {
        let call = |tied: bool| {
            let what = if tied { format!("A tie. Again: {what}") } else { what.to_owned() };
            Call { side: None, title: title.to_owned(), what, dice: 2, sides: 6, units: Vec::new() }
        };
        (0..times).map(|throw| call(throw > 0)).collect()
    };
    let one = |unit, title: &str, sides: u8, what: String| Call { sides, ..by(unit, title, 1, what) };
    let for_side = |side: Side, title: &str, what: String| Call {
        side: Some(side),
        title: title.to_owned(),
        what,
        dice: 1,
        sides: D20,
        units: Vec::new(),
    };
    let check = |unit, title, check| by(unit, title, 2, format!(": {}", working::needs(check)));
    let saves = |saves: &[(UnitId, CheckRoll)]| {
        saves
            .iter()
            .map(|(unit, roll)| by(*unit, "Saving throw", 2, format!(": {}", working::needs(&roll.check))))
            .collect::<Vec<_>>()
    };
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
                format!(" at {}: {}", named(target), blow_working::shot(&roll.shot)),
            )]
        }
        E::Blast(ref blast) => {
            let scatter = blast
                .scatter
                .map(|_| by(blast.unit, "Scatter", 2, ": the over die, then the under die".to_owned()));
            let what = if blast.kind == BlastKind::Ball {
                ": 3 or 4 is straight"
            } else {
                ": the way that the cloud drifts"
            };
            let die = blast.die.map(|_| by(blast.unit, "Variation", 1, what.to_owned()));
            scatter.into_iter().chain(die).chain(saves(&blast.saves)).collect()
        }
        E::Round { ref blows, .. } => blows
            .iter()
            .map(|blow| {
                let what = format!(" at {}: {}", named(blow.enemy), working::kills_on(&blow.roll.pool));
                by(blow.unit, "Melee", blow.roll.dice.len(), what)
            })
            .collect(),
        E::Blow { unit, enemy, ref roll, .. } => {
            vec![by(unit, "A blow", 2, format!(" at {}: {}", named(enemy), blow_working::blow(&roll.blow)))]
        }
        E::PostMelee { ref units, ref test } => {
            let fewer = units[usize::from(test.sides[1].lost < test.sides[0].lost)].first();
            let what = ": lost fewer, so a die multiplies the difference";
            fewer
                .map(|&unit| by(unit, "Post-melee morale", test.die.iter().len(), what.to_owned()))
                .into_iter()
                .collect()
        }
        E::Duel { unit, ref roll, line, .. } => {
            vec![by(unit, line_title(line), 2, format!(": {}", working::strike(line, &roll.check)))]
        }
        E::Bane { saves: ref rolls, .. } => saves(rolls),
        E::Fear { unit, ref roll, .. } => vec![check(unit, "Fear", &roll.check)],
        E::Peasants { unit, ref roll, .. } => vec![check(unit, "Peasants", &roll.check)],
        E::Counter { unit, ref roll, .. } => vec![check(unit, "Counter-spell", &roll.check)],
        E::RollOff { ref rolls, .. } => {
            each("Two casters of one rank", "Red's die, then Blue's", rolls.len())
        }
        E::Spell { unit, stage: Stage::Rolled(needs, _), .. } => {
            vec![by(unit, "Spell complexity", 2, format!(": {}", complexity(needs)))]
        }
        E::Weather { die: Some(_), .. } => vec![Call {
            side: None,
            title: "Weather".to_owned(),
            what: "One die, on the weather table".to_owned(),
            dice: 1,
            sides: 6,
            units: Vec::new(),
        }],
        E::Prisoners { unit, dice: Some(_), .. } => {
            vec![by(unit, "Prisoners", 2, ": their die, then the loser's".to_owned())]
        }
        E::Compelled { unit, die: Some(_), .. } => {
            vec![by(unit, "Knights' obedience", 1, ": only a 6 holds them back".to_owned())]
        }
        E::Mercenaries { unit, ref dice } => [": 2 to 5 obeys", ": the second die, for trouble"]
            .into_iter()
            .take(dice.len())
            .map(|what| by(unit, "Mercenaries", 1, what.to_owned()))
            .collect(),
        E::Lured { unit, most, .. } => vec![by(unit, "Feigned flight", 1, format!(": 1 to {most} follows"))],
        E::Impaled { unit, ref dice } => {
            vec![by(unit, "Stakes", dice.len(), ": 4 or more impales a horse".to_owned())]
        }
        E::Tribes { unit, .. } => vec![by(unit, "Rival orcs", 1, ": 4 or more obeys".to_owned())],
        E::ChargeCheck { unit, ref roll, threat, .. } => vec![check(unit, threat_title(threat), &roll.check)],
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
        E::Battered(it) => {
            vec![by(it.unit, "The barred door", 1, format!(": {}", super::doors::needs(it.tool)))]
        }
        E::Thrown { unit, .. } => vec![by(unit, "Thrown", 1, ": 1 or 2 escapes a stunning".to_owned())],
        E::Individual(individual::Event::Surprise { .. }) => each("Surprise", "Red's die, then Blue's", 1),
        E::Individual(individual::Event::Rolled { ref throws, .. }) => throws
            .iter()
            .flatten()
            .map(|roll| by(roll.unit, "Initiative", 1, ": the highest acts first".to_owned()))
            .collect(),
        E::Wounds(wounds::Event::Attacked { unit, enemy, ref roll, .. }) => {
            let what = format!(" at {}: {}", named(enemy), variants::wounds::attack(&roll.attack));
            let damage = roll.die.map(|_| one(unit, "Damage", roll.attack.damage.sides(), what.clone()));
            [one(unit, "To hit", TO_HIT, what)].into_iter().chain(damage).collect()
        }
        E::Morale(system::Event::Basic { ref units, roll, .. }) if roll.dice.is_some() => {
            vec![by(units[0], "Morale check", 2, format!(": {} or less holds", roll.test.score))]
        }
        E::Morale(system::Event::Unnerved { unit, ref roll, .. }) => {
            vec![check(unit, "Unnerved", &roll.check)]
        }
        E::Morale(system::Event::Graded(ref checked)) if checked.die.is_some() => {
            vec![one(
                checked.unit,
                "Saving throw",
                SAVING_DIE,
                format!(": {} or less carries on", checked.test.grade),
            )]
        }
        E::War(war_round::Event::Rolled(ref slots)) => slots
            .iter()
            .map(|slot| one(slot.unit, "Initiative", D20, format!(", whose action phase is {}", slot.action)))
            .collect(),
        E::War(war_round::Event::Leadership { side, test, .. }) => {
            vec![for_side(side, "Leadership", format!("{} or more passes", test.needs - test.bonus))]
        }
        E::War(war_round::Event::Luck { side, .. }) => {
            vec![for_side(side, "Luck", "The points for this round".to_owned())]
        }
        E::War(war_round::Event::Morale { unit, test, .. }) => {
            vec![one(unit, "Morale check", D20, format!(": {} or more holds", test.needs - test.bonus))]
        }
        E::War(war_round::Event::Attack(ref attack)) => attack.shares[1..]
            .iter()
            .map(|share| one(attack.unit, "Allocation", D8, format!(": the share of {}", named(share.enemy))))
            .collect(),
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
