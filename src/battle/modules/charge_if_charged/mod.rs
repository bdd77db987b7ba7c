//! Charge if charged: under written orders, horse stand, and at the half move charge whoever is charging the unit that
//! they guard.

mod saved;

use crate::battle::core::movement::{charge, march};
use crate::battle::core::prelude::*;
use crate::battle::scale::mass::approach;

steps! {
    ChargeIfChargedStep:
    StandGuard(Pair) => stand_guard,
    Intercept(UnitId) => intercept,
}

/// The unit that these horse guard in this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Guarding(pub Option<UnitId>);

pub struct Plugin;

impl Hooks for Plugin {
    fn clear_for_turn(modules: &mut ModuleComponents) {
        modules.charge_if_charged = Guarding(None);
    }

    fn phase_begins(view: &View, phase: Phase) -> Vec<Step> {
        if phase != Phase::RestOfMove {
            return Vec::new();
        }
        to_steps(
            view.ids(|unit| unit.modules.charge_if_charged.0.is_some()).map(ChargeIfChargedStep::Intercept),
        )
    }

    /// The nearest friends come first, and the unit itself last.
    fn special_moves(view: &View, unit: &Unit) -> Vec<SpecialMove> {
        if !is_able(view, unit) {
            return Vec::new();
        }
        let mut wards: Vec<_> = view.army(unit.side()).filter(|ward| may_guard(unit, ward)).collect();
        wards.sort_by_key(|ward| (ward.id == unit.id, ward.gap_to(unit)));
        wards.into_iter().map(|ward| SpecialMove::ChargeIfCharged(ward.id)).collect()
    }

    fn plan_special_move(view: &View, unit: &Unit, kind: SpecialMove) -> Option<Legal<Plan>> {
        let SpecialMove::ChargeIfCharged(ward) = kind else { return None };
        Some(check(view, unit, ward).map(|()| Plan::Do(unit.id, kind)))
    }

    fn special_move(unit: UnitId, special_move: SpecialMove) -> Option<Step> {
        let SpecialMove::ChargeIfCharged(ward) = special_move else { return None };
        Some(ChargeIfChargedStep::StandGuard((unit, ward)).into())
    }

    fn draft_special_move(state: &mut UnitState, special_move: SpecialMove) {
        if let SpecialMove::ChargeIfCharged(ward) = special_move {
            state.modules.charge_if_charged = Guarding(Some(ward));
            state.activity.set_idle();
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Intercepted { unit: UnitId, ward: UnitId, charger: UnitId },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::ChargeIfCharged
    }
}

fn is_able(view: &View, unit: &Unit) -> bool {
    view.options().sequence == Sequence::Simultaneous && unit.troop().is_horse() && unit.troop().has_ranks()
}

pub fn reach(unit: &Unit) -> Inches {
    unit.pace().charge.half()
}

fn may_guard(unit: &Unit, ward: &Unit) -> bool {
    ward.side() == unit.side() && !ward.spec.is_wagon && ward.body.is_within(&unit.body, reach(unit).get())
}

fn check(view: &View, unit: &Unit, ward: UnitId) -> Legal<()> {
    refuse_if(!is_able(view, unit), Refusal::Module("Only horse under written orders charge if charged"))?;
    charge::may_charge(view, unit)?;
    refuse_if(
        !may_guard(unit, view.unit_on_table(ward)?),
        Refusal::Module("Horse guard only a friend within half a charge"),
    )
}

pub fn stand_guard(In((unit, ward)): In<Pair>, mut guards: Units<Guarding>, mut referee: Referee) {
    guards.of(unit).0 = Some(ward);
    referee.report(BattleEvent::Did { unit, special_move: SpecialMove::ChargeIfCharged(ward) });
}

/// Charges the nearest enemy who is charging the ward and is in reach. He is then in contact, and so goes no further.
pub fn intercept(
    In(id): In<UnitId>,
    view: Res<View>,
    (mut activities, mut histories): (Units<Activity>, Units<History>),
    mut referee: Referee,
) {
    let unit = &view[id];
    let Some(ward) = unit
        .modules
        .charge_if_charged
        .0
        .filter(|_| unit.is_on_table() && charge::may_charge(&view, unit).is_ok())
    else {
        return;
    };
    let is_coming = |enemy: &&Unit| {
        !enemy.in_melee() && !enemy.is_aloft() && enemy.charging().is_some_and(|it| it.target == ward)
    };
    let mut chargers: Vec<_> = view.enemies_of(unit).filter(is_coming).collect();
    chargers.sort_by_key(|enemy| enemy.gap_to(unit));
    let plan_for = |enemy| {
        approach::approach(Mover::charging(&view, unit), enemy, reach(unit), approach::CURVE, None).ok()
    };
    let Some((charger, plan)) = chargers.into_iter().find_map(|enemy| Some((enemy.id, plan_for(enemy)?)))
    else {
        return;
    };
    referee.report(Event::Intercepted { unit: id, ward, charger });
    let (gait, effort) = march::pay(&view, &plan, activities.of(id), histories.of(id), &mut referee);
    activities.of(charger).charge.iter_mut().for_each(|charge| charge.target = id);
    referee.then_all(unit.is_hidden().then_some(Step::Reveal((id, Exposure::Attacked))));
    referee.then(Travel::step(id, gait, plan.path.clone(), plan.stop));
    referee.then_all(view.scale().make_contact(&plan));
    referee.then_all(effort.map(|effort| Step::Exert((id, effort))));
}
