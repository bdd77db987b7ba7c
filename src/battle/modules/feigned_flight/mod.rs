//! The Mongols' feigned flight.

mod saved;

use crate::battle::core::movement;
use crate::battle::core::prelude::*;
use crate::rules::chance_of_at_least;

steps! {
    FeignedFlightStep:
    Lure(UnitId) => lure; rolls(15, |unit| unit.0),
}

pub struct Plugin;

impl Hooks for Plugin {
    fn special_moves(_: &View, unit: &Unit) -> Vec<SpecialMove> {
        Vec::from_iter(is_able(unit).then_some(SpecialMove::FeignFlight))
    }

    fn plan_special_move(view: &View, unit: &Unit, kind: SpecialMove) -> Option<Legal<Plan>> {
        (kind == SpecialMove::FeignFlight).then(|| plan(view, unit).map(Plan::Move))
    }

    fn move_begins(_: &View, plan: &MovePlan) -> Vec<Step> {
        to_steps((plan.purpose == Purpose::Feint).then_some(FeignedFlightStep::Lure(plan.unit)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Lured { unit: UnitId, by: UnitId, die: u8, most: u8 },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::FeignedFlight
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        let Self::Lured { unit, .. } = *self;
        [Some(unit), None]
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Lured { unit, die, most, .. } = *self;
        Some((unit, die > most, chance_of_at_least(most + 1)))
    }
}

fn is_able(unit: &Unit) -> bool {
    unit.troop().has(Ability::FeignsFlight) && unit.troop().has_ranks()
}

/// Plans a free turn and a full move straight away from the nearest enemy.
pub fn plan(view: &View, unit: &Unit) -> Legal<MovePlan> {
    movement::free_to_march(view, unit)?;
    let begun = unit.used(view.options()) > Inches::ZERO || unit.activity.split_move;
    Refusal::first([(!is_able(unit), Refusal::CannotFeign), (begun, Refusal::AlreadyMoved)])?;
    let away = Angle::of(unit.body.center - view.nearest_enemy(unit).ok_or(Refusal::NotAnEnemy)?.body.center);
    let turned = Mover::of(view, unit).pivot(unit.pose, away).map_err(Refusal::Stopped)?;
    let route = Route::to(unit.body.center + away.forward() * unit.march().get());
    let mut plan = movement::plan_route(view, &unit.at(turned), &route, Purpose::Feint, unit.march())?;
    plan.path.insert(0, unit.pose);
    plan.path.dedup();
    refuse_if(plan.distance <= Inches::ZERO, plan.stop.map_or(Refusal::GoesNowhere, Refusal::Stopped))?;
    Ok(plan)
}

/// The enemy horse within charge range of `unit`, each with the highest die roll on which it pursues.
pub fn tempted<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Unit, u8)> {
    let free = view
        .enemies_of(unit)
        .filter(|enemy| !enemy.in_melee() && !enemy.is_fleeing() && enemy.allegiance.impulse.is_none());
    free.filter(|enemy| enemy.troop().is_horse() && enemy.troop().has_ranks())
        .filter(|enemy| enemy.body.is_within(&unit.body, enemy.pace().charge.get()))
        .map(|enemy| (enemy, if enemy.troop().has(Ability::Knight) { 5 } else { 4 }))
}

pub fn lure(In(id): In<UnitId>, view: Res<View>, mut allegiances: Units<Allegiance>, mut referee: Referee) {
    referee.report(BattleEvent::Did { unit: id, special_move: SpecialMove::FeignFlight });
    for (enemy, most) in tempted(&view, &view[id]) {
        let die = referee.dice.d6();
        // A unit that already has a written order pursues next turn.
        allegiances.of(enemy.id).impulse = (die <= most).then_some(Impulse::Chase(id));
        referee.report(Event::Lured { unit: enemy.id, by: id, die, most });
    }
}
