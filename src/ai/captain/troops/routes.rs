//! Routes of more than one leg: to a station in the line, and round a friend.

use super::appraisal::Appraisal;
use crate::ai::captain::plan::Station;
use crate::ai::captain::prelude::*;
use crate::battle::Stop;

/// The inches left between a unit and a friend whom it passes, or halts behind.
const CLEARANCE: f64 = 0.3;

pub fn bumps(plan: &MovePlan) -> bool {
    matches!(plan.stop, Some(Stop::Friend(_))) && plan.joins.is_none()
}

/// A march along `route`. If it has one leg and would run into a friend, it halts short of him instead.
pub fn short_of_friends(
    view: &View,
    unit: &Unit,
    route: Route,
    allowance: Inches,
) -> Option<(Order, MovePlan)> {
    let (face, legs) = (route.face, route.waypoints.clone());
    let (order, plan) = moves::march(view, unit, route, allowance)?;
    if !bumps(&plan) {
        return Some((order, plan));
    }
    let ([leg], gone) = (&legs[..], plan.distance.get() - CLEARANCE) else { return None };
    let to = unit.body.center + (leg.to.vector() - unit.body.center).clamp_length_max(gone.max(0.0));
    let route = Route { face, ..Route::default() }.then(to, leg.sidestep);
    moves::march(view, unit, route, allowance).filter(|(_, plan)| gone > 1.0 && !bumps(plan))
}

/// The route that ends nearest to the station and its facing, if any gets most of the way there.
pub fn to_station(
    view: &View,
    unit: &Unit,
    Station { at, facing, .. }: Station,
) -> Option<(Route, MovePlan)> {
    let (body, allowance) = (unit.body, unit.move_left(view.options()));
    let miss = |body: &Rect| body.center.distance(at) + 0.05 * Angle::of(body.forward).turn_to(facing).abs();
    let (local, route) = (body.local(at), Route { face: Some(facing), ..Route::default() });
    let (ahead, aside) = (body.world(Vector::Y * local.y.max(0.0)), body.world(Vector::X * local.x));
    let go = |legs: &[(Vector, bool)]| {
        legs.iter().fold(route.clone(), |route, &(to, sidestep)| route.then(to, sidestep))
    };
    let mut routes = vec![go(&[(ahead, false)])];
    if local.y < -0.5 {
        routes.push(go(&[(at, true)]));
    } else if local.x.abs() > 0.1 {
        routes.extend([
            go(&[(ahead, false), (at, true)]),
            go(&[(aside, true), (at, false)]),
            go(&[(at, false)]),
            go(&[(at, true)]),
        ]);
    }
    let plans = routes.into_iter().filter_map(|route| {
        let (Order::Move { route, .. }, plan) = short_of_friends(view, unit, route, allowance)? else {
            return None;
        };
        (plan.contact.is_none() && plan.path.len() > 1).then_some((route, plan))
    });
    let end = |plan: &MovePlan| miss(&unit.layout.body(plan.end()));
    let needed = 0.5 * miss(&body).min(allowance.get());
    best(plans, |(_, plan)| -end(plan) - 0.01 * plan.cost().get())
        .filter(|(_, plan)| miss(&body) - end(plan) > needed.max(0.2))
}

/// Routes round each side of the first friend who stands between the unit and its goal.
pub fn round_friends(appraisal: &Appraisal) -> Vec<Route> {
    let (unit, heading) =
        (appraisal.briefing.unit, appraisal.goal.way.heading(appraisal.briefing.unit.body.center));
    let (body, march) = (Rect { forward: heading, ..unit.body }, unit.march().get());
    let Some(friend) = appraisal.friend_in_the_way(&body, march) else { return Vec::new() };
    let (local, wide) =
        (body.local(friend.body.center), body.half.x + friend.body.extent(body.right()) + CLEARANCE);
    let near = (local.y - friend.body.extent(heading) - body.half.y).max(0.0);
    let routes = [local.x - wide, local.x + wide].into_iter().flat_map(|across| {
        let past = body.world(Vector::new(across, march));
        let aside = unit.body.world(Vector::X * across);
        let straight_on = aside + unit.body.forward * march;
        [
            Route::default().then(aside, true).then(straight_on, false),
            Route::to(body.world(Vector::new(across, near))).then(past, false),
        ]
    });
    routes.collect()
}
