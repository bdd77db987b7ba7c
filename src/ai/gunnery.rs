//! Choosing targets and aims. The window offers the same choices to a human, ready made.

use super::worth;
use crate::battle::fire::{self, blast, missile};
use crate::battle::{Shot, Unit, View};
use crate::geometry::{Point, Vector};
use crate::scenario::Side;

/// One of our own figures counts for this many of the enemy's.
const FRIENDLY_FIRE: f64 = 1.5;

/// What a shot called at `aim` is expected to gain, with scatter and friends reckoned in.
fn worth_of_aim(view: &View, unit: &Unit, aim: Vector) -> f64 {
    let landed = |landing: blast::Landing| {
        let tolls = landing.victims.chunk_by(|a, b| a.0 == b.0).map(|victims| {
            let victim = &view[victims[0].0];
            let toll = worth::of_losses(victim, victims.iter().map(|victim| victim.2).sum());
            match victim.side() == unit.side() {
                true => -FRIENDLY_FIRE * toll,
                // The enemy commander cannot be targeted, so a stray hit on him is never the plan.
                false if victim.troop().is_commander() => 0.0,
                false => toll,
            }
        });
        landing.chance * tolls.sum::<f64>()
    };
    blast::landings(view, unit, aim).into_iter().map(landed).sum()
}

/// The best point to call against one enemy. Large misses are the likeliest, so it is often off the target.
pub fn best_aim_at(view: &View, unit: &Unit, enemy: &Unit) -> Option<(Point, f64)> {
    if !blast::might_reach(view, unit, enemy) {
        return None;
    }
    let (from, (nearest, furthest)) = (blast::origin(unit), blast::ranges(unit));
    let (marks, lengths): (Vec<Vector>, &[f64]) = if blast::scatters(view, unit) {
        (vec![enemy.body.center], &[0.0, 1.0, -1.0, 2.5, -2.5, 4.0, -4.0, 5.0, -5.0, 6.0, -6.0])
    } else {
        let toward_corners = enemy.body.corners().map(|corner| corner.lerp(enemy.body.center, 0.4));
        ([enemy.body.center].into_iter().chain(toward_corners).collect(), &[0.0, 1.5, 3.0, 4.5])
    };
    let aims = marks.iter().flat_map(|&mark| {
        let (direction, distance) = (mark - from).normalize_and_length();
        lengths
            .iter()
            .map(move |long| Point::from(from + direction * (distance + long).clamp(nearest, furthest)))
    });
    let legal = aims.filter(|&aim| fire::check_aim(view, unit, aim).is_ok());
    legal.map(|aim| (aim, worth_of_aim(view, unit, aim.vector()))).reduce(better)
}

fn better<T>(a: (T, f64), b: (T, f64)) -> (T, f64) {
    if b.1 > a.1 + 1e-9 { b } else { a }
}

/// Every shot that is worth making, with volleys spread so that none is wasted on the already beaten.
pub fn best_shots(view: &View, side: Side, artillery: bool) -> Vec<Shot> {
    let mut expected = vec![0.0; view.units.len()];
    let mut shots = Vec::new();
    for unit in fire::shooters(view, side, artillery) {
        if blast::kind(unit).is_some() {
            let best =
                view.enemies_of(unit).filter_map(|enemy| best_aim_at(view, unit, enemy)).reduce(better);
            shots.extend(best.filter(|best| best.1 > 0.0).map(|(at, _)| Shot::Aimed { unit: unit.id, at }));
            continue;
        }
        for _ in 0..fire::shots_left(view, unit, artillery).unwrap_or(0) {
            let choices = missile::targets(view, unit).map(|(target, aim)| {
                (
                    (target.id, aim.roll.mean_kills(), aim.roll.order(unit.id, target.id)),
                    worth::of_volley(target, &aim.roll, expected[target.id.index()]),
                )
            });
            if let Some(((target, kills, shot), _)) = choices.reduce(better) {
                let so_far = &mut expected[target.index()];
                // A single figure dies only once.
                *so_far += if unit.body.round { kills * (1.0 - *so_far) } else { kills };
                shots.push(shot);
            }
        }
    }
    shots
}
