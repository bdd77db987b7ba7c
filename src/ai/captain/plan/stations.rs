//! Where each unit of a line and of its reserve should stand at the end of this move. A line advances as far as
//! is best for all of its units together, and no faster than its slowest.

use super::balance::center_of;
use super::groups::{Axis, Line};
use super::{Plan, Planner, Strategy, Wing, wings};
use crate::ai::captain::prelude::*;
use crate::ai::captain::troops::LineMember;
use crate::battle::Outcome;
use crate::battle::core::movement::Mover;

/// The widest gap, in inches, that a line leaves between neighbors, and the most that a unit sidesteps to close one.
const GAP: f64 = 2.0;
const CLOSING: f64 = 1.5;
/// A gap is left open for missile troops who stand within so many inches behind it or in front of it.
const BEHIND_A_GAP: f64 = 6.0;
/// In degrees. A line wheels if its goal is further than the first from straight ahead of it, and breaks up if further
/// than the second.
const WHEEL: [f64; 2] = [12.0, 70.0];
/// The inches by which each unit of a refused wing stands behind its neighbor.
pub const ECHELON: f64 = 2.0;
/// The inches by which the front of a line stands beyond the objective that it holds.
const PAST: f64 = 1.5;
/// Units whose fronts are within so many inches are level with each other.
const LEVEL: f64 = 2.0;
/// The shares of its longest advance that a line considers.
const ADVANCES: [f64; 5] = [0.0, 0.3, 0.55, 0.8, 1.0];

#[derive(Clone, Copy, Debug)]
pub struct Station {
    /// The unit's center.
    pub at: Vector,
    pub facing: Angle,
    /// Whether the line has chosen this place for all its units together. Any other unit may prefer another.
    pub in_line: bool,
    pub why: Why,
}

/// The place that a line faces, and any place at which it stops.
fn goal(Planner { view, side, .. }: Planner, plan: &Plan, line: &Line) -> Option<(Vector, Option<Vector>)> {
    let here = line.axis.world(Vector::ZERO);
    let objective = |objective: usize| view.scenario.objectives[objective].1;
    let weight = |enemy: &Unit| {
        let near = 1.0 / (10.0 + enemy.body.center.distance(here)).powi(3);
        near * f64::from(enemy.strength()) * if enemy.troop().is_horse() { 0.3 } else { 1.0 }
    };
    let enemy = || center_of(view.army(side.other()).filter(|enemy| enemy.is_steady()), weight);
    match plan.strategy {
        Strategy::StormObjective(target) => Some((objective(target), None)),
        Strategy::Guard(post) => {
            let local = line.axis.local(objective(post));
            let is_aside = local.x.abs() > line.width() / 2.0 && local.y > Outcome::OBJECTIVE_RANGE;
            let stop = objective(post) + line.facing.forward() * PAST;
            Some((if is_aside { objective(post) } else { enemy()? }, Some(stop)))
        }
        // A line that holds faces the enemy. Unless it is waiting, it goes just past an objective in its path.
        Strategy::Hold { .. } if !plan.waits() => {
            let posts = plan.posts.iter().map(|&post| objective(post));
            let ahead = posts
                .filter(|&at| line.axis.local(at).x.abs() < line.width() / 2.0 + Outcome::OBJECTIVE_RANGE);
            let stop = best(ahead, |at| -at.distance(here)).map(|at| at + line.facing.forward() * PAST);
            Some((enemy()?, stop.or(Some(here))))
        }
        Strategy::Hold { .. } | Strategy::FallBack => Some((enemy()?, Some(here))),
        _ => Some((enemy()?, None)),
    }
}

/// The degrees by which the line should wheel toward `goal`, or `None` if the goal is too far round.
fn wheel(line: &Line, goal: Vector, pace: f64, stance: Stance) -> Option<f64> {
    let local = line.axis.local(goal);
    let beyond = local.x - local.x.clamp(0.6 * line.end(Wing::Left), 0.6 * line.end(Wing::Right));

    let bearing = libm::atan2(beyond, local.y).to_degrees();
    let most = (0.7 * pace / line.width()).to_degrees().min(44.0);
    // A wheel costs time, which an assault cannot spare.
    let least = WHEEL[0] * if stance == Stance::Storm { 2.5 } else { 1.0 };
    let degrees =
        if bearing.abs() < least || most < WHEEL[0] / 2.0 { 0.0 } else { bearing.clamp(-most, most) };
    (bearing.abs() < WHEEL[1]).then_some(degrees)
}

/// One unit's place in a line, measured from the line's axis after any wheel.
struct Slot<'a> {
    unit: &'a Unit,
    across: f64,
    /// Where its front is now, and the furthest that it can get.
    depth: f64,
    furthest: f64,
    /// How far it keeps behind the line's front.
    back: f64,
}

impl Slot<'_> {
    /// `retires` is the most inches that the unit may step back.
    fn center(&self, axis: &Axis, front: f64, retires: f64) -> Vector {
        let depth = (front - self.back).clamp(self.depth - retires, self.furthest.max(self.depth));
        axis.world(Vector::new(self.across, depth - self.unit.body.half.y))
    }
}

fn slots<'a>(view: &View, plan: &Plan, line: &Line<'a>, axis: &Axis, facing: Angle) -> Vec<Slot<'a>> {
    let (count, middle) = (line.front.len(), line.front.len() / 2);
    let mut across: Vec<_> = line.front.iter().map(|unit| axis.local(unit.body.center).x).collect();
    // Close up toward the middle, and open out any units that the wheel would bring too close.
    for (at, inner) in
        (middle + 1..count).map(|at| (at, at - 1)).chain((0..middle).rev().map(|at| (at, at + 1)))
    {
        let (sign, flush) =
            (if at > inner { 1.0 } else { -1.0 }, line.front[at].body.half.x + line.front[inner].body.half.x);
        let gap = sign * (across[at] - across[inner]) - flush;
        let between =
            Rect::along(line.front[at].body.center, line.front[inner].body.center, 2.0 * BEHIND_A_GAP);
        let is_in_the_gap =
            |it: &Unit| (axis.local(it.body.center).x - axis.local(between.center).x).abs() < gap / 2.0;
        let has_shooters = || {
            view.friends_near(line.front[at], &between, 0.0).any(|it| it.is_shooter() && is_in_the_gap(it))
        };
        let shift = if gap > GAP + 0.5 && !has_shooters() && plan.errand(line.front[at]).is_none() {
            -(gap - GAP).min(CLOSING)
        } else {
            (-gap).max(0.0)
        };
        across[at] += sign * shift;
    }
    let slots = line.front.iter().zip(across).enumerate().map(|(at, (&unit, across))| {
        let local = axis.local(unit.body.center);
        let turn = unit.further_turn_cost(unit.pose.facing.turn_to(facing).abs(), view.options()).get();
        let left =
            (unit.move_left(view.options()).get() - turn - 2.0 * (across - local.x).abs() - 0.1).max(0.0);
        let body = Rect { forward: facing.forward(), ..unit.body };
        let zones = view.opponents_near(unit, body, left + 1.0);
        let zones = zones.filter_map(|enemy| {
            body.sweep_to_within(body.forward, left, &enemy.body, enemy.zone.0.get() + 0.2)
        });
        let room = zones.fold(Mover::of(view, unit).ground_ahead(&body, left), f64::min);
        let steps_back = match plan.strategy {
            Strategy::RefuseFlank(Wing::Left) => middle.saturating_sub(at),
            Strategy::RefuseFlank(Wing::Right) => (at + 1).saturating_sub(count - middle),
            _ => 0,
        };
        let depth = local.y + unit.body.half.y;
        Slot { unit, across, depth, furthest: depth + room, back: ECHELON * steps_back.min(4) as f64 }
    });
    slots.collect()
}

/// A line as it will stand at the end of the move.
#[derive(Clone, Copy)]
pub struct Advance {
    pub axis: Axis,
    pub facing: Angle,
    pub front: f64,
    pub ends: [f64; 2],
}

fn advance(planner: Planner, plan: &Plan, line: &Line, stations: &mut [Option<Station>]) -> Option<Advance> {
    let Planner { view, weights, .. } = planner;
    let pace = line.front.iter().map(|unit| unit.march().get()).fold(f64::MAX, f64::min);
    let (goal, stop) = goal(planner, plan, line)?;
    let degrees = wheel(line, goal, pace, plan.stance)?;
    let facing = line.facing.turned(if plan.strategy == Strategy::FallBack { 0.0 } else { degrees });
    let axis = Axis::new(line.axis.world(Vector::ZERO), facing.forward());
    let slots = slots(view, plan, line, &axis, facing);

    // The line dresses on its foremost unit, and waits for its slowest. In an assault it leaves the slower half behind.
    let foremost = slots.iter().map(|slot| slot.depth + slot.back).fold(f64::MIN, f64::max);
    let rearmost = slots.iter().map(|slot| slot.depth + slot.back).fold(f64::MAX, f64::min);
    let mut reaches: Vec<_> = slots.iter().map(|slot| slot.furthest + slot.back).collect();
    reaches.sort_by(f64::total_cmp);
    let slowest = reaches[if plan.stance == Stance::Storm { reaches.len() / 2 } else { 0 }].max(foremost);
    let furthest = stop.map_or(slowest, |stop| slowest.min(axis.local(stop).y.max(foremost)));
    // A line that wheels must dress as well, or each unit would only turn where it stands.
    let is_wheeling = facing != line.facing;
    let least = if is_wheeling || foremost - rearmost > 1.0 { foremost } else { rearmost };

    let members: Vec<_> = slots.iter().map(|slot| LineMember::new(view, slot.unit, plan, weights)).collect();
    let in_range = slots.iter().zip(&members).filter(|(_, member)| member.can_get_out_of_range);
    let last_in_range =
        in_range.map(|(slot, _)| slot.depth).reduce(f64::min).filter(|_| plan.strategy == Strategy::FallBack);
    // A line steps back at half speed.
    let retires = last_in_range.map_or(0.0, |_| pace / 2.0 - 0.1);
    let center = |slot: &Slot, front: f64| {
        if front == rearmost && facing == line.facing && last_in_range.is_none() {
            slot.unit.body.center
        } else {
            slot.center(&axis, front, retires)
        }
    };
    let worth = |&front: &f64| {
        slots
            .iter()
            .zip(&members)
            .map(|(slot, member)| member.worth_at(center(slot, front), facing))
            .sum::<f64>()
    };
    let fronts = ADVANCES.map(|share| least + share * (furthest - least));
    let fronts = fronts.into_iter().filter(|&front| front == least || front > foremost + 1.0);
    let stays = [rearmost].into_iter().filter(|&it| it < least && !is_wheeling);
    // If only units ahead of the line are in range, they come back to it and the rest stand.
    let retired = last_in_range.map(|depth| rearmost - if depth < rearmost + LEVEL { retires } else { 0.0 });
    let front = retired.or_else(|| best(stays.chain(fronts), worth))?;

    let station = |at, why| Some(Station { at, facing, in_line: true, why });
    for slot in &slots {
        stations[slot.unit.id.index()] = station(center(slot, front), Why::KeepLine);
    }
    for unit in line.reserve.iter().filter(|unit| !is_near_a_melee(view, unit)) {
        let local = axis.local(unit.body.center);
        let ahead = slots
            .iter()
            .filter(|slot| (slot.across - local.x).abs() < slot.unit.body.half.x + unit.body.half.x);
        let rear =
            ahead.map(|slot| axis.local(center(slot, front)).y - slot.unit.body.half.y).fold(front, f64::min);
        let depth = (rear - 3.0 - unit.body.half.y)
            .clamp(local.y - (rearmost - front).max(0.0), local.y + unit.march().get() - 0.1);
        stations[unit.id.index()] = station(axis.world(Vector::new(local.x, depth)), Why::Reserve);
    }
    let end = |slot: &Slot, wing: Wing| slot.across + wing.sign() * slot.unit.body.half.x;
    Some(Advance {
        axis,
        facing,
        front,
        ends: [end(&slots[0], Wing::Left), end(&slots[slots.len() - 1], Wing::Right)],
    })
}

pub fn is_near_a_melee(view: &View, unit: &Unit) -> bool {
    let reach = 1.5 * unit.charge_reach();
    view.enemies_near(unit, unit.body, reach)
        .any(|enemy| enemy.in_melee() && enemy.body.is_within(&unit.body, reach))
}

/// The stations by unit, and the horse that are enveloping.
pub fn assign(planner: Planner, plan: &Plan) -> (Vec<Option<Station>>, Vec<UnitId>) {
    let Planner { view, side, .. } = planner;
    let mut stations = vec![None; view.units.len()];
    let lines = Line::all(view, side, plan);
    let advances: Vec<_> =
        lines.iter().filter_map(|line| advance(planner, plan, line, &mut stations)).collect();
    let enveloping = wings::enveloping(planner, plan, lines.first().filter(|_| !advances.is_empty()));
    if let Some(main) = advances.first() {
        wings::recall_strays(planner, plan, main, &mut stations);
    }
    wings::place_shooters(planner, plan, &advances, &mut stations);
    wings::place_horse(planner, plan, &advances, &enveloping, &mut stations);
    (stations, enveloping)
}
