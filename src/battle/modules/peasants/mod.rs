//! Peasants, who must roll to move and to attack. Their roll to stand is with the other charge checks.
//!
//! Uses: `simultaneous`.

mod saved;

use crate::battle::core::draft;
use crate::battle::core::prelude::*;
use crate::battle::modules::simultaneous::Written;
use crate::rules::obedience;

steps! {
    PeasantsStep:
    Persuade(MovePlan) => persuade; rolls(15, |plan| plan.unit.0),
    PersuadeWritten(()) => roll_for_written_orders; rolls(15, |_| 0),
}

options! { "peasants" played: bool }

pub struct Plugin;

impl Hooks for Plugin {
    fn phase_begins(view: &View, phase: Phase) -> Vec<Step> {
        let rolls = phase == Phase::HalfMove && view.options().modules.peasants.played;
        to_steps(rolls.then_some(PeasantsStep::PersuadeWritten(())))
    }

    fn instead_of_move(view: &View, plan: &MovePlan) -> Option<Step> {
        check_to_move(view, plan).map(|_| PeasantsStep::Persuade(plan.clone()).into())
    }

    fn is_unwilling(view: &View, unit: &Unit) -> bool {
        are_unwilling(view, unit)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Peasants { unit: UnitId, enemy: Option<UnitId>, roll: CheckRoll },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Peasants
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        let Self::Peasants { unit, .. } = *self;
        [Some(unit), None]
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Peasants { unit, ref roll, .. } = *self;
        Some((unit, roll.passed(), roll.check.chance()))
    }
}

pub fn are_unwilling(view: &View, unit: &Unit) -> bool {
    // The War Round has no such rolls.
    view.options().modules.peasants.played
        && view.options().sequence != Sequence::WarRound
        && unit.troop().has(Ability::Peasant)
        && unit.troop().has_ranks()
}

/// What they must roll to make this move. Turning on the spot takes no roll.
pub fn check_to_move(view: &View, plan: &MovePlan) -> Option<Check> {
    let unit = &view[plan.unit];
    (are_unwilling(view, unit) && plan.distance > Inches::ZERO).then_some(())?;
    let attack = plan.contact.map(|contact| obedience::peasants_attack(view[contact.enemy].troop()));
    Some(morale_check(view, unit, attack.unwrap_or(obedience::PEASANTS_MOVE)))
}

fn roll_to_obey(
    view: &View,
    plan: &MovePlan,
    activities: &mut Units<Activity>,
    referee: &mut Referee,
) -> bool {
    let Some(roll) = check_to_move(view, plan).map(|check| check.roll(&mut referee.dice)) else {
        return true;
    };
    let willing = roll.passed();
    if !willing {
        activities.of(plan.unit).set_idle();
    }
    let enemy = plan.contact.map(|contact| contact.enemy).filter(|&enemy| !view[enemy].is_hidden());
    referee.report(Event::Peasants { unit: plan.unit, enemy, roll });
    willing
}

pub fn persuade(
    In(plan): In<MovePlan>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    if roll_to_obey(&view, &plan, &mut activities, &mut referee) {
        referee.then(Step::Move(plan));
    }
}

/// Rolls for peasants before written orders are read. Those who fail are idle, so their orders are refused.
pub fn roll_for_written_orders(
    _: In<()>,
    (view, written): (Res<View>, Res<Written>),
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    for side in view.sides_in_order() {
        for plan in draft::of(&view.seen_by(Viewer::Side(side)), side, &written.orders[side]).1 {
            if let Plan::Move(plan) = plan {
                roll_to_obey(&view, &plan, &mut activities, &mut referee);
            }
        }
    }
}
