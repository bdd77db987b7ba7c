//! Choosing targets and aim points. The interface suggests the same choices to a human player.

use super::worth;
use crate::battle::core::fire::blast::{self, Call};
use crate::battle::core::fire::{self, missile};
use crate::battle::{BlastKind, FigureId, Shot, Unit, View};
use crate::rules::gunpowder::Color;
use crate::scenario::{Side, UnitId};

/// One of our own figures counts for this many of the enemy's.
const FRIENDLY_FIRE: f64 = 1.5;
/// The value of driving a figure back, as a share of a kill.
const DRIVEN_BACK: f64 = 0.1;

/// The value of hitting these figures, with a penalty for friendly ones.
pub(super) fn worth_of_victims(view: &View, unit: &Unit, victims: &[(UnitId, FigureId, f64)]) -> f64 {
    let unit_losses = victims.chunk_by(|a, b| a.0 == b.0).map(|victims| {
        let victim = &view[victims[0].0];
        // One who cannot be killed is still driven back, or routed.
        let loss =
            worth::UnitValue::of(victim).cost(victims.iter().map(|victim| victim.2.max(DRIVEN_BACK)).sum());
        match victim.side() == unit.side() {
            true => -FRIENDLY_FIRE * loss,
            // The enemy commander cannot be targeted, so a stray hit on him is given no value.
            false if victim.troop().is_commander() => 0.0,
            false => loss,
        }
    });
    unit_losses.sum()
}

/// Aim points against one enemy, with the value of each. Large misses are the likeliest, so the best point is often off
/// the target.
fn aims_at(view: &View, unit: &Unit, enemy: &Unit) -> Vec<(Call, f64)> {
    let (from, (nearest, furthest)) = (blast::origin(unit), blast::ranges(unit));
    let toward_corners = enemy.body.corners().map(|corner| corner.lerp(enemy.body.center, 0.4));
    if matches!(blast::kind(unit), Some(BlastKind::Ball | BlastKind::Breath)) {
        // For a rod or a cone only the direction matters, and the rod's color.
        let marks = [enemy.body.center]
            .into_iter()
            .chain(toward_corners)
            .map(|mark| from + (mark - from).clamp_length_max(furthest - 0.01));
        let gain = |call: Call| {
            blast::landings(view, unit, call)
                .iter()
                .map(|landing| landing.chance * worth_of_victims(view, unit, &landing.victims))
                .sum()
        };
        let colors = if unit.troop().gun().is_some() {
            &[Some(Color::White), Some(Color::Black)][..]
        } else {
            &[None]
        };
        let calls = marks.flat_map(|at| colors.iter().map(move |&color| Call { at, color }));
        return calls.map(|call| (call, gain(call))).collect();
    }
    let (marks, lengths) = if blast::scatters(view, blast::kind(unit)) { (1, -6..=6) } else { (5, 0..=4) };
    let mut aims = Vec::new();
    for mark in [enemy.body.center].into_iter().chain(toward_corners).take(marks) {
        let (direction, distance) = (mark - from).normalize_and_length();
        let distance = distance.clamp(nearest, furthest);
        // Shots miss by whole inches, so aim points along one line share cached landings.
        let (mut landings, called) = ([None; 25], blast::Called::new(view, unit, mark));
        for long in
            lengths.clone().filter(|&long| (nearest..=furthest).contains(&(distance + f64::from(long))))
        {
            let landed = blast::misses(view, unit, mark).iter().map(|&(miss, chance)| {
                let gain = || {
                    worth_of_victims(
                        view,
                        unit,
                        &called.victims(blast::template(
                            view,
                            unit,
                            from + direction * distance,
                            long + miss,
                        )),
                    )
                };
                chance * *landings[(12 + long + miss) as usize].get_or_insert_with(gain)
            });
            aims.push(((from + direction * (distance + f64::from(long))).into(), landed.sum()));
        }
    }
    aims
}

/// The best aim point, and its value.
pub(super) fn best_aim(view: &View, unit: &Unit) -> Option<(Call, f64)> {
    let marks = view.enemies_of(unit).filter(|enemy| blast::might_reach(view, unit, enemy));
    let mut aims: Vec<_> =
        marks.flat_map(|enemy| aims_at(view, unit, enemy)).filter(|aim| aim.1 > 0.0).collect();
    aims.sort_by(|a, b| b.1.total_cmp(&a.1));
    // Allowing for scatter can move the aim point nearer another enemy, and switch the shot between air and ground.
    let is_as_meant = |&(call, _): &(Call, f64)| {
        !view.on_table().any(Unit::is_aloft)
            || blast::expected_kills(view, unit, &blast::landings(view, unit, call), false).1 > 0.0
    };
    aims.into_iter().filter(|aim| fire::check_aim(view, unit, aim.0.at.into()).is_ok()).find(is_as_meant)
}

fn better<T>(a: (T, f64), b: (T, f64)) -> (T, f64) {
    if b.1 > a.1 + 1e-9 { b } else { a }
}

/// Every shot worth making. Volleys are spread, so that none is wasted on a target already expected to die.
pub fn best_shots(view: &View, side: Side, artillery: bool) -> Vec<Shot> {
    let mut expected = vec![0.0; view.units.len()];
    let mut shots = Vec::new();
    for unit in fire::shooters(view, side, artillery) {
        if blast::kind(unit).is_some() {
            shots.extend(best_aim(view, unit).map(|(call, _)| Shot::Aimed {
                unit: unit.id,
                at: call.at.into(),
                color: call.color,
            }));
            continue;
        }
        for taken in 0..fire::shots_left(view, unit, artillery).unwrap_or(0) {
            let choices = missile::targets(view, unit)
                .filter(|(_, aim)| taken == 0 || !aim.roll.takes_the_turn())
                .map(|(target, aim)| {
                    (
                        (
                            target.id,
                            aim.roll.harm(),
                            aim.roll.order(unit.id, target.id),
                            aim.roll.takes_the_turn(),
                        ),
                        worth::of_volley(target, &aim.roll, expected[target.id.index()]),
                    )
                });
            if let Some(((target, kills, shot, last), _)) = choices.reduce(better) {
                let so_far = &mut expected[target.index()];
                let ordinary = view[target].troop().fantastic().is_none();
                *so_far += if ordinary { kills * (unit.tactics().fresh_share)(*so_far) } else { kills };
                shots.push(shot);
                if last {
                    break;
                }
            }
        }
    }
    shots
}
