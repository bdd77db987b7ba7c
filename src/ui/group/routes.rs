//! A route that brings one unit to its place in a line.
//!
//! A unit pivots about its center and must end each pivot clear of its friends, so in a close line it cannot simply
//! turn toward its place. It has to leave the line before it turns, or enter its place straight from behind.

use crate::battle::core::movement;
use crate::battle::{MovePlan, Plan, Refusal, Route, Stop, check};
use crate::geometry::{Angle, Pose, TOLERANCE, within};
use crate::ui::prelude::*;

/// A unit this many inches from its place has arrived.
const ARRIVED: f64 = 0.02;
/// The inches by which a unit clears its neighbors before it turns.
const CLEARANCE: f64 = 0.1;

pub fn is_at(unit: &Unit, from: Pose, place: Pose) -> bool {
    let faces = unit.scale_facts().turns_freely || from.facing == place.facing;
    faces && unit.layout.body(from).center.distance(unit.layout.body(place).center) <= ARRIVED
}

/// Whether a friend was in the way, who might move.
pub fn is_crowded(stop: Stop) -> bool {
    matches!(stop, Stop::Friend(_) | Stop::NoRoomToTurn)
}

pub fn try_route(table: &View, unit: &Unit, route: Route) -> Result<(Order, MovePlan), Refusal> {
    let order = Order::Move { unit: unit.id, route };
    match check(table, &order)? {
        Plan::Move(plan) => Ok((order, plan)),
        _ => Err(Refusal::Stopped(Stop::Spent)),
    }
}

/// The route to `to` with no turns, or a single figure's own way there.
pub fn plain(table: &View, unit: &Unit, to: Vector) -> Route {
    match unit.scale_facts().turns_freely {
        true => movement::route_to(table, unit, &Route::default(), to, unit.move_left(table.options())),
        false => Route::default().then(to, true),
    }
}

/// The cheapest route that ends exactly at `place`, or why there is none.
pub fn to_place(table: &View, unit: &Unit, place: Pose) -> Result<(Order, MovePlan), Refusal> {
    let mut refusal = None;
    for route in candidates(table, unit, place) {
        let why = match try_route(table, unit, route) {
            Ok((order, plan)) if is_at(unit, plan.last(), place) && plan.contact.is_none() => {
                return Ok((order, plan));
            }
            Ok((_, plan)) => Refusal::Stopped(plan.stop.unwrap_or(Stop::Spent)),
            Err(why) => why,
        };
        // Terrain or an enemy is a better explanation than a neighbor.
        if refusal.as_ref().is_none_or(|first| matches!(*first, Refusal::Stopped(stop) if is_crowded(stop))) {
            refusal = Some(why);
        }
    }
    Err(refusal.unwrap_or(Refusal::Stopped(Stop::Spent)))
}

/// The routes that the unit could afford on open ground, cheapest first.
fn candidates(table: &View, unit: &Unit, place: Pose) -> Vec<Route> {
    let (body, goal) = (unit.body, unit.layout.body(place));
    let (offset, turns) = (body.local(goal.center), place.facing != unit.pose.facing);
    if unit.scale_facts().turns_freely {
        return vec![Route { face: turns.then_some(place.facing), ..plain(table, unit, goal.center) }];
    } else if !turns && offset.x.abs() <= TOLERANCE && offset.y > 0.0 {
        return vec![Route::to(goal.center)];
    }
    let sine = body.forward.perp_dot(goal.forward);
    let clear =
        body.half.y + body.half.length().min(body.half.y + body.half.x * sine.abs() + 0.5) + CLEARANCE;
    let mut routes = Vec::new();
    for entry in [None, Some(goal.center - goal.forward * clear)] {
        let via = body.local(entry.unwrap_or(goal.center));
        let exits = [Vector::ZERO, Vector::new(0.0, clear), via.with_y(0.0), via.with_x(0.0)];
        for (exit, sidestep) in exits.into_iter().flat_map(|exit| [(exit, false), (exit, true)]) {
            let route = Route::default().then(body.world(exit), true).then(body.world(via), sidestep);
            routes.push(if entry.is_some() { route.then(goal.center, false) } else { route });
        }
    }
    // Straight ahead to the line of its new facing, and then along that line, takes the least turning.
    if sine.abs() > 0.01 {
        let ahead = (goal.center - body.center).perp_dot(goal.forward) / sine;
        routes.push(Route::default().then(body.center + body.forward * ahead, true).then(goal.center, false));
    }
    let most = (unit.move_left(table.options()) + unit.pace().road).get();
    let priced = routes.into_iter().map(|route| priced(table, unit, route, place.facing));
    let mut affordable: Vec<_> = priced.filter(|(cost, _)| within(*cost, most)).collect();
    affordable.sort_by(|a, b| a.0.total_cmp(&b.0));
    affordable.dedup_by(|a, b| a.1 == b.1);
    affordable.into_iter().map(|(_, route)| route).collect()
}

/// The cost of `route` on open ground, and the route without its empty legs and with a last turn to `face`.
fn priced(table: &View, unit: &Unit, mut route: Route, face: Angle) -> (f64, Route) {
    let (mut at, mut facing, mut turned, mut cost) = (unit.body.center, unit.pose.facing, 0.0, 0.0);
    route.waypoints.retain_mut(|waypoint| {
        let line = waypoint.to.vector() - at;
        if line.length() <= TOLERANCE {
            return false;
        }
        let straight = line.dot(facing.forward()) > 0.0 && line.perp_dot(facing.forward()).abs() <= TOLERANCE;
        waypoint.sidestep &= !straight;
        if !straight && !waypoint.sidestep {
            turned += facing.turn_to(Angle::of(line)).abs();
            facing = Angle::of(line);
        }
        cost += line.length() * if waypoint.sidestep && unit.is_formed() { 2.0 } else { 1.0 };
        at += line;
        true
    });
    turned += facing.turn_to(face).abs();
    (cost + unit.further_turn_cost(turned, table.options()).get(), Route { face: Some(face), ..route })
}
