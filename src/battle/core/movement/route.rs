//! Turns a route into a move plan: the turns it needs, their cost, and where it must stop.

use super::formation;
use super::freedom::{free_to_march, free_to_move};
use super::road::{by_road, keeps_to_road, runs_along_road};
use crate::battle::core::commander;
use crate::battle::core::prelude::*;

/// Units that may not fight stop this far outside a zone of control.
const STAND_OFF: f64 = 0.02;
/// In degrees. A sharper turn than this does not count as following the road.
const SHARPEST_BEND: f64 = 100.0;

pub fn plan_order(view: &View, unit: &Unit, route: &Route) -> Legal<Plan> {
    let on_the_spot = route.face.filter(|_| route.waypoints.is_empty());
    if let Some(facing) = on_the_spot.filter(|_| unit.morale.fleeing.is_some_and(|fleeing| fleeing.rallying))
    {
        return Ok(Plan::RallyFacing(unit.id, facing));
    }
    if on_the_spot.is_some() { free_to_move(unit) } else { free_to_march(view, unit) }?;
    let plan = plan_route(view, unit, route, Purpose::March, unit.move_left(view.options()))?;
    let end = unit.layout.body(plan.last());
    match (plan.stop, on_the_spot) {
        _ if unit.foes().any(|foe| view[foe].body.is_within(&end, unit.zone.0.get())) => {
            Err(Refusal::StillInReach)
        }
        _ if plan.path.len() > 1 || plan.contact.is_some() || plan.joins.is_some() => Ok(Plan::Move(plan)),
        (Some(Stop::Spent), Some(facing)) => {
            formation::plan(view, unit, Change::Facing(facing)).map(Plan::Change)
        }
        (stop, _) => Err(stop.map_or(Refusal::GoesNowhere, Refusal::Stopped)),
    }
}

/// Follows `route` as far as `allowance` and the table let it.
pub fn plan_route(
    view: &View,
    unit: &Unit,
    route: &Route,
    mut purpose: Purpose,
    mut allowance: Inches,
) -> Legal<MovePlan> {
    if unit.march() == Inches::ZERO && !route.waypoints.is_empty() {
        return Err(if unit.pace_effects.levitated { Refusal::Aloft } else { Refusal::MustFly });
    }
    let start = match (unit.joined_to, route.waypoints.first()) {
        (None, _) => unit.pose,
        (Some(_), None) => return Err(Refusal::GoesNowhere),
        (Some(host), Some(first)) => commander::leaving_pose(view, unit, &view[host], first.to.vector())
            .ok_or(Refusal::Stopped(Stop::Friend(host)))?,
    };
    if purpose == Purpose::March && keeps_to_road(view, unit, route) {
        purpose = Purpose::Road;
        allowance += unit.pace().road;
    }
    let plan = MovePlan::stationary(unit.id, purpose, start, allowance);
    let mut walk = RoutePlanner { mover: Mover::of(view, unit), plan };
    let walked =
        route.waypoints.iter().try_for_each(|waypoint| walk.leg(waypoint.to.vector(), waypoint.sidestep));
    let stop = walked.and_then(|()| route.face.map_or(Ok(()), |facing| walk.turn(facing, false))).err();
    Ok(walk.finish(stop, route.face))
}

struct RoutePlanner<'a> {
    mover: Mover<'a>,
    plan: MovePlan,
}

impl RoutePlanner<'_> {
    fn body(&self) -> Rect {
        self.mover.unit.layout.body(self.plan.last())
    }

    fn may_fight(&self) -> bool {
        self.mover.unit.troop().fights()
            && self.plan.purpose != Purpose::Feint
            && !matches!(self.plan.purpose, Purpose::SplitMove { .. })
    }

    fn turn(&mut self, facing: Angle, with_the_road: bool) -> Result<(), Stop> {
        let Mover { view, unit, .. } = self.mover;
        let free = with_the_road
            || unit.scale_facts().turns_freely
            || (unit.is_paused() && self.plan.distance == Inches::ZERO);
        let turned =
            self.plan.turned + if free { 0.0 } else { self.plan.last().facing.turn_to(facing).abs() };
        let turn_cost = unit.further_turn_cost(turned, view.options());
        if !within((self.plan.spent + turn_cost).get(), self.plan.allowance.get()) {
            return Err(Stop::Spent);
        }
        let pose = self.mover.pivot(self.plan.last(), facing)?;
        let zone = self.mover.zone_entered(&self.body(), &unit.layout.body(pose));
        if let Some(enemy) = zone.filter(|_| !self.may_fight()) {
            return Err(Stop::Enemy(enemy));
        }
        (self.plan.turned, self.plan.turn_cost) = (turned, turn_cost);
        self.plan.go(pose);
        zone.map_or(Ok(()), |enemy| Err(Stop::Zone(enemy)))
    }

    fn leg(&mut self, to: Vector, sidestep: bool) -> Result<(), Stop> {
        let Mover { view, unit, .. } = self.mover;
        let line = to - self.body().center;
        if line.length() <= TOLERANCE {
            return Ok(());
        }
        let ahead = self.body().local(to);
        let straight = ahead.y > 0.0 && ahead.x.abs() <= TOLERANCE;
        // A square faces all ways, so never needs to turn.
        let square = unit.ranks.formation == Formation::Square;
        if !straight && !sidestep && !square {
            let bend = self.plan.last().facing.turn_to(Angle::of(line)).abs() <= SHARPEST_BEND;
            let with_the_road =
                self.plan.purpose == Purpose::Road && bend && runs_along_road(view, to - line, to);
            self.turn(Angle::of(line), with_the_road)?;
        }
        let body = self.body();
        let sideways = !straight && (sidestep || square);
        let direction = if sideways { line.normalize() } else { body.forward };
        let mover = Mover {
            rate: if sideways && unit.is_formed() { 2.0 } else { self.mover.rate },
            whole_move: unit.used(view.options()) + self.plan.cost() == Inches::ZERO
                && self.plan.allowance >= unit.march(),
            ..self.mover
        };
        let budget = self.plan.unspent().get();
        let mut stride = match self.may_fight() {
            true => mover.view.scale().stride(&mover, &body, direction, line.length(), budget),
            false => mover.stride(&body, direction, line.length(), budget),
        };
        if let Some(Stop::Zone(enemy)) = stride.stop.filter(|_| !self.may_fight()) {
            stride.distance = (stride.distance - STAND_OFF).max(0.0);
            stride.stop = Some(Stop::Enemy(enemy));
        }
        if stride.distance > TOLERANCE {
            self.plan.go(self.plan.last().shifted(direction * stride.distance));
            self.plan.distance += Inches::new(stride.distance);
            self.plan.spent += Inches::new(stride.cost);
            self.plan.uphill |= stride.uphill;
        }
        match stride.stop {
            Some(Stop::Closed(kind)) if kind.is_low() => self.vault(to, direction, kind),
            stop => stop.map_or(Ok(()), Err),
        }
    }

    /// Climbs a low wall for half a move, and continues toward `to`.
    fn vault(&mut self, to: Vector, direction: Vector, wall: TerrainKind) -> Result<(), Stop> {
        let Mover { view, unit, .. } = self.mover;
        let (body, price) = (self.body(), unit.march().half());
        let wanted = (to - body.center).dot(direction);
        let (far, met) = view
            .scale()
            .vault(&self.mover, &body, direction)
            .filter(|&(far, _)| wanted >= far / 2.0 && within(price.get(), self.plan.unspent().get()))
            .ok_or(Stop::Closed(wall))?;
        if let Some(enemy) = met.filter(|_| !self.may_fight()) {
            return Err(Stop::Enemy(enemy));
        }
        self.plan.go(self.plan.last().shifted(direction * far));
        self.plan.distance += Inches::new(far);
        self.plan.spent += price;
        match met {
            Some(enemy) => Err(Stop::Zone(enemy)),
            None if wanted > far => self.leg(to, false),
            None => Ok(()),
        }
    }

    fn finish(mut self, stop: Option<Stop>, face: Option<Angle>) -> MovePlan {
        let Mover { view, unit, .. } = self.mover;
        self.plan.stop = stop;
        if self.plan.purpose == Purpose::Road && self.plan.distance == Inches::ZERO {
            self.plan.purpose = Purpose::March;
        }
        if let Some(Stop::Friend(friend)) = stop {
            self.plan.joins = commander::may_join(unit, &view[friend]).then_some(friend);
        }
        view.scale().end_move(&self.mover, &mut self.plan, face);
        self.plan
    }
}

/// The best way to add `place` to a route: by road, by turning toward it, or by stepping sideways or back.
pub fn route_to(view: &View, unit: &Unit, before: &Route, place: Vector, allowance: Inches) -> Route {
    if let Some(route) = view.scale().find_route(&Mover::of(view, unit), before, place, allowance) {
        return route;
    }
    let road = by_road(view, unit, place).filter(|_| before.waypoints.is_empty());
    let ways = [before.clone().then(place, false), before.clone().then(place, true)];
    let shortfall = |route: &Route| {
        plan_route(view, unit, route, Purpose::March, allowance).map_or(i64::MAX, |plan| {
            let short = unit.layout.body(plan.last()).center.distance(place);
            // Turning toward the goal is what a player expects, unless a sidestep is clearly better.
            let sideways = route.waypoints.last().is_some_and(|waypoint| waypoint.sidestep);
            let penalty = if sideways && (plan.stop.is_some() || !unit.is_formed()) { 1.0 } else { 0.0 };
            ((short + penalty + plan.cost().get() / 50.0) * 1000.0) as i64
        })
    };
    road.into_iter().chain(ways).min_by_key(shortfall).unwrap_or_default()
}
