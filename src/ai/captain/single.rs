//! Where a single figure goes, and whom he attacks.

use super::hazards::Hazards;
use super::posture::Posture;
use super::prospects::Prospect;
use crate::ai::{best, worth};
use crate::battle::fire::{missile, split_move};
use crate::battle::movement::{self, Purpose, charge};
use crate::battle::skirmish::actions::{self, Action};
use crate::battle::skirmish::{engagement, wayfinding};
use crate::battle::{Order, Route, Unit, View};
use crate::geometry::Angle;
use crate::rules::man_to_man::Stance;
use crate::rules::{Inches, TerrainKind};
use crate::scenario::UnitId;

/// What an inch of progress is worth, as a share of the man's own worth.
const HASTE: f64 = 0.04;

/// A route as far as `allowance` takes him, so that the order itself ends there.
fn prospect(view: &View, unit: &Unit, route: &Route, allowance: Inches) -> Option<Prospect> {
    let plan = movement::plan_route(view, unit, route, Purpose::March, allowance).ok()?;
    let legs = plan.path.windows(2).filter(|pair| pair[0].facing == pair[1].facing);
    let cut = legs.fold(Route::default(), |route, pair| route.then(unit.layout.body(pair[1]).center, false));
    let route = if plan.contact.is_some() { route.clone() } else { cut };
    Some(Prospect { after: unit.at(plan.end()), route, plan })
}

/// Standing still, and steps in every direction, some of them along `way`.
fn spots(view: &View, unit: &Unit, way: Option<&Route>, allowance: Inches) -> Vec<Prospect> {
    let ring = (0..12).map(|hour| {
        Route::to(unit.body.center + Angle::new(f64::from(hour) * 30.0).forward() * allowance.get())
    });
    let steps = ring.flat_map(|route| [(route.clone(), 1.0), (route, 0.4)]);
    let onward = way.into_iter().flat_map(|way| [1.0, 0.75, 0.5, 0.25].map(|share| (way.clone(), share)));
    let routes = [(Route::default(), 1.0)].into_iter().chain(onward).chain(steps);
    let spots = routes.filter_map(|(route, share)| prospect(view, unit, &route, allowance.times(share)));
    spots.filter(|spot| spot.plan.contact.is_none()).collect()
}

/// The inches left to go from a place, joining the way at the corner that it is making for.
fn still_to_go(view: &View, way: &Route, after: &Unit) -> f64 {
    let corners: Vec<_> = way.waypoints.iter().map(|waypoint| waypoint.to.vector()).collect();
    let here = after.body.center;
    let by = |at: usize| {
        let rest: f64 = corners[at..].windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let bars = |kind: TerrainKind| kind.is_closed(false, false) || kind.is_raised();
        let mut walls =
            view.features().filter(|feature| bars(feature.kind) && !feature.region.contains(here));
        let barred = walls.any(|wall| !wall.region.spans(here, corners[at]).is_empty());
        here.distance(corners[at]) + rest + if barred { 12.0 } else { 0.0 }
    };
    (0..corners.len()).map(by).fold(f64::MAX, f64::min)
}

/// His best charge or advance into melee, from in front or by way of the foe's left or rear.
pub fn best_attack(view: &View, unit: &Unit, hazards: &Hazards) -> Option<(Order, f64)> {
    let left = unit.move_left(view.options());
    let reach = unit.troop().pace.charge.max(left + unit.zone.0).get();
    let mut near: Vec<_> =
        view.enemies_of(unit).filter(|enemy| enemy.body.is_within(&unit.body, reach)).collect();
    near.sort_by_key(|enemy| Inches::new(enemy.body.distance(&unit.body)));
    let attacks = near.into_iter().take(5).flat_map(|enemy| {
        let (id, at) = (unit.id, enemy.body.center);
        let charge = charge::plan(view, unit, enemy, None)
            .ok()
            .map(|plan| (Order::Charge { unit: id, target: enemy.id, aim: None }, plan));
        let wide = unit.body.half.x + enemy.body.half.x + unit.zone.0.get() + 0.6;
        let round = [-55.0, -100.0, 145.0, -145.0].map(|bearing| {
            Route::to(at + enemy.pose.facing.turned(bearing).forward() * wide).then(at, false)
        });
        let direct = wayfinding::route_to(view, unit, &Route::default(), at, left);
        let marches =
            [direct].into_iter().chain(round).filter_map(move |route| prospect(view, unit, &route, left));
        let marches = marches.filter(|march| march.plan.contact.is_some());
        charge
            .into_iter()
            .chain(marches.map(move |march| (Order::Move { unit: id, route: march.route }, march.plan)))
    });
    best(attacks, |(_, plan)| hazards.of_attack(plan)).map(|((order, _), gain)| (order, gain))
}

/// What his best shot from a place is worth.
fn best_shot(view: &View, unit: &Unit) -> Option<(UnitId, f64)> {
    let shots = missile::targets(view, unit);
    best(shots, |(target, aim)| worth::of_volley(target, &aim.roll, 0.0))
        .map(|((target, _), gain)| (target.id, gain))
}

/// Out of a fight that he is likely to lose, once he is allowed to leave it.
fn step_out(view: &View, unit: &Unit, hazards: &Hazards) -> Option<Order> {
    let chance = |foe| {
        engagement::duel(view, unit, foe)
            .map_or(1.0, |(duel, role)| duel.chances([Stance::default(); 2])[role])
    };
    let losing = unit.foes().map(chance).product::<f64>() < 0.3
        && unit.foes().all(|foe| view[foe].foes().count() == 1);
    let ways_out = spots(view, unit, None, unit.march())
        .into_iter()
        .filter(|spot| losing && spot.plan.distance > Inches::ZERO);
    best(ways_out, |spot| -hazards.of_place(&spot.after))?.0.order()
}

fn ride_and_shoot(view: &View, unit: &Unit, way: Option<&Route>, hazards: &Hazards) -> Option<Order> {
    let rides = spots(view, unit, way, split_move::first_half(view, unit).ok()? - Inches::new(0.05));
    let shots = rides.into_iter().filter_map(|ride| {
        let (target, gain) = best_shot(view, &ride.after)?;
        let gain = gain - 0.3 * hazards.of_arrows(&ride.after) * worth::of(unit);
        Some((Order::SplitMove { unit: unit.id, route: ride.route, target }, gain))
    });
    best(shots, |shot| shot.1).filter(|best| best.1 > 0.0).map(|((order, _), _)| order)
}

pub fn order(view: &View, unit: &Unit) -> Option<Order> {
    let (hazards, own, left) = (Hazards::new(view), worth::of(unit), unit.move_left(view.options()));
    if unit.in_melee() {
        return step_out(view, unit, &hazards);
    }
    let posture = Posture::of(view, unit.side());
    let way = posture.goal(view, unit).map(|goal| {
        let corners = wayfinding::way(view, unit, unit.body.center, goal).unwrap_or(vec![goal]);
        corners.into_iter().fold(Route::default(), |route, corner| route.then(corner, false))
    });
    let at_door = |way: &Route| {
        prospect(view, unit, way, unit.march()).and_then(|spot| spot.plan.stop)
            == Some(movement::Stop::Closed(TerrainKind::Door))
    };
    if actions::plan(view, unit, Action::OpenDoor).is_ok() && way.as_ref().is_some_and(at_door) {
        return Some(Order::Act { unit: unit.id, action: Action::OpenDoor });
    } else if actions::plan(view, unit, Action::Mount).is_ok() {
        return Some(Order::Act { unit: unit.id, action: Action::Mount });
    }
    movement::free_to_march(view, unit).ok()?;

    let shooter = unit.troop().is_missile_troop();
    let (caution, enough) = match posture {
        _ if shooter => (if posture == Posture::Press { 0.6 } else { 1.0 }, 0.35 * own),
        _ if unit.man().is_some_and(|man| man.berserker) => (0.0, f64::MIN),
        Posture::Guard | Posture::Shoot => (1.0, 0.05 * own - 0.5 * hazards.of_place(unit)),
        Posture::Press => (0.35, -0.55 * own - 0.7 * hazards.of_place(unit)),
    };
    if let Some((attack, _)) =
        best_attack(view, unit, &hazards).filter(|attack| attack.1 > enough && !unit.is_paused())
    {
        return Some(attack);
    } else if let Some(order) = ride_and_shoot(view, unit, way.as_ref(), &hazards) {
        return Some(order);
    }

    let half = unit.march().half() - Inches::new(0.05);
    let mut choices = spots(view, unit, way.as_ref(), left - Inches::new(0.05));
    choices.extend(shooter.then(|| spots(view, unit, way.as_ref(), half.min(left))).into_iter().flatten());
    let standing_shots = f64::from(missile::shots_left(view, unit).unwrap_or(0));
    let score = |spot: &Prospect| {
        let shots = match spot.plan.cost() {
            Inches::ZERO => standing_shots,
            cost => standing_shots.min(1.0) * if cost <= half { 1.0 } else { 15.0 / 36.0 },
        };
        let fire = shooter.then(|| best_shot(view, &spot.after)).flatten().map(|shot| shot.1 * shots);
        let haste = if fire.is_some() || unit.is_paused() { 0.1 } else { 1.0 } * HASTE * own;
        let to_go =
            way.as_ref().map_or(3.0 * spot.plan.distance.get(), |way| still_to_go(view, way, &spot.after));
        let haste = if way.is_some() { haste } else { 0.1 * HASTE * own };
        let alone = if posture == Posture::Press { hazards.of_going_alone(&spot.after) } else { 0.0 };
        fire.unwrap_or(0.0)
            - alone
            - HASTE * own * posture.ground_given(view, unit, &spot.after)
            - haste * to_go
            - caution * (hazards.of_place(&spot.after) + hazards.on_the_way(&spot.plan) * own)
    };
    let (spot, _) = best(choices, score)?;
    spot.order().or_else(|| {
        let facing = unit.facing(view.nearest_enemy(unit)?.body.center).facing;
        (unit.pose.facing.turn_to(facing).abs() > 30.0)
            .then(|| Order::Move { unit: unit.id, route: Route::facing(facing) })
    })
}
