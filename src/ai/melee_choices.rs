//! Whom a single figure strikes, and whether he parries. The interface gives the same advice to a human player.

use super::prelude::*;
use super::{duel_odds, monsters};
use crate::battle::Offer;
use crate::battle::scale::man_to_man::{duels, fight};
use crate::rules::man_to_man::{Duel, Mark, Role, Stance};

/// What a caster loses by a turn in melee, where he cannot cast, as a share of his worth.
const TURN_OF_MAGIC: f64 = 0.05;

/// The next round if `unit` takes the stance `his` against `foe`. A foe who has not declared is assumed to strike.
pub fn prospect<'a>(
    view: &'a View,
    unit: &Unit,
    foe: UnitId,
    his: Stance,
) -> Option<(Duel<'a>, Role, [Stance; 2])> {
    let (duel, role) = duels::duel(view, unit, foe)?;
    let mut stances = fight::stances(view, unit, foe, role);
    if view[foe].activity.guard.target.is_none() && !view[foe].is_fleeing() {
        stances[role.other()] = Stance::default();
    }
    stances[role] = his;
    Some((duel, role, stances))
}

/// The share of `foe` that `unit` destroys in the next round, if both strike.
pub(super) fn harm(view: &View, unit: &Unit, foe: &Unit) -> f64 {
    duels::duel(view, unit, foe.id).map_or_else(
        || monsters::chances(view, [unit, foe]).harm[0],
        |(duel, role)| duel_odds::chances(view, &duel, Default::default()).harm[role],
    )
}

/// The chance that his friends fell this foe in this round.
fn help_against(view: &View, unit: &Unit, foe: UnitId) -> f64 {
    let friends = view[foe].foes().map(|friend| &view[friend]);
    let striking = friends.filter(|friend| {
        friend.id != unit.id && friend.activity.guard.target.is_some_and(|target| target.0 == foe)
    });
    let duels = striking.filter_map(|friend| prospect(view, friend, foe, Stance::default()));
    let survives =
        duels.map(|(duel, role, stances)| 1.0 - duel_odds::chances(view, &duel, stances).now[role]);
    1.0 - survives.product::<f64>()
}

/// His chance of surviving this foe. If friends kill the foe, he only has to survive this round.
fn outlook(view: &View, unit: &Unit, foe: UnitId, his: Stance) -> f64 {
    let Some((duel, role, stances)) = prospect(view, unit, foe, his) else { return 0.0 };
    let (chances, help) = (duel_odds::chances(view, &duel, stances), help_against(view, unit, foe));
    help * (1.0 - chances.now[role.other()]) + (1.0 - help) * chances.in_the_end[role]
}

pub fn best_target(view: &View, unit: &Unit, choices: &[(UnitId, Mark)]) -> (UnitId, Mark) {
    let gain = |&&(foe, mark): &&(UnitId, Mark)| {
        let his = Stance { mark, ..Stance::default() };
        let Some((duel, role, stances)) = prospect(view, unit, foe, his) else {
            let [kills, dies] = monsters::chances(view, [unit, &view[foe]]).now;
            return kills * (worth::of(&view[foe]) + dies * worth::of(unit));
        };
        let idle = duel_odds::chances(view, &duel, [Stance::default(); 2]).in_the_end[role];
        let chances = duel_odds::chances(view, &duel, stances);
        // Prefer a foe who is likely to kill him, and avoid one whom friends will kill anyway.
        let unit_value = worth::of(&view[foe]) + (1.0 - idle) * worth::of(unit);
        let sooner = chances.harm[role] + chances.in_the_end[role] - idle;
        unit_value * sooner * (1.0 - 0.5 * help_against(view, unit, foe))
    };
    *best(choices, gain).unwrap_or(&choices[0])
}

pub fn should_parry(view: &View, unit: &Unit, foe: UnitId) -> bool {
    let mark = unit.activity.guard.target.map_or(Mark::Man, |target| target.1);
    let [striking, parrying] =
        [false, true].map(|parries| outlook(view, unit, foe, Stance { mark, parries, elsewhere: false }));
    parrying > striking + 1e-9
}

/// Whether another round would cost him more than it gains. A foe strikes only one of the fantastic figures who fight him.
pub fn should_withdraw(view: &View, unit: &Unit, foe: &Unit) -> bool {
    let [kills, dies] = monsters::chances(view, [unit, foe]).now;
    let is_ally = |friend: &&Unit| friend.id != unit.id && friend.troop().fantastic().is_some();
    let struck = 1.0 / (1 + view.foes_of(foe).filter(is_ally).count()) as f64;
    let magic = if unit.troop().caster().is_some() { TURN_OF_MAGIC } else { 0.0 };
    (struck * dies + magic) * worth::of(unit) > kills * worth::of(foe)
}

/// The best answer to a question about a blow.
pub fn advice(view: &View, question: &Question) -> Option<Order> {
    match *question {
        Question::Target { unit, ref choices } => {
            let (foe, mark) = best_target(view, &view[unit], choices);
            Some(Order::Strike(foe, mark))
        }
        Question::Offer(Offer::Withdraw { unit, other }) => {
            Some(Order::Answer(should_withdraw(view, &view[unit], &view[other])))
        }
        Question::Heal { unit, ref patients } => Some(heal(view, &view[unit], patients)),
        Question::Offer(Offer::Parry { unit, other }) => {
            Some(Order::Answer(should_parry(view, &view[unit], other)))
        }
        _ => None,
    }
}

/// A cleric in melee gives up his blow only to heal someone whom the next hit is likely to kill.
pub fn heal(view: &View, cleric: &Unit, patients: &[(UnitId, u32)]) -> Order {
    let left = |patient: UnitId| view[patient].man().map_or(0, |man| man.health.left);
    let worth_it = |&&(patient, points): &&(UnitId, u32)| {
        !cleric.in_melee() || (view[patient].in_melee() && points > left(patient).min(2))
    };
    best(patients.iter().filter(worth_it), |patient| -f64::from(left(patient.0)))
        .map_or(Order::Done, |&(patient, points)| Order::Heal(patient, points))
}
