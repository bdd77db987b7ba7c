//! Units of one troop type that shoot at one target roll as one unit, so splitting a unit gains nothing.

use super::missile;
use crate::battle::core::prelude::*;

/// A unit that began with fewer figures than this takes surplus kills from another unit of its troop type.
const SMALL_UNIT: u32 = 4;

/// One roll on the missile table, or any other shot.
#[derive(Clone, Debug)]
pub struct Pooled {
    pub units: Vec<UnitId>,
    pub target: UnitId,
    /// The first unit's line of fire, and the combined roll.
    pub aim: Aim,
}

/// Pools each shot with the first matching one. A unit's second shot is pooled with the other units' second shots.
pub fn pool(view: &View, shots: impl IntoIterator<Item = (UnitId, UnitId, Aim)>) -> Vec<Pooled> {
    let mut pools: Vec<Pooled> = Vec::new();
    for (unit, target, aim) in shots {
        let matches = |pool: &&mut Pooled| {
            pool.target == target
                && are_of_a_kind(&view[pool.units[0]], &view[unit])
                && !pool.units.contains(&unit)
        };
        let joined = pools
            .iter_mut()
            .filter(matches)
            .find_map(|pool| Some((together(view, &pool.aim.roll, &aim.roll)?, pool)));
        match joined {
            Some((volley, pool)) => {
                pool.units.push(unit);
                pool.aim.roll = Shooting::Volley(volley);
            }
            None => pools.push(Pooled { units: vec![unit], target, aim }),
        }
    }
    pools
}

fn are_of_a_kind(unit: &Unit, other: &Unit) -> bool {
    unit.troop().name == other.troop().name && unit.side() == other.side() && !unit.troop().is_lone()
}

/// The rolls that these units would make at one target.
pub fn at(view: &View, units: &[UnitId], target: UnitId) -> Vec<Pooled> {
    let shot = |&unit: &UnitId| Some((unit, target, missile::aim(view, &view[unit], &view[target]).ok()?));
    pool(view, units.iter().filter_map(shot))
}

/// The pooled volleys among the shots declared in a fire phase.
pub fn named(view: &View, shots: &[Shot]) -> Vec<Pooled> {
    let volleys = shots.iter().filter_map(|&shot| {
        let Shot::Volley { unit, target } = shot else { return None };
        Some((unit, target, missile::aim_shot(view, shot).ok()?))
    });
    if view.scale().facts().pools_volleys { pool(view, volleys) } else { Vec::new() }
}

/// Combines two volleys if they use the same column of the missile table. The larger supplies the modifiers.
fn together(view: &View, first: &Shooting, second: &Shooting) -> Option<Volley> {
    let (Shooting::Volley(first), Shooting::Volley(second)) = (first, second) else { return None };
    let column = |volley: &Volley| (volley.armor, volley.indirect, volley.soft_cover, volley.double);
    let larger = if second.firing() > first.firing() { second } else { first };
    (column(first) == column(second) && !first.guns)
        .then(|| larger.of_figures(view.tables(), first.firing() + second.firing()))
}

/// Pooling for split-move fire and thrown weapons, which units make at different moments. Returns what the volley adds
/// to the fire of units that `had_shot` at the target earlier this turn.
pub fn in_succession(
    view: &View,
    [unit, target]: [&Unit; 2],
    volley: Volley,
    had_shot: fn(&Unit) -> bool,
) -> Volley {
    let earlier = view.army(unit.side()).filter(|other| {
        other.history.target == Some(target.id)
            && other.history.fired == Some(view.turn())
            && other.id != unit.id
            && had_shot(other)
            && are_of_a_kind(unit, other)
    });
    match earlier.map(|other| missile::firing(other, 2 * other.layout.files)).sum() {
        0 => volley,
        figures => volley.after(view.tables(), figures),
    }
}

/// The small units that take surplus kills once `target` has no figures left, nearest first. They are those of its
/// troop type that `unit` could have shot at with the same armor and cover.
pub fn next_targets(view: &View, [unit, target]: [&Unit; 2], volley: &Volley) -> Vec<UnitId> {
    let is_alike = |other: &&Unit| {
        other.id != target.id
            && other.spec.figures < SMALL_UNIT
            && other.troop().name == target.troop().name
            && other.troop().has_ranks()
            && other.troop().fantastic().is_none()
            && !other.presence.illusory
            && missile::aim(view, unit, other).is_ok_and(|aim| {
                matches!(aim.roll, Shooting::Volley(it) if (it.armor, it.soft_cover) == (volley.armor, volley.soft_cover))
            })
    };
    let mut others: Vec<_> = view.army(target.side()).filter(is_alike).collect();
    others.sort_by_key(|other| other.gap_to(target));
    others.into_iter().map(|other| other.id).collect()
}
