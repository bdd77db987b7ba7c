//! An army that holds its ground sends a unit to drive off missile troops who shoot at it from far in front of their foot.

use super::balance::covers;
use super::{Plan, is_line_foot, is_wing_horse};
use crate::ai::captain::prelude::*;
use crate::battle::core::fire::missile;

/// Missile troops are safe from a sortie if their own foot are within so many inches.
const SUPPORTED: f64 = 10.0;
/// A sortie goes less than so many moves.
const FURTHEST: f64 = 2.5;

fn is_harassing(view: &View, enemy: &Unit) -> bool {
    let supports = |friend: &Unit| is_line_foot(friend) && friend.body.is_within(&enemy.body, SUPPORTED);
    enemy.is_shooter()
        && enemy.troop().has_ranks()
        && enemy.is_unengaged()
        && !view.friends_near(enemy, &enemy.body, SUPPORTED).any(supports)
        && missile::targets(view, enemy).next().is_some()
}

/// The moves that `unit` needs to get at `enemy`, if it is the right kind and no other shooters cover the place. Horse
/// ride down missile foot. They cannot catch horse archers, so those are left to missile foot with as long a range.
fn moves_to_answer(view: &View, unit: &Unit, enemy: &Unit) -> Option<f64> {
    let outranges = unit.troop().is_foot_in_ranks() && unit.fire_range() >= enemy.fire_range();
    let is_fit = if enemy.troop().is_horse() { unit.is_shooter() && outranges } else { is_wing_horse(unit) };
    let reach = if unit.is_shooter() { unit.fire_range() } else { 0.0 };
    let inches = (unit.body.distance(&enemy.body) - reach).max(0.0);
    let there = Rect { center: unit.body.center.move_towards(enemy.body.center, inches), ..unit.body };
    let is_covered =
        || view.enemies_of(unit).any(|other| other.id != enemy.id && covers(view, other, &there));
    (is_fit && !is_covered()).then(|| inches / unit.stride())
}

impl Plan {
    /// Each unit that is sent, and its enemy.
    pub(super) fn sorties(&self, view: &View, side: Side) -> Vec<(UnitId, UnitId)> {
        let mut sorties: Vec<(UnitId, UnitId)> = Vec::new();
        let is_wanted = self.stance == Stance::Hold && turns_left(view) >= 2.0;
        for enemy in view.army(side.other()).filter(|enemy| is_wanted && is_harassing(view, enemy)) {
            let is_free = |unit: &&Unit| {
                unit.is_unengaged() && !self.is_detached(unit) && sorties.iter().all(|it| it.0 != unit.id)
            };
            let answers = view
                .army(side)
                .filter(is_free)
                .filter_map(|unit| Some((-moves_to_answer(view, unit, enemy)?, unit.id)));
            let nearest = highest(answers).filter(|answer| -answer.0 < FURTHEST);
            sorties.extend(nearest.map(|(_, unit)| (unit, enemy.id)));
        }
        sorties
    }

    /// The enemy whom this unit has been sent to drive off.
    pub fn sent_against(&self, unit: &Unit) -> Option<UnitId> {
        self.sorties.iter().find(|sortie| sortie.0 == unit.id).map(|sortie| sortie.1)
    }
}
