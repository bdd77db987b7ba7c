//! Using a roc to carry a hero whose goal is several moves away.

use super::prelude::*;
use crate::battle::SpecialMove;
use crate::battle::core::commander;

/// A flight takes a turn and he cannot charge in the next, so the goal must be at least this many moves away.
const WORTH_A_FLIGHT: f64 = 2.5;
/// Inches from his goal at which he is set down.
const ALONGSIDE: f64 = 6.0;

/// The nearest useful goal for one man: a friend's melee, an objective, or unguarded shooters.
fn goal_of(view: &View, man: &Unit) -> Option<Vector> {
    let (side, here) = (man.side(), view.bearer(man).body.center);
    let is_unguarded = |at: Vector| threats(view, man, &Rect::disc(at, 1.0)) == 0;
    let enemies = view.enemies_of(man).filter(|enemy| {
        let frail = enemy.is_shooter() || enemy.troop().engine().is_some();
        !enemy.is_aloft() && (enemy.in_melee() || (frail && is_unguarded(enemy.body.center)))
    });
    let objectives = objectives_to_take(view, side).map(|(_, at)| at).filter(|&at| is_unguarded(at));
    best(enemies.map(|enemy| enemy.body.center).chain(objectives), |at| -at.distance(here))
}

/// The number of free enemy melee units that could charge this place.
fn threats(view: &View, unit: &Unit, place: &Rect) -> usize {
    let free = view.enemies_of(unit).filter(|enemy| enemy.is_unengaged() && !enemy.is_shooter());
    free.filter(|enemy| enemy.troop().fights() && enemy.body.is_within(place, enemy.charge_reach())).count()
}

/// His goal, if it is still more than a move away.
fn journey(view: &View, man: &Unit) -> Option<Vector> {
    goal_of(view, man)
        .filter(|&at| view.bearer(man).body.distance_to(at) > man.march().get().max(ALONGSIDE + 1.0))
}

fn round_about(at: Vector, inches: f64) -> impl Iterator<Item = Vector> {
    (0..12).map(move |hour| at + Angle::new(30.0 * f64::from(hour)).forward() * inches)
}

fn rider<'a>(view: &'a View, roc: &Unit) -> Option<&'a Unit> {
    view.units.iter().find(|man| man.joined_to == Some(roc.id) && man.is_alive())
}

fn board(view: &View, man: &Unit) -> Option<Choice> {
    let is_hero =
        man.troop().fantastic().is_some() && man.troop().caster().is_none() && !man.presence.illusory;
    let is_free = |roc: &&Unit| {
        roc.troop().carries().is_some()
            && commander::may_join(man, roc)
            && !roc.is_aloft()
            && rider(view, roc).is_none()
    };
    let mut rocs =
        view.army(man.side()).filter(|_| is_hero && turns_left(view) >= 2.0).filter(is_free).peekable();
    rocs.peek()?;
    let far = |at: Vector| man.body.distance_to(at) > WORTH_A_FLIGHT * man.march().get();
    let idle = view.nearest_enemy(man).is_none_or(|enemy| far(enemy.body.nearest(man.body.center)));
    (idle && goal_of(view, man).is_some_and(far)).then_some(())?;
    rocs.find_map(|roc| {
        let (order, plan) = moves::checked_march(view, man, Route::to(roc.body.center))?;
        (plan.joins == Some(roc.id)).then(|| Choice::new(order, Why::Board(roc.id)))
    })
}

/// The passenger stays on the roc until it arrives, and then heads straight for his goal.
fn ride(view: &View, man: &Unit, roc: &Unit) -> Choice {
    let stay = Choice::new(None, Why::Board(roc.id));
    if journey(view, man).is_some() || movement::free_to_march(view, man).is_err() {
        return stay;
    }
    let goal = goal_of(view, man).unwrap_or(roc.body.center);
    let ways = [goal].into_iter().chain(round_about(roc.body.center, roc.body.half.length() + 2.0));
    let marches = ways.filter_map(|to| moves::checked_march(view, man, Route::to(to)));
    let ways = marches.filter(|(_, plan)| plan.joins != Some(roc.id));
    best(ways, |(_, plan)| -man.layout.body(plan.end()).distance_to(goal))
        .map_or(stay, |(order, _)| Choice::new(order, Why::Alight))
}

fn carry(view: &View, roc: &Unit, man: &Unit) -> Choice {
    let choice = |order: Option<Order>| {
        Choice::new(order.filter(|order| check(view, order).is_ok()), Why::Carry(man.id))
    };
    let special_move = |special_move| Some(Order::Do { unit: roc.id, special_move });
    let bound_for = journey(view, man);
    if !roc.is_aloft() {
        // Under written orders he is aboard only when the move is over.
        let is_ready = roc.presence.laden && !roc.activity.marched && bound_for.is_some();
        return choice(special_move(SpecialMove::TakeOff).filter(|_| is_ready));
    } else if roc.activity.marched {
        return choice(special_move(SpecialMove::Land).filter(|_| bound_for.is_none()));
    }
    let goal = goal_of(view, man).unwrap_or(roc.body.center);
    let flights = round_about(goal, ALONGSIDE).filter_map(|to| {
        let flight = moves::march(view, roc, Route::to(to), roc.move_left(view.options()));
        let (order, plan) = flight.filter(|(_, plan)| plan.contact.is_none())?;
        let there = roc.at(plan.end()).aloft(false);
        let is_near = |enemy: &Unit| enemy.body.is_within(&there.body, there.zone.0.get() + 0.5);
        let clear = movement::Mover::of(view, &there).room_for(&there.body).is_ok()
            && !view.opponents_near(&there, there.body, 4.0).any(is_near);
        let short = (there.body.center.distance(goal) - ALONGSIDE).max(0.0);
        let cost = short
            + 6.0 * threats(view, roc, &there.body) as f64
            + if clear { 0.0 } else { 12.0 }
            + plan.distance.get() / 100.0;
        Some((-cost, order))
    });
    choice(highest(flights).map(|(_, order)| order))
}

/// The order for a roc or its passenger. `None` for a unit that is not involved in a flight.
pub fn choose(Briefing { view, unit, .. }: Briefing) -> Option<Choice> {
    if !view.scenario.is_fantasy || !unit.troop().is_lone() || unit.in_melee() {
        return None;
    }
    match unit.joined_to.map(|host| &view[host]) {
        Some(host) => host.troop().carries().map(|_| ride(view, unit, host)),
        None if unit.troop().carries().is_some() => rider(view, unit).map(|man| carry(view, unit, man)),
        None => board(view, unit),
    }
}
