//! The odds that follow from each answer to a question about a melee.

use super::attack::{AttackOdds, End};
use super::forecast::Forecast;
use super::large_melee::LargeMelee;
use super::round;
use crate::battle::core::melee::{Refusing, fighters};
use crate::battle::core::movement::charge::left_to_run;
use crate::battle::core::prelude::*;
use crate::battle::scale::mass::{continuation, lap_round, refuse};
use crate::rules::mean;

/// The coming round between `unit`, as the attacker, and `enemy`. Figures that have lapped round are counted.
fn next_round(view: &View, unit: Unit, enemy: &Unit) -> AttackOdds {
    let forecast = Forecast::between(view, unit, enemy.clone());
    let attacks =
        [0, 1].map(|side| fighters::attacks(view, &forecast.units[side], &[&forecast.units[1 - side]]));
    let laps = attacks.iter().flatten().any(|attack| attack.lapping && attack.dice().is_some());
    if !laps || forecast.units[1].is_fleeing() || LargeMelee::round(view, &forecast.units).is_some() {
        return AttackOdds::of_round(view, &forecast);
    }
    let losses = [0, 1].map(|side| {
        round::losses(&forecast.units[side], attacks[1 - side].iter().filter_map(|it| it.dice()), [])
    });
    let mut odds =
        AttackOdds { mean_losses: [0, 1].map(|side| mean(&losses[side])), ..AttackOdds::default() };
    for (end, chance) in forecast.ends_after(view, &losses) {
        *odds.ends.entry(End::Round(end)).or_default() += chance;
    }
    odds
}

/// The coming round if `unit` laps round `enemy`, and if it keeps its ranks.
pub fn of_lapping(view: &View, unit: &Unit, enemy: &Unit) -> [AttackOdds; 2] {
    let mut lapped = unit.clone();
    lapped.state.engagement.laps = true;
    for (figure, pose, enemy) in lap_round::plan(view, unit) {
        let figure = &mut lapped.state.figures[figure];
        (figure.pose, figure.lapping) = (pose, Some(enemy));
    }
    [lapped, unit.clone()].map(|unit| next_round(view, unit, enemy))
}

/// The coming round if the figures of `unit` that touch two enemies fight `enemy`.
pub fn of_assigning(view: &View, unit: &Unit, enemy: &Unit) -> AttackOdds {
    let mut assigned = unit.clone();
    assigned.state.engagement.prefers = Some(enemy.id);
    next_round(view, assigned, enemy)
}

/// The foot who would be attacked if `unit` refused `attacker`, and the odds of that attack.
pub fn of_refusing(view: &View, unit: &Unit, attacker: &Unit) -> Option<(UnitId, AttackOdds)> {
    let Refusing { back_to, foot, attacker_to } = refuse::plan(view, unit)?;
    let (mut refuser, mut attacker, mut foot) =
        (unit.at(back_to), attacker.at(attacker_to), view[foot].clone());
    refuser.state.engagement = Engagement::default();
    attacker.state.engagement.contacts.retain(|contact| contact.0 != unit.id);
    attacker.state.activity.charge.iter_mut().for_each(|charge| charge.target = foot.id);
    if attacker.edge_on(foot.id).is_none() {
        attacker.state.engagement.note_attack(&attacker.body, &foot);
        foot.state.engagement.note(attacker.id, foot.body.edge_toward(&attacker.body), false);
    }
    let mut table = view.clone();
    for changed in [&refuser, &attacker, &foot] {
        table.units.set(changed.clone());
    }
    Some((foot.id, AttackOdds::of_contact(&table, &Forecast::between(&table, attacker, foot))))
}

/// How far a charger runs on, toward `refuser` or else straight ahead, and the odds against any enemy that it meets.
pub fn of_running_on(
    view: &View,
    unit: &Unit,
    refuser: Option<&Unit>,
) -> Option<(Inches, Option<(UnitId, AttackOdds)>)> {
    let left = left_to_run(unit)?;
    let mut plan = match refuser {
        Some(refuser) => continuation::run_on_toward(view, unit, left, refuser)?,
        None => continuation::run_on(view, unit, left),
    };
    let Some(target) = plan.contact.map(|contact| contact.enemy) else { return Some((plan.distance, None)) };
    // Catching an enemy that it has met already is a second round, with no charge and no check.
    let is_new = unit.activity.charge.as_ref().is_none_or(|charge| !charge.met.contains(&target));
    plan.purpose = Purpose::Charge { target };
    let [mut charger, mut enemy] = Forecast::new(view, &plan)?.units;
    if !is_new {
        charger.state.activity.charge.iter_mut().for_each(|charge| charge.fresh = false);
        for fighter in [&mut charger, &mut enemy] {
            fighter.state.engagement.rounds = fighter.engagement.rounds.max(1);
        }
    }
    Some((
        plan.distance,
        Some((target, AttackOdds::of_contact(view, &Forecast::between(view, charger, enemy)))),
    ))
}
