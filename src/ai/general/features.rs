//! Describes a position by numbers, for the marshal's network. Most are shares of a side's starting worth.

use super::judge;
use crate::ai::captain::{covers, firepower, moves_to, turns_left};
use crate::ai::prelude::*;
use crate::battle::scale::man_to_man::morale;
use crate::rules::TerrainKind;

const OF_THE_BATTLE: usize = 5;
const OF_THE_ARMY: usize = 8;
const OF_A_UNIT: usize = 17;
const OF_AN_OBJECTIVE: usize = 7;
pub const COUNT: usize = OF_THE_BATTLE + OF_THE_ARMY + OF_A_UNIT + 2 * OF_AN_OBJECTIVE;

/// One side's numbers.
pub type Features = [f64; COUNT];

/// The inches at which a unit counts as half near.
const NEAR: f64 = 8.0;

/// Falls from 1 in contact toward 0 far away.
fn nearness(inches: f64) -> f64 {
    1.0 / (1.0 + (inches / NEAR).powi(3))
}

fn troops(view: &View, side: Side) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(|unit| !unit.troop().is_commander())
}

/// Whether `enemy` could attack `unit` in his next move.
fn threatens(enemy: &Unit, unit: &Unit) -> bool {
    enemy.is_unengaged()
        && enemy.troop().fights()
        && !enemy.troop().is_commander()
        && enemy.body.is_within(&unit.body, enemy.charge_reach())
}

fn sum<const N: usize>(rows: impl Iterator<Item = (f64, [f64; N])>) -> [f64; N] {
    rows.fold([0.0; N], |sum, (weight, row)| std::array::from_fn(|at| sum[at] + weight * row[at]))
}

fn of_a_unit(view: &View, unit: &Unit) -> [f64; OF_A_UNIT] {
    let (here, own) = (unit.body.center, worth::of(unit).max(1.0));
    let [friends, enemies] = [unit.side(), unit.side().other()].map(|side| {
        let steady = view.army(side).filter(|it| it.is_steady());
        steady.map(|it| worth::of(it) * nearness(it.body.center.distance(here))).sum::<f64>()
    });
    let nearest = view.nearest_enemy(unit).map(|enemy| enemy.body.center - here);
    let near = nearest.map_or(0.0, |way| nearness(way.length() / 2.0));
    let faces_away = nearest.map_or(0.0, |way| 1.0 - way.normalize_or_zero().dot(unit.body.forward));
    let attackers = || view.enemies_of(unit).filter(|enemy| threatens(enemy, unit));
    let is_flanking =
        |enemy: &Unit| unit.aspect(unit.body.side_struck_from(enemy.body.front())) != Aspect::Front;
    let best_gain = if unit.is_unengaged() { (unit.tactics().best_gain)(view, unit) } else { 0.0 };
    [
        f64::from(unit.is_fleeing()),
        f64::from(unit.is_tired()) * near,
        f64::from(unit.in_melee()),
        f64::from(unit.foes().any(|foe| unit.aspect_to(foe) != Aspect::Front)),
        judge::of_fights(view, unit) / own,
        best_gain / own,
        f64::from(unit.is_shooter()),
        f64::from(unit.troop().is_horse()),
        f64::from(unit.troop().engine().is_some()),
        f64::from(unit.is_shooter() && (unit.in_melee() || attackers().next().is_some())),
        f64::from(attackers().any(is_flanking)),
        f64::from(view.enemies_of(unit).any(|enemy| !enemy.in_melee() && covers(view, enemy, &unit.body))),
        f64::from(view.ground().is(TerrainKind::Hill, here)),
        near,
        near * faces_away,
        own / friends.max(own),
        enemies / (friends + enemies).max(1.0),
    ]
}

fn of_the_army(view: &View, side: Side, strengths: [f64; 2]) -> [f64; OF_THE_ARMY] {
    let lost = view.points_lost(side) / view.scenario.points(side);
    let is_leader = |unit: &&Unit| unit.troop().is_commander() || unit.man().is_some_and(|man| man.leader);
    let leader = view.army(side).find(is_leader);
    let is_exposed = |leader: &Unit| view.enemies_of(leader).any(|enemy| threatens(enemy, leader));
    let near_breaking = if view.scale().facts().breaks_at_half {
        1.0 / (1.0 + 10.0 * (0.5 - lost).max(0.0))
    } else {
        let dead = morale::dead_and_total(view, side).0;
        morale::next_check(view, side).map_or(0.0, |check| 1.0 / f64::from(check.saturating_sub(dead).max(1)))
    };
    [
        strengths[side],
        strengths[side] / (strengths[0] + strengths[1]).max(0.1),
        lost,
        near_breaking,
        f64::from(view.progress.band_checks[side]),
        firepower(view, side) / judge::starting_worth(view, side.other()),
        f64::from(leader.is_some()),
        f64::from(leader.is_some_and(|leader| leader.is_on_table() && is_exposed(leader))),
    ]
}

/// A side's claim to an objective.
fn of_an_objective(view: &View, side: Side, objective: usize) -> [f64; OF_AN_OBJECTIVE] {
    let (at, left) = (view.scenario.objectives[objective].1, turns_left(view));
    let army = judge::starting_worth(view, side);
    let moves = |unit: &Unit| moves_to(unit, at) + f64::from(unit.in_melee() && !unit.holds(at));
    let steady = || view.army(side).filter(|unit| unit.is_steady() && unit.troop().engine().is_none());
    // This turn's move is still to come.
    let in_time = |moves: f64| (2.0 * (left + 1.0 - moves)).clamp(0.0, 1.0);
    let soonest = steady().map(moves).fold(f64::MAX, f64::min);
    let [near, able] = sum(steady().map(|unit| {
        let moves = moves(unit);
        (worth::of(unit) / army, [1.0 / (1.0 + moves * moves), in_time(moves)])
    }));
    let is_held = f64::from(view.progress.held[objective] == Some(side));
    [
        is_held,
        f64::from(soonest == 0.0),
        in_time(soonest),
        1.0 / (1.0 + soonest),
        near,
        able,
        is_held / (1.0 + left),
    ]
}

/// For each side, its mean claim to the objectives, and its claim to the one that decides the majority.
fn of_the_objectives(view: &View) -> [[[f64; OF_AN_OBJECTIVE]; 2]; 2] {
    let count = view.scenario.objectives.len();
    let mut claims: Vec<_> =
        (0..count).map(|it| Side::BOTH.map(|side| of_an_objective(view, side, it))).collect();
    let reds_edge =
        |[red, blue]: &[[f64; OF_AN_OBJECTIVE]; 2]| red.iter().sum::<f64>() - blue.iter().sum::<f64>();
    claims.sort_by(|a, b| reds_edge(a).total_cmp(&reds_edge(b)));
    let middle = &claims[count.saturating_sub(1) / 2..(count / 2 + 1).min(count)];
    Side::BOTH.map(|side| {
        [&claims[..], middle].map(|claims| sum(claims.iter().map(|it| (1.0 / claims.len() as f64, it[side]))))
    })
}

/// Red's numbers and Blue's, at the start of a turn.
pub fn of(view: &View, strengths: [f64; 2]) -> [Features; 2] {
    let (objectives, left) = (of_the_objectives(view), turns_left(view));
    Side::BOTH.map(|side| {
        let lead = judge::lead_in_objectives(view, side).max(0.0);
        let has_objectives = f64::from(!view.scenario.objectives.is_empty());
        let battle: [f64; OF_THE_BATTLE] =
            [left.min(12.0), 1.0 / (1.0 + left), has_objectives, lead, lead / (1.0 + left)];
        let army = judge::starting_worth(view, side);
        let units = sum(troops(view, side).map(|unit| (worth::of(unit) / army, of_a_unit(view, unit))));
        let all = [&battle[..], &of_the_army(view, side, strengths), &units, objectives[side].as_flattened()]
            .concat();
        std::array::from_fn(|at| all[at])
    })
}
