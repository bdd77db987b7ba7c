//! Turns a group's maneuver into one ordinary order for each unit.

use std::collections::VecDeque;

use super::maneuver::{ADVANCE_STEP, WHEEL_STEP};
use super::{End, Front, Group, Maneuver, routes};
use crate::battle::core::draft::apply_plan;
use crate::battle::{MovePlan, Plan, Refusal, Route, Stop, check};
use crate::geometry::{Pose, Rect};
use crate::rules::{Formation, Inches};
use crate::scene::grammar;
use crate::ui::move_notes::Notes;
use crate::ui::panels::fight_odds;
use crate::ui::prelude::*;

/// A line with no room to turn opens its intervals by the first of these that gives it room.
const OPENINGS: [Opening; 6] = [
    Opening::Share(0.0),
    Opening::Share(0.015),
    Opening::Share(0.04),
    Opening::ByDepth,
    Opening::Share(0.1),
    Opening::Share(0.25),
];
/// The way to a drawn front that is out of reach is searched in this many steps.
const FORM_STEPS: u32 = 64;
/// The part of an advance that a wheel leaves is searched in this many steps.
const ADVANCE_PARTS: u32 = 32;

#[derive(Clone, Copy)]
enum Opening {
    /// Every interval widens by this share of the distance between its two units' centers.
    Share(f64),
    /// Each widens by as much as its units' corners swing out, which is more for deep units.
    ByDepth,
}

impl Opening {
    /// The inches added between two neighbors that turn by `degrees`, and whose centers are `apart` along the line.
    fn between(self, pair: &[&Unit], apart: f64, degrees: f64) -> f64 {
        let across = Vector::from_angle(degrees.to_radians()).abs();
        let swings = pair.iter().map(|unit| unit.body.half.dot(across) - unit.body.half.x);
        match self {
            Self::Share(share) => share * apart,
            Self::ByDepth => (swings.fold(0.0, f64::max) + ADVANCE_STEP).min(apart / 2.0),
        }
    }
}

pub struct GroupPlan {
    /// In the order that they must be given, since each unit makes room for the next.
    pub orders: Vec<(Order, Plan)>,
    pub notes: Notes,
    /// For each attack between bodies of troops, a description and the chance that the enemy gives way.
    pub odds: Vec<(String, f64)>,
    /// How much of the maneuver the group can make, if not all.
    pub limit: Option<Maneuver>,
}

impl GroupPlan {
    pub fn is_a_charge(&self) -> bool {
        self.orders.iter().any(|(order, _)| matches!(order, Order::Charge { .. }))
    }
}

/// A unit that cannot do its part, and why.
type Failure = (UnitId, Refusal);

#[derive(Default)]
struct Orders {
    given: Vec<(Order, Plan)>,
    /// The units that stop short, or get no order.
    left: Vec<Failure>,
}

struct Planner<'a> {
    /// The table before the group's move.
    start: &'a View,
    /// `start` with the orders planned so far carried out.
    table: View,
    /// The units as the player sees them, which is after the move if that is being amended.
    members: Vec<&'a Unit>,
    orders: Orders,
    /// The unit that keeps the group from going as far as it was sent.
    limited_by: Option<Failure>,
    limit: Option<Maneuver>,
}

pub fn plan(group: &Group, view: &View, maneuver: Maneuver) -> Result<GroupPlan, String> {
    let (start, members) = match maneuver.is_a_march() {
        true => (group.start(view), group.movers(view)),
        false => (view, group.units.iter().map(|&unit| &view[unit]).collect()),
    };
    let front = Front::of(&members).ok_or("None of the group can move again this turn")?;
    let (orders, limited_by, limit) = Default::default();
    let mut planner = Planner { start, table: start.clone(), members, orders, limited_by, limit };
    let heading = match maneuver {
        Maneuver::Advance { way, inches } => planner.advance(way, inches),
        Maneuver::Wheel { about, degrees } => planner.wheel(&front, about, degrees),
        Maneuver::Form(drawn) => planner.form(&front, &drawn),
        Maneuver::FaceAbout => planner.face_about(),
        Maneuver::Reform(formation) => planner.reform(formation),
        Maneuver::Charge { target, drag } => planner.charge(&start[target], drag)?,
    };
    let Planner { orders: Orders { given, left }, limited_by, limit, .. } = planner;
    if given.is_empty() {
        return Err(match limited_by.or(left.into_iter().next()) {
            Some((unit, Refusal::Stopped(Stop::Spent))) if group.can_amend() && maneuver.is_a_march() => {
                let has = grammar::agree(&view[unit].spec, "have");
                format!("{} {has} no move left for that", view[unit].name())
            }
            Some((unit, why)) => format!("{}: {}", view[unit].name(), why.words(view.scenario.scale)),
            None => Refusal::GoesNowhere.words(view.scenario.scale),
        });
    }
    let pace = limited_by.map_or(String::new(), |(unit, why)| limit_words(&view[unit], &why));
    let left = left.into_iter().map(|(unit, why)| (unit, why.words(view.scenario.scale)));
    let plans: Vec<_> = given.iter().map(|(_, plan)| plan).collect();
    let notes = Notes::of_group(start, heading + &pace, &plans, left.collect());
    let odds = plans.iter().filter_map(|plan| fight_odds::chance_to_win(start, plan)).collect();
    Ok(GroupPlan { orders: given, notes, odds, limit })
}

fn limit_words(unit: &Unit, why: &Refusal) -> String {
    let says = |phrase| format!(". {} {}", unit.name(), grammar::agree(&unit.spec, phrase));
    match *why {
        Refusal::Stopped(Stop::Spent) => says("set the pace"),
        Refusal::Stopped(stop) if routes::is_crowded(stop) => says("can get no further"),
        _ => format!("{}. {}", says("can get no further"), why.words(unit.spec.scale())),
    }
}

/// Sorts places so that the unit that leads along `way` goes first, and makes room for the rest.
fn leaders_first(start: &View, mut places: Vec<(UnitId, Pose)>, way: Vector) -> Vec<(UnitId, Pose)> {
    places.sort_by(|a, b| start[b.0].body.center.dot(way).total_cmp(&start[a.0].body.center.dot(way)));
    places
}

impl Planner<'_> {
    fn reset(&mut self) {
        self.members.iter().for_each(|unit| self.table.units.set(self.start[unit.id].clone()));
        self.table.pencilled.clear();
    }

    fn add(&mut self, orders: &mut Orders, order: Order, plan: Plan) {
        apply_plan(&mut self.table, &plan);
        orders.given.push((order, plan));
    }

    /// Takes each unit to its place. With `may_stop_short`, only running out of move is a failure, and a unit that is
    /// blocked stops alone.
    fn fill(&mut self, places: Vec<(UnitId, Pose)>, may_stop_short: bool) -> Result<Orders, Failure> {
        self.reset();
        let (start, mut orders, mut waits, mut queue) =
            (self.start, Orders::default(), places.len(), VecDeque::from(places));
        while let Some((id, place)) = queue.pop_front() {
            let unit = &start[id];
            if routes::is_at(unit, unit.pose, place) && unit.pose.facing == place.facing {
                continue;
            }
            let (made, why) = match routes::to_place(&self.table, unit, place) {
                Ok((order, plan)) => {
                    self.add(&mut orders, order, Plan::Move(plan));
                    continue;
                }
                Err(_) if may_stop_short => self.toward(unit, unit.layout.body(place).center),
                Err(why) => (None, why),
            };
            let may_clear = match why {
                Refusal::Stopped(Stop::Friend(friend)) => queue.iter().any(|waiting| waiting.0 == friend),
                Refusal::Stopped(Stop::NoRoomToTurn) => !queue.is_empty(),
                _ => false,
            };
            if may_clear && waits > 0 {
                waits -= 1;
                queue.push_back((id, place));
            } else if !may_stop_short || why == Refusal::Stopped(Stop::Spent) {
                return Err((id, why));
            } else {
                self.add_partial(&mut orders, made, (id, why));
            }
        }
        Ok(orders)
    }

    /// As much as the unit can go of the plain route to `to`, and why it gets no further.
    fn toward(&self, unit: &Unit, to: Vector) -> (Option<(Order, MovePlan)>, Refusal) {
        match routes::try_route(&self.table, unit, routes::plain(&self.table, unit, to)) {
            Ok((order, plan)) => {
                let why = Refusal::Stopped(plan.stop.unwrap_or(Stop::NoRoomToTurn));
                (Some((order, plan)), why)
            }
            Err(why) => (None, why),
        }
    }

    fn add_partial(&mut self, orders: &mut Orders, made: Option<(Order, MovePlan)>, failure: Failure) {
        // The warnings already tell of a unit that meets an enemy or joins a friend.
        if made.as_ref().is_none_or(|(_, plan)| plan.contact.is_none() && plan.joins.is_none()) {
            orders.left.push(failure);
        }
        made.into_iter().for_each(|(order, plan)| self.add(orders, order, Plan::Move(plan)));
    }

    /// Fills the places for the first of the `OPENINGS` that leaves everyone room.
    fn fill_opening_out(
        &mut self,
        places: impl Fn(Opening) -> Vec<(UnitId, Pose)>,
    ) -> Result<Orders, Failure> {
        let mut filled = self.fill(places(OPENINGS[0]), false);
        for &opening in &OPENINGS[1..] {
            if matches!(filled, Err((_, Refusal::Stopped(stop))) if routes::is_crowded(stop)) {
                filled = self.fill(places(opening), false);
            }
        }
        filled
    }

    /// Keeps the orders for the most steps, up to `most`, that `attempt` can plan. Returns that number.
    fn furthest(&mut self, most: u32, attempt: impl Fn(&mut Self, u32) -> Result<Orders, Failure>) -> u32 {
        let (mut possible, mut impossible, mut steps) = (0, most + 1, most);
        while steps > possible {
            match attempt(self, steps) {
                Ok(orders) => (self.orders, possible) = (orders, steps),
                Err(failure) => (self.limited_by, impossible) = (Some(failure), steps),
            }
            steps = possible.midpoint(impossible);
        }
        possible
    }

    fn advance(&mut self, way: Vector, inches: f64) -> String {
        // No unit can go further than this, so the search begins here.
        let ranges = self.members.iter().map(|now| {
            let unit = &self.start[now.id];
            let range = (unit.move_left(self.start.options()) + unit.pace().road).get();
            (unit.id, range - (now.body.center - unit.body.center).dot(way))
        });
        let slowest = ranges.filter(|range| range.1 < inches).min_by(|a, b| a.1.total_cmp(&b.1));
        self.limited_by = slowest.map(|(unit, _)| (unit, Refusal::Stopped(Stop::Spent)));
        let most = (slowest.map_or(inches, |slowest| slowest.1) / ADVANCE_STEP + 0.01) as u32;
        let steps = self.furthest(most, |planner, steps| {
            let by = way * ADVANCE_STEP * f64::from(steps);
            let places = planner.members.iter().map(|unit| (unit.id, unit.pose.shifted(by))).collect();
            planner.fill(leaders_first(planner.start, places, planner.travel() + by), true)
        });
        let inches = ADVANCE_STEP * f64::from(steps);
        self.limit = self.limited_by.is_some().then_some(Maneuver::Advance { way, inches });
        format!("Move {} together", Inches::new(inches))
    }

    /// How far the move being amended took the group, on average.
    fn travel(&self) -> Vector {
        let moves = self.members.iter().map(|unit| unit.body.center - self.start[unit.id].body.center);
        moves.sum::<Vector>() / self.members.len() as f64
    }

    /// A wheel that amends an advance shortens the advance, if the outer units have too little move for both.
    fn wheel(&mut self, front: &Front, about: End, degrees: f64) -> String {
        let (start, mut members, pivot) = (self.start, self.members.clone(), front.end(about));
        let outward = (front.end(about.other()) - pivot).normalize_or_zero();
        let radius = |unit: &Unit| (unit.body.center - pivot).dot(outward);
        members.sort_by(|a, b| radius(a).total_cmp(&radius(b)));
        let (inner, step) = (members[0], WHEEL_STEP * degrees.signum());
        let advance = inner.body.center - start[inner.id].body.center;
        let given_up = |parts: u32| advance * (1.0 - f64::from(parts) / f64::from(ADVANCE_PARTS));
        let attempt = |planner: &mut Self, steps: u32, parts: u32| {
            let degrees = step * f64::from(steps);
            let (rotation, origin) = (Vector::from_angle(degrees.to_radians()), pivot - given_up(parts));
            planner.fill_opening_out(|opening| {
                let outward_by = members.windows(2).scan(0.0, |sum, pair| {
                    *sum += opening.between(pair, radius(pair[1]) - radius(pair[0]), degrees);
                    Some(*sum)
                });
                let places = members.iter().zip([0.0].into_iter().chain(outward_by)).map(|(unit, by)| {
                    let arm = unit.body.center - pivot + outward * by;
                    let facing = unit.pose.facing.turned(degrees);
                    (unit.id, Pose::centered(origin + rotation.rotate(arm), facing, unit.layout.depth()))
                });
                // The front line goes first, and in each line the outer unit.
                leaders_first(start, places.collect(), front.facing.forward() + outward * 0.2)
            })
        };
        let (most, mut parts) = ((degrees / step).round() as u32, ADVANCE_PARTS);
        let mut steps = self.furthest(most, |planner, steps| attempt(planner, steps, parts));
        let is_short_of_move = matches!(self.limited_by, Some((_, Refusal::Stopped(stop))) if stop == Stop::Spent || routes::is_crowded(stop));
        if is_short_of_move && advance.length() > ADVANCE_STEP {
            let whole = (std::mem::take(&mut self.orders), self.limited_by.take());
            let further = self.furthest(most, |planner, steps| attempt(planner, steps, 0));
            if further <= steps {
                (self.orders, self.limited_by) = whole;
            } else {
                let limited_by = self.limited_by.take();
                parts = self.furthest(ADVANCE_PARTS - 1, |planner, parts| attempt(planner, further, parts));
                (steps, self.limited_by) = (further, limited_by);
            }
        }
        let degrees = step * f64::from(steps);
        self.limit = self.limited_by.is_some().then_some(Maneuver::Wheel { about, degrees });
        let wheel = format!("Wheel {}° {}", degrees.abs(), if degrees > 0.0 { "right" } else { "left" });
        match parts {
            ADVANCE_PARTS => wheel,
            _ => format!("{wheel}, giving up {} of the advance", Inches::new(given_up(parts).length())),
        }
    }

    /// If the drawn front is out of reach, the line forms as near to it as it can.
    fn form(&mut self, front: &Front, drawn: &Front) -> String {
        let (start, mut line, across) = (self.start, self.members.clone(), front.right() + drawn.right());
        line.sort_by(|a, b| a.body.center.dot(across).total_cmp(&b.body.center.dot(across)));
        let closed: f64 = line.iter().map(|unit| unit.body.width()).sum();
        let (turn, travel) =
            (front.facing.turn_to(drawn.facing), self.travel() + drawn.middle() - front.middle());
        let places = |share: f64, opening: Opening| {
            let gap = |pair: &[&Unit]| {
                opening.between(pair, pair[0].body.half.x + pair[1].body.half.x, turn * share)
            };
            let least = closed + line.windows(2).map(gap).fold(0.0, f64::max) * (line.len() - 1) as f64;
            let width = (front.width() + (drawn.width() - front.width()) * share).max(least);
            let interval = (width - closed) / (line.len() - 1).max(1) as f64;
            let facing = front.facing.turned(turn * share);
            let (middle, right) = (front.middle().lerp(drawn.middle(), share), facing.forward().perp());
            let places = line.iter().scan(-width / 2.0, |edge, unit| {
                let at = middle + right * (*edge + unit.body.half.x);
                *edge += unit.body.width() + interval;
                Some((unit.id, Pose::new(at, facing)))
            });
            let outer = -front.right() * turn.signum() * 0.2;
            leaders_first(start, places.collect(), travel.normalize_or_zero() + outer)
        };
        let steps = self.furthest(FORM_STEPS, |planner, steps| {
            planner.fill_opening_out(|opening| places(f64::from(steps) / f64::from(FORM_STEPS), opening))
        });
        if steps == 0 {
            self.close_on(places(1.0, OPENINGS[0]));
        }
        let words = match steps {
            0 => "Move toward this front",
            FORM_STEPS => "Form on this front",
            _ => "Form short of this front",
        };
        words.to_owned()
    }

    /// For units that cannot form a line this turn: each goes as near to its place as it can.
    fn close_on(&mut self, places: Vec<(UnitId, Pose)>) {
        self.reset();
        let (start, mut orders) = (self.start, Orders::default());
        for (id, place) in places {
            match routes::to_place(&self.table, &start[id], place) {
                Ok((order, plan)) => self.add(&mut orders, order, Plan::Move(plan)),
                Err(_) => {
                    let (made, why) = self.toward(&start[id], start[id].layout.body(place).center);
                    self.add_partial(&mut orders, made, (id, why));
                }
            }
        }
        (self.orders, self.limited_by) = (orders, None);
    }

    /// Gives each member the order that `order` makes for it, if that is legal.
    fn each(&mut self, order: impl Fn(&Unit) -> Option<Order>) {
        let mut orders = Orders::default();
        for unit in self.members.clone() {
            let Some(order) = order(unit) else { continue };
            match check(&self.table, &order) {
                Ok(plan) => self.add(&mut orders, order, plan),
                Err(why) => orders.left.push((unit.id, why)),
            }
        }
        self.orders = orders;
    }

    fn face_about(&mut self) -> String {
        self.each(|unit| {
            Some(Order::Move { unit: unit.id, route: Route::facing(unit.pose.facing.turned(180.0)) })
        });
        "Face about".to_owned()
    }

    fn reform(&mut self, formation: Formation) -> String {
        self.each(|unit| {
            let keeps = formation == Formation::Loose || formation.allows(unit.strength(), unit.layout.files);
            let files = if keeps { unit.layout.files } else { formation.usual_files(unit.strength()) };
            let changes = unit.troop().has_ranks() && unit.ranks.formation != formation;
            changes.then_some(Order::Reform { unit: unit.id, formation, files })
        });
        format!("Change to {} order", formation.name())
    }

    /// Each unit charges the enemy straight ahead of it, or else `target`. The rest keep level with the chargers.
    fn charge(&mut self, target: &Unit, drag: Option<Vector>) -> Result<String, String> {
        let (start, mut orders) = (self.start, Orders::default());
        let mut members: Vec<_> = self.members.iter().map(|unit| &start[unit.id]).collect();
        members.sort_by_key(|unit| unit.gap_to(target));
        let mut refused = Vec::new();
        for unit in members {
            match self.charge_by(unit, enemy_ahead(start, unit).unwrap_or(target)) {
                Ok((order, plan)) => self.add(&mut orders, order, plan),
                Err(why) => refused.push((unit, why)),
            }
        }
        let mut followers = Vec::new();
        for (unit, why) in refused {
            match self.charge_by(unit, target) {
                Ok((order, plan)) => self.add(&mut orders, order, plan),
                Err(_) => followers.push((unit.id, why)),
            }
        }
        let runs = orders.given.iter().filter_map(|(_, plan)| match plan {
            Plan::Move(plan) => Some(plan.distance.get()),
            _ => None,
        });
        let Some(run) = runs.reduce(f64::min) else { return self.attack_instead(drag, followers) };
        let chargers = orders.given.len();
        for (id, why) in followers {
            self.follow(&mut orders, &start[id], run);
            orders.left.push((id, why));
        }
        self.orders = orders;
        Ok(format!("Charge with {chargers} of {}", self.members.len()))
    }

    /// A charge that keeps as straight as it can, so that it leaves room for its neighbors.
    fn charge_by(&self, unit: &Unit, enemy: &Unit) -> Result<(Order, Plan), Refusal> {
        let ahead = unit.body.center + unit.body.forward * unit.body.center.distance(enemy.body.center);
        let order = Order::Charge { unit: unit.id, target: enemy.id, aim: Some(ahead.into()) };
        check(&self.table, &order).map(|plan| (order, plan))
    }

    /// Advances a unit that cannot charge by up to `inches`, without making contact.
    fn follow(&mut self, orders: &mut Orders, unit: &Unit, inches: f64) {
        let to = |inches: f64| unit.body.center + unit.body.forward * inches;
        let mut made = self.toward(unit, to(inches)).0;
        if let Some((_, plan)) = made.take_if(|(_, plan)| plan.contact.is_some()) {
            let short = unit.layout.body(plan.last()).center.distance(unit.body.center) - 2.0 * ADVANCE_STEP;
            made = self.toward(unit, to(short.max(0.0))).0.filter(|(_, plan)| plan.contact.is_none());
        }
        made.into_iter().for_each(|(order, plan)| self.add(orders, order, Plan::Move(plan)));
    }

    /// When nobody can charge: the advance by `drag` if it makes contact, or else the reason that there is no charge.
    fn attack_instead(&mut self, drag: Option<Vector>, refused: Vec<Failure>) -> Result<String, String> {
        let why = refused.first().map_or(String::new(), |(_, why)| why.words(self.start.scenario.scale));
        let heading = drag.map(|drag| self.advance(drag.normalize_or_zero(), drag.length()));
        let meets = |(_, plan): &(Order, Plan)| matches!(plan, Plan::Move(plan) if plan.contact.is_some());
        let heading = heading.filter(|_| self.orders.given.iter().any(meets));
        heading
            .map(|heading| format!("Not a charge. {why}\n{heading}"))
            .ok_or(format!("No charge, so nobody moves. {why}"))
    }
}

/// The nearest enemy that the unit would run into if it charged straight ahead.
fn enemy_ahead<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    let (front, reach) = (unit.body.front(), unit.pace().charge.get());
    let lane = Rect::along(front, front + unit.body.forward * reach, unit.body.width());
    let in_lane = view.opponents_near(unit, lane, 0.0).filter(|enemy| enemy.body.overlaps(&lane));
    in_lane.min_by_key(|enemy| unit.gap_to(enemy))
}
