//! Draws some of an army up in ranks, behind a front that the player has drawn.

use super::prelude::*;
use crate::geometry::{Angle, Rect};

/// The inches between neighbors.
const GAP: f64 = 0.3;

/// Places the `units` of `side` along `front` and in ranks behind it, facing the enemy. It passes over places that are
/// taken or closed. If they do not all fit on the table, none is moved.
pub fn line_up(
    file: &mut ScenarioFile,
    validator: &Validator,
    side: Side,
    units: &[usize],
    front: [Vector; 2],
) {
    let (ground, (along, length)) =
        (&validator.scenario.ground, (front[1] - front[0]).normalize_and_length());
    let enemies: Vec<_> = validator.scenario.army(side.other()).map(|unit| unit.body().center).collect();
    let enemy = if enemies.is_empty() {
        ground.size / 2.0
    } else {
        enemies.iter().sum::<Vector>() / enemies.len() as f64
    };
    let forward = along.perp() * along.perp().dot(enemy - front[0]).signum();
    let others = validator.units().filter(|(place, _)| place.0 != side || !units.contains(&place.1));
    let others: Vec<_> = others.map(|(_, unit)| unit.body()).collect();
    let (mut cursor, mut rank_depth, mut places) = (Vector::ZERO, 0.0, Vec::new());
    for (at, unit) in units.iter().filter_map(|&at| Some((at, validator.spec(side, at)?))) {
        let half = unit.body().half;
        let center = loop {
            if cursor.x > 0.0 && cursor.x + half.x > length {
                (cursor, rank_depth) = (Vector::new(0.0, cursor.y + rank_depth + GAP), 0.0);
            }
            if cursor.y > ground.size.length() {
                return;
            }
            let center = front[0] + along * (cursor.x + half.x) - forward * (cursor.y + half.y);
            let body = Rect { center, forward, ..unit.body() };
            let is_free = body.is_on(ground.size)
                && others.iter().all(|other| !body.is_within(other, GAP / 2.0))
                && unit.barred_by(ground, &body).is_none();
            cursor.x += if is_free { 2.0 * half.x + GAP } else { GAP };
            if is_free {
                rank_depth = f64::max(rank_depth, 2.0 * half.y);
                break center;
            }
        };
        places.push((at, center));
    }
    let facing = Angle::of(forward).degrees();
    file.army_mut(side).rewrite(|at, recruit| match places.iter().find(|place| place.0 == at) {
        Some(&(_, center)) => Some(recruit.placed_at(Some((center, facing)))),
        None => Some(recruit),
    });
}
