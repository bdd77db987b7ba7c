//! Choosing targets and aim points. The interface suggests the same choices to a human player.

use super::prelude::*;
use crate::battle::core::fire::blast::{self, Call};
use crate::battle::core::fire::{self, missile};
use crate::battle::{BlastKind, FigureId, Shot};
use crate::rules::gunpowder::Color;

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
    let marks = [enemy.body.center].into_iter().chain(toward_corners);
    if matches!(blast::kind(unit), Some(BlastKind::Ball | BlastKind::Breath)) {
        // For a rod or a cone only the direction matters, and the rod's color.
        let marks = marks.map(|mark| from + (mark - from).clamp_length_max(furthest - 0.01));
        let gain = |call: Call| {
            let landings = blast::landings(view, unit, call);
            landings.iter().map(|it| it.chance * worth_of_victims(view, unit, &it.victims)).sum()
        };
        let is_gun = unit.troop().gun().is_some();
        let colors: &[_] = if is_gun { &[Some(Color::White), Some(Color::Black)] } else { &[None] };
        let calls = marks.flat_map(|at| colors.iter().map(move |&color| Call { at, color }));
        return calls.map(|call| (call, gain(call))).collect();
    }
    let (count, lengths) = if blast::scatters(view, blast::kind(unit)) { (1, -6..=6) } else { (5, 0..=4) };
    let mut aims = Vec::new();
    for mark in marks.take(count) {
        let (direction, distance) = (mark - from).normalize_and_length();
        let distance = distance.clamp(nearest, furthest);
        // Shots miss by whole inches, so aim points along one line share cached landings.
        let (mut landings, called) = ([None; 25], blast::Called::new(view, unit, mark));
        let gain = |long| {
            let template = blast::template(view, unit, from + direction * distance, long);
            worth_of_victims(view, unit, &called.victims(template))
        };
        let in_range = |&long: &i32| (nearest..=furthest).contains(&(distance + f64::from(long)));
        for long in lengths.clone().filter(in_range) {
            let landed = blast::misses(view, unit, mark).iter().map(|&(miss, chance)| {
                chance * *landings[(12 + long + miss) as usize].get_or_insert_with(|| gain(long + miss))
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

/// Every shot worth making. Volleys are spread, so that none is wasted on a target already expected to die.
pub fn best_shots(view: &View, side: Side, artillery: bool) -> Vec<Shot> {
    let mut expected = vec![0.0; view.units.len()];
    let mut shots = Vec::new();
    for unit in fire::shooters(view, side, artillery) {
        if blast::kind(unit).is_some() {
            let call = best_aim(view, unit).map(|(call, _)| call);
            shots.extend(call.map(|Call { at, color }| Shot::Aimed { unit: unit.id, at: at.into(), color }));
            continue;
        }
        for taken in 0..fire::shots_left(view, unit, artillery).unwrap_or(0) {
            let open =
                missile::targets(view, unit).filter(|(_, aim)| taken == 0 || !aim.roll.takes_the_turn());
            let choice =
                best(open, |(target, aim)| worth::of_volley(target, &aim.roll, expected[target.id.index()]));
            let Some((target, aim)) = choice else { continue };
            let (kills, so_far) = (aim.roll.harm(), &mut expected[target.id.index()]);
            let ordinary = target.troop().fantastic().is_none();
            *so_far += if ordinary { kills * (unit.tactics().fresh_share)(*so_far) } else { kills };
            shots.push(aim.roll.order(unit.id, target.id));
            if aim.roll.takes_the_turn() {
                break;
            }
        }
    }
    shots
}
