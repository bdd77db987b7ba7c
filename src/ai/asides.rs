//! Small choices that other games' systems add: harassing checks, and a cleric's healing.

use super::{Why, best, worth};
use crate::battle::morale::day_of_battle::{self, harassing};
use crate::battle::{Order, Unit, View};
use crate::scenario::{Side, UnitId};

/// A call is kept if the unit gives way, so it is worth making at any fair chance of that.
const FAIR_CHANCE: f64 = 0.35;

pub fn harass(view: &View, side: Side) -> Option<(Order, Why)> {
    let enemies =
        harassing::marks(view, side).into_iter().map(|mark| mark.0).filter(|unit| unit.side() != side);
    let chances = enemies.map(|unit| {
        (unit, day_of_battle::test(view, unit, harassing::cause(view, side)).chance_to_give_way())
    });
    // The sure ones first: each unit that goes back shakes its neighbors.
    let ((unit, _), _) =
        best(chances.filter(|it| it.1 >= FAIR_CHANCE), |&(unit, chance)| 1000.0 * chance + worth::of(unit))?;
    Some((Order::Harass(unit.id), Why::Harass(unit.id)))
}

/// He gives up a blow only to save someone whom the next one is likely to kill.
pub fn heal(view: &View, cleric: &Unit, patients: &[(UnitId, u32)]) -> Order {
    let left = |patient: UnitId| view[patient].man().map_or(0, |man| man.health.left);
    let worth_it = |&&(patient, points): &&(UnitId, u32)| {
        !cleric.in_melee() || (view[patient].in_melee() && points > left(patient).min(2))
    };
    best(patients.iter().filter(worth_it), |patient| -f64::from(left(patient.0)))
        .map_or(Order::Done, |(&(patient, points), _)| Order::Heal(patient, points))
}
