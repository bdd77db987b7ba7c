//! A man's march round a friend who stands in his way.

use crate::ai::captain::prelude::*;
use crate::battle::Stop;

/// The inches left between a man and a friend whom he passes, or halts behind.
const CLEARANCE: f64 = 0.15;
/// The most friends that one march goes round.
const MOST: usize = 2;

fn blocker(plan: &MovePlan) -> Option<UnitId> {
    let Some(Stop::Friend(friend)) = plan.stop else { return None };
    plan.joins.is_none().then_some(friend)
}

/// The route that a plan takes, less its last `short` inches.
pub fn route_of(unit: &Unit, plan: &MovePlan, short: f64) -> Route {
    let mut points: Vec<_> = plan.path.iter().map(|&pose| unit.layout.body(pose).center).collect();
    points.dedup_by(|a, b| a.distance(*b) < 0.01);
    if let [.., from, to] = &mut points[..] {
        *to = to.move_towards(*from, short);
    }
    points.into_iter().skip(1).fold(Route::default(), |route, at| route.then(at, false))
}

/// A march along `route`, with a corner added to pass each friend in the way. If there is no room to pass, it is the
/// march that stops against the friend.
pub fn march(view: &View, unit: &Unit, route: Route, allowance: Inches) -> Option<(Order, MovePlan)> {
    let mut points: Vec<_> = route.waypoints.iter().map(|it| it.to.vector()).collect();
    let mut found = moves::march(view, unit, route, allowance)?;
    for _ in 0..MOST {
        let Some(friend) = blocker(&found.1).map(|friend| &view[friend].body) else { break };
        let ends = [unit.body.center].into_iter().chain(points.iter().copied());
        let stop = unit.layout.body(found.1.end()).center;
        let is_blocked = |(from, to): &(Vector, Vector)| {
            from.distance(stop) + stop.distance(*to) < from.distance(*to) + 0.01
        };
        let Some((leg, (from, to))) =
            ends.zip(points.iter().copied()).enumerate().find(|leg| is_blocked(&leg.1))
        else {
            break;
        };
        // The corner is on a tangent to the friend's base, and just past him.
        let ((toward, gap), radius) =
            ((friend.center - from).normalize_and_length(), friend.half.x + unit.body.half.x + CLEARANCE);
        let sine = (radius / gap).min(1.0);
        let cosine = (1.0 - sine * sine).sqrt();
        let nearer = (to - from).dot(toward.perp()).signum();
        let mut ways = [nearer, -nearer].into_iter().filter_map(|side| {
            let mut points = points.clone();
            points.insert(
                leg,
                from + (toward * cosine + toward.perp() * side * sine) * (gap * cosine + radius),
            );
            let route = points.iter().fold(Route::default(), |route, &at| route.then(at, false));
            Some((moves::march(view, unit, route, allowance)?, points))
        });
        let left = |plan: &MovePlan| unit.layout.body(plan.end()).center.distance(to);
        let is_better = |plan: &MovePlan| {
            plan.contact.is_some()
                || left(plan) < left(&found.1) - 0.5
                || (blocker(plan).is_none() && plan.distance.get() > found.1.distance.get() + 2.0 * radius)
        };
        let Some(way) = ways.find(|way| is_better(&way.0.1)) else { break };
        (found, points) = way;
    }
    Some(found)
}

/// The same, but it halts a little short of a friend whom it cannot pass.
pub fn march_clear(view: &View, unit: &Unit, route: Route, allowance: Inches) -> Option<MovePlan> {
    let (_, plan) = march(view, unit, route, allowance)?;
    if blocker(&plan).is_none() {
        return Some(plan);
    }
    let (_, plan) = moves::march(view, unit, route_of(unit, &plan, CLEARANCE), allowance)?;
    blocker(&plan).is_none().then_some(plan)
}
