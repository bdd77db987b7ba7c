//! The places that a unit could go, and how safe each is.

use super::navigator::Way;
use crate::ai::worth;
use crate::battle::fire::missile;
use crate::battle::movement::{self, MovePlan, Purpose};
use crate::battle::{Order, Route, Unit, View};
use crate::geometry::Angle;
use crate::rules::{Inches, MissileKind};

/// A move, and the unit as it would stand after it.
pub struct Prospect {
    pub route: Route,
    pub plan: MovePlan,
    pub after: Unit,
}

impl Prospect {
    pub fn new(view: &View, unit: &Unit, route: Route, allowance: Inches) -> Option<Self> {
        let mut plan = movement::plan_route(view, unit, &route, Purpose::March, allowance).ok()?;
        let mut route = route;
        if let ([waypoint], None, true) =
            (&mut route.waypoints[..], plan.contact, allowance < unit.move_left(view.options()))
        {
            // The order itself carries no limit, so it must end where this plan does.
            waypoint.to = unit.layout.body(plan.last()).center.into();
            plan.stop = None;
        }
        Some(Self { after: unit.at(plan.end()), route, plan })
    }

    pub fn order(self) -> Option<Order> {
        let acts = self.plan.path.len() > 1 || self.plan.contact.is_some() || self.plan.joins.is_some();
        acts.then_some(Order::Move { unit: self.plan.unit, route: self.route })
    }
}

/// Standing still, and marches fanned round `heading` and round its present facing, with a few sidesteps.
pub fn fan(view: &View, unit: &Unit, heading: Angle, allowance: Inches) -> Vec<Prospect> {
    let (facing, far) = (unit.pose.facing, allowance.get());
    let toward =
        [0.0, 22.0, -22.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0].map(|veer| heading.turned(veer));
    let onward = [0.0, 22.0, -22.0, 44.0, -44.0].map(|veer| facing.turned(veer));
    let marches = toward.into_iter().chain(onward).map(|way| (way, far, false));
    let short = [0.66, 0.33].map(|part| (heading, far * part, false));
    let sidesteps = [heading, facing.turned(90.0), facing.turned(-90.0), facing.turned(180.0)]
        .map(|way| (way, far, true));
    let routes = marches.chain(short).chain(sidesteps);
    let routes = routes.map(|(way, inches, sidestep)| {
        Route::default().then(unit.body.center + way.forward() * inches, sidestep)
    });
    let routes = [Route::default(), Route::facing(heading)].into_iter().chain(routes);
    routes.filter_map(|route| Prospect::new(view, unit, route, allowance)).collect()
}

/// The inches still to go from a prospect, with what it will cost to turn that way.
pub fn still_to_go(view: &View, way: &Way, after: &Unit) -> f64 {
    let heading = way.heading(after.body.center);
    let turn = after.pose.facing.turn_to(heading).abs();
    // Pulling up close behind a friend means going round him next turn.
    let in_the_way = |friend: &Unit| {
        friend.id != after.id && after.body.sweep(heading.forward(), 2.0, &friend.body).is_some()
    };
    let detour = if view.army(after.side()).any(in_the_way) { after.body.half.x } else { 0.0 };
    way.distance(after.pose.at()) + 0.8 * after.turn_cost(turn, view.options()).get() + turn / 90.0 + detour
}

/// What the enemy could do next to a unit that stood here: his worst attack, and all his volleys.
pub fn danger(view: &View, unit: &Unit) -> f64 {
    let (mut attack, mut arrows) = (0.0_f64, 0.0);
    for enemy in view.enemies_of(unit).filter(|enemy| !enemy.in_melee() && !enemy.is_fleeing()) {
        if let Ok(aim) = missile::aim(view, enemy, unit) {
            let bows = enemy.troop().missile().is_some_and(|missile| missile.kind == MissileKind::Bow);
            arrows += aim.roll.mean_kills() * if bows { 2.0 } else { 1.0 };
        }
        let pace = enemy.troop().pace;
        let ahead =
            enemy.pose.has_in_arc(unit.body.nearest(enemy.pose.at()), 55.0, 55.0) || !enemy.is_formed();
        let reach = if ahead { pace.charge.max(pace.march) } else { pace.march.half() };
        if pace.charge > Inches::ZERO && enemy.body.is_within(&unit.body, reach.get() + 1.0) {
            let exposed = unit
                .aspect(unit.body.sector(enemy.body.center))
                .bonus()
                .map_or(0.0, |_| 0.15 * worth::of(unit));
            attack = attack.max(worth::of_matchup(view, enemy, unit) + exposed);
        }
    }
    attack + worth::of_losses(unit, arrows)
}

/// After marching, turns toward the nearest enemy as far as is free.
pub fn face_threat(view: &View, unit: &Unit) -> Option<Order> {
    let enemy = view
        .nearest_enemy(unit)
        .filter(|enemy| !unit.troop().is_lone() && enemy.body.is_within(&unit.body, 24.0))?;
    let wanted = unit.pose.facing.turn_to(Angle::of(enemy.body.center - unit.body.center));
    // A shooter's turning must not push it past half a move.
    let limit = if unit.troop().is_missile_troop() && !unit.activity.split_move {
        unit.march().half()
    } else {
        unit.march()
    };
    let totals = [180.0, 90.0, 45.0, 22.5].into_iter().filter(|&total| {
        let cost =
            unit.turn_cost(total, view.options()) - unit.turn_cost(unit.activity.turned, view.options());
        cost == Inches::ZERO
            || (unit.used(view.options()) + cost <= limit && cost <= unit.move_left(view.options()))
    });
    let most = (totals.fold(0.0, f64::max) - unit.activity.turned).max(0.0);
    let turn = wanted.clamp(-most, most);
    let route = Route::facing(unit.pose.facing.turned(turn));
    let prospect = Prospect::new(view, unit, route, unit.move_left(view.options()))?;
    prospect.plan.contact.is_none().then_some(prospect).filter(|_| turn.abs() > 4.0)?.order()
}
