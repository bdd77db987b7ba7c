//! The computer's orders and luck in the War Round. The interface gives the same advice to a human player.

use super::prelude::*;
use crate::battle::modules::war_round::attack::{self, AttackKind};
use crate::battle::modules::war_round::{action, command, luck, targets};
use crate::battle::{Boon, Directive, Phase};
use crate::rules::variants::war_round::D8;

/// How much better a new enemy must be, in figures a round, to be worth a courier.
const WORTH_A_COURIER: f64 = 0.6;
/// Inches that the commander keeps behind the middle of his army, and from any enemy.
const BEHIND: f64 = 7.0;
const SAFE: f64 = 16.0;

/// Orders as many units as the leadership roll allows, nearest the commander first. `wish` gets the orders so far.
pub fn dispatch(
    view: &View,
    side: Side,
    mut wish: impl FnMut(&Unit, &[(UnitId, Directive)]) -> Option<Directive>,
) -> Option<Order> {
    let (staff, mut orders) = (&view.progress.modules.war_round.commands[side], Vec::new());
    let mut margin = staff.margin.unwrap_or(i32::MAX);
    for unit in staff.in_reach.iter().map(|&unit| &view[unit]).filter(|unit| command::may_order(view, unit)) {
        let is_told = command::courier(view, unit).is_some_and(|courier| courier.sent == view.turn())
            || (command::is_opening(view) && view.orders_of(unit).directive != Directive::Hold);
        let order = (!is_told && command::cost(view, unit) <= margin).then(|| wish(unit, &orders)).flatten();
        if let Some(directive) = order.filter(|&directive| directive != command::latest(view, unit)) {
            margin -= command::cost(view, unit);
            orders.push((unit.id, directive));
        }
    }
    (!orders.is_empty()).then_some(Order::Dispatch(orders))
}

/// Orders every idle unit to attack the nearest enemy.
pub fn rush(view: &View, side: Side) -> Order {
    let wish = |unit: &Unit, _: &[_]| {
        let idle =
            !matches!(command::latest(view, unit), Directive::Attack(_)) && !unit.troop().is_commander();
        view.nearest_enemy(unit).filter(|_| idle).map(|enemy| Directive::Attack(enemy.id))
    };
    dispatch(view, side, wish).unwrap_or(Order::Done)
}

fn post_of_command(view: &View, commander: &Unit) -> Option<Directive> {
    let troops =
        || view.army(commander.side()).filter(|unit| unit.id != commander.id).map(|unit| unit.body.center);
    let middle = troops().sum::<Vector>() / troops().count().max(1) as f64;
    let enemy = view.nearest_enemy(commander)?.body.center;
    let behind = middle + (commander.body.center - enemy).normalize_or_zero() * BEHIND;
    let place = enemy + (behind - enemy).clamp_length_min(SAFE);
    Some(Directive::MoveTo(place.clamp(Vector::splat(2.0), view.ground().size - 2.0).into()))
}

/// An objective that is not ours, has no enemy on it, and is nearer this unit than any other that is free.
fn errand(view: &View, unit: &Unit) -> Option<Directive> {
    let open = objectives_to_take(view, unit.side()).map(|(_, at)| at);
    let mut places = open.filter(|&at| view.enemies_of(unit).all(|enemy| !enemy.holds(at)));
    let is_free = |friend: &&Unit| {
        friend.troop().has_ranks() && !friend.in_melee() && !friend.troop().is_missile_troop()
    };
    let nearest = |at| best(view.army(unit.side()).filter(is_free), |friend| -friend.body.distance_to(at));
    places.find(|&at| nearest(at).is_some_and(|it| it.id == unit.id)).map(|at| Directive::MoveTo(at.into()))
}

fn wish(view: &View, unit: &Unit, given: &[(UnitId, Directive)]) -> Option<Directive> {
    if unit.troop().is_commander() {
        return post_of_command(view, unit);
    } else if unit.in_melee() {
        // Dividing an attack loses much damage to confusion, so finish one enemy at a time.
        let foes = unit.foes().map(|foe| &view[foe]).filter(|foe| !foe.troop().is_commander());
        return best(foes, |foe| -f64::from(view.hit_points(foe).0)).map(|foe| Directive::Attack(foe.id));
    } else if let Some(errand) = errand(view, unit) {
        return Some(errand);
    }
    let (shoots, figure) = (unit.troop().is_missile_troop(), f64::from(view.war_tables().per_figure()));
    let range = unit.troop().missile().filter(|_| shoots).map_or(0.0, |missile| missile.range.get());
    let friends = view.army(unit.side()).filter(|friend| friend.id != unit.id);
    let told = friends.map(|friend| command::latest(view, friend));
    let told: Vec<_> = told.chain(given.iter().map(|order| order.1)).collect();
    let appeal = |enemy: &Unit| {
        let ours = f64::from(attack::base_damage(view, unit, enemy, shoots));
        let theirs = if shoots { 0.0 } else { f64::from(attack::base_damage(view, enemy, unit, false)) };
        let moves = (enemy.body.distance(&unit.body) - range).max(0.0) / unit.march().get();
        let crowd = told.iter().filter(|&&directive| directive == Directive::Attack(enemy.id)).count() as f64;
        ((ours - theirs) / figure).clamp(-1.0, 1.0) * 0.4 - moves - 0.1 * crowd
    };
    let enemies = view.enemies_of(unit).filter(|enemy| !enemy.troop().is_commander());
    let (most, enemy) = highest(enemies.map(|enemy| (appeal(enemy), enemy.id)))?;
    let keeps = |old: &Unit| !old.is_on_table() || most - appeal(old) < WORTH_A_COURIER;
    match command::latest(view, unit) {
        Directive::Attack(old) if keeps(&view[old]) => None,
        _ => Some(Directive::Attack(enemy)),
    }
}

/// The value of a luck point on movement. It gains an attack if it brings a friend into contact or delays an enemy.
fn of_pace(view: &View, unit: &Unit, boon: Boon) -> f64 {
    let (march, point) = (luck::march(view, unit).get(), view.war_tables().luck.pace(view.options()).get());
    let directive = view.orders_of(unit).directive;
    let (enemy, decisive) = match (boon, directive) {
        (Boon::Sloth, _) => (view.nearest_enemy(unit), (march - point).max(unit.march().half().get())..march),
        (_, Directive::Attack(enemy)) => {
            (Some(&view[enemy]).filter(|enemy| enemy.is_on_table()), march..march + point)
        }
        _ => (None, 0.0..0.0),
    };
    let meets = |enemy: &&Unit| {
        !unit.troop().is_missile_troop()
            && decisive.contains(&(enemy.body.distance(&unit.body) - unit.zone.0.get()))
    };
    if let Some(enemy) = enemy.filter(meets) {
        return attack::sum(view, unit, enemy, (AttackKind::AfterMoving, false)).0.total() / 2.0;
    }
    // One that ran far ahead of its friends would fight alone.
    let keeps_up = march + point <= 2.0 * unit.march().get() || matches!(directive, Directive::MoveTo(_));
    let has_far_to_go = || {
        action::goal(view, unit, directive).is_some_and(|goal| unit.body.distance_to(goal) > march + point)
    };
    if boon == Boon::Speed && keeps_up && has_far_to_go() { 1.0 / march } else { 0.0 }
}

/// What a full attack on these would gain, in hit points: the damage that is not wasted, and the attacks of those
/// whom it kills or shakes.
fn of_targets(view: &View, unit: &Unit, enemies: &[&Unit]) -> f64 {
    let tables = view.war_tables();
    let confusion =
        (1..=D8).map(|die| f64::from(tables.divisor(&[die]) - 10)).sum::<f64>() / f64::from(D8) / 10.0;
    let divisor = 1.0 + confusion * (enemies.len() - 1) as f64;
    let full = |by: &Unit, at: &Unit| attack::sum(view, by, at, (AttackKind::Full, false)).0.total();
    let gain = |enemy: &&Unit| {
        let ((left, most), damage) = (view.hit_points(enemy), full(unit, enemy) / divisor);
        let after = left.saturating_sub(damage as u32);
        let passes = tables.morale(enemy.spec.ratings.quality, 100 * (most - after) / most, 0).chance();
        let passes_now = action::morale(view, enemy).map_or(1.0, |test| test.chance());
        let stopped = match after {
            0 => passes_now,
            _ if after < left => (passes_now - passes).max(0.0),
            _ => 0.0,
        };
        f64::from(left - after) + stopped * full(enemy, unit)
    };
    enemies.iter().map(gain).sum()
}

/// New targets for the first unit that could do better. A secondary target must outweigh the confusion it adds.
fn pick_targets(view: &View, side: Side) -> Option<Order> {
    view.army(side).filter(|unit| targets::has_a_choice(view, unit)).find_map(|unit| {
        let (mut adjacent, gain) =
            (targets::adjacent(view, unit), |enemies: &[&Unit]| of_targets(view, unit, enemies));
        adjacent.sort_by(|a, b| gain(&[*b]).total_cmp(&gain(&[*a])));
        let (most, count) = highest((1..=adjacent.len()).map(|count| (gain(&adjacent[..count]), count)))?;
        let enemies = adjacent[..count].iter().map(|enemy| enemy.id).collect();
        (most > gain(&attack::targets(view, unit)) + 1.0).then_some(Order::Targets(unit.id, enemies))
    })
}

/// The value of one luck point spent on `boon`, in hit points.
fn gain(view: &View, unit: &Unit, boon: Boon) -> f64 {
    let (tables, ratings, post) = (view.war_tables(), unit.spec.ratings, view.orders_of(unit));
    let has_acted = matches!(view.progress.phase, Phase::Countdown(now) if tables.action_phase(ratings.quality, ratings.initiative) > now);
    let damage = || {
        let target = attack::targets(view, unit).first().copied();
        target.map_or(0.0, |enemy| {
            attack::sum(view, unit, enemy, (AttackKind::Full, !unit.in_melee())).0.surviving_base()
        })
    };
    match boon {
        Boon::Haste => 4.0,
        _ if has_acted => 0.0,
        Boon::Courage => {
            action::morale(view, unit).map_or(0.0, |test| (1.0 - test.chance()).min(0.25) * (damage() + 40.0))
        }
        Boon::Might | Boon::Weakness if !post.failed => damage() * f64::from(tables.luck.damage) / 100.0,
        Boon::Speed | Boon::Sloth if !unit.in_melee() && unit.troop().has_ranks() && !post.failed => {
            of_pace(view, unit, boon)
        }
        _ => 0.0,
    }
}

/// Spends luck one point at a time, each where it gains most.
pub fn spend_luck(view: &View, side: Side) -> Option<Order> {
    let (mut table, mut spent) = (view.clone(), Vec::new());
    let is_fit = |unit: &Unit, boon: Boon| (unit.side() != side) == boon.is_for_enemies();
    let pairs = view.on_table().flat_map(|unit| Boon::ALL.map(|boon| (unit, boon)));
    let pairs = pairs.filter(|&(unit, boon)| is_fit(unit, boon));
    let mut gains: Vec<_> =
        pairs.map(|(unit, boon)| (unit, boon, gain(view, unit, boon))).filter(|it| it.2 > 0.0).collect();
    while let Some(at) = best(0..gains.len(), |&at| gains[at].2) {
        let (unit, boon, _) = gains[at];
        if luck::buy(&mut table, side, unit.id, boon).is_err() {
            gains.swap_remove(at);
            continue;
        }
        spent.push((unit.id, boon));
        // Excess damage is wasted, so each further point on the same boon is discounted.
        gains[at].2 =
            gain(&table, unit, boon) * 0.9_f64.powi(table.orders_of(unit).luck_spent.of(boon) as i32);
        gains.retain(|it| it.2 > 0.0);
    }
    (!spent.is_empty()).then_some(Order::Luck(spent))
}

/// The next order to give. Returns `Order::Done` when there are no more.
pub fn advice(view: &View, side: Side) -> Order {
    dispatch(view, side, |unit, given| wish(view, unit, given))
        .or_else(|| pick_targets(view, side))
        .or_else(|| spend_luck(view, side))
        .unwrap_or(Order::Done)
}
