//! The stations of those who keep with a line and are not part of it: horse, missile foot, and foot who have strayed.

use super::balance::foot_are_fighting;
use super::groups::{Axis, Line, is_line_foot, is_open_between, is_wing_horse};
use super::stations::{Advance, ECHELON, Station, is_near_a_melee};
use super::{Plan, Planner, Strategy, Wing};
use crate::ai::captain::prelude::*;
use crate::ai::captain::{Character, Temperament};
use crate::battle::core::movement::Mover;

/// A wing's stations are at most so many inches from the end of the line.
const WING_GAP: f64 = 2.5;
/// Troops further than this from a line do not keep with it.
const WING_RANGE: f64 = 24.0;
/// Missile foot stop keeping station so many inches out of range of an enemy who is coming, and wait for him.
const RECEIVING: f64 = 6.0;
/// The inches by which horse in reserve keep behind the line's front, and clear of friends whom they pass.
const RESERVE: f64 = 9.0;
const PASSING: f64 = 0.5;
/// Horse behind a line ride out to its end if that is within so many inches.
const TO_A_WING: f64 = 12.0;

/// A friend's place along a line, and half its width.
type Span = (f64, f64);

fn is_clear_of(taken: &[Span], across: f64, half_width: f64) -> bool {
    taken.iter().all(|&(at, wide)| (at - across).abs() >= wide + half_width)
}

/// Of the free places `gap` inches from one of `taken`, the nearest to `across`.
fn nearest_place_beside(taken: &[Span], across: f64, half_width: f64, gap: f64) -> Option<f64> {
    let beside = |&(at, wide): &Span| Wing::BOTH.map(|wing| at + wing.sign() * (wide + half_width + gap));
    let free = taken.iter().flat_map(beside).filter(|&at| is_clear_of(taken, at, half_width));
    best(free, |at| -(at - across).abs())
}

impl Advance {
    /// A station at `local`, if the unit could stand there.
    fn station(&self, view: &View, unit: &Unit, local: Vector, why: Why) -> Option<Station> {
        let at = self.axis.world(local);
        let body = Rect { center: at, forward: self.facing.forward(), ..unit.body };
        let is_open = body.is_on(view.ground().size) && Mover::of(view, unit).closed_under(&body).is_none();
        is_open.then_some(Station { at, facing: self.facing, in_line: false, why })
    }

    /// Whether the unit is at most `aside` inches beyond an end of the line, and not far ahead of it or behind it.
    fn is_near(&self, unit: &Unit, aside: f64) -> bool {
        let here = self.axis.local(unit.body.center);
        (self.ends[0] - aside..self.ends[1] + aside).contains(&here.x)
            && (here.y - self.front).abs() < WING_RANGE
    }

    /// A place for horse behind the line: straight ahead of them, or to one side of missile troops who are in the way.
    fn place_in_reserve(&self, view: &View, unit: &Unit) -> Vector {
        let (here, half) = (self.axis.local(unit.body.center), unit.body.half);
        let depth = here.y.max(self.front - RESERVE - half.y);
        let shoots = |friend: &&Unit| friend.is_shooter() || friend.troop().engine().is_some();
        let in_the_way: Vec<_> = view
            .friends_near(unit, &unit.body, WING_RANGE)
            .filter(shoots)
            .map(|friend| (self.axis.local(friend.body.center), friend.body.extent(unit.body.right())))
            .filter(|(at, _)| (here.y..depth + 2.0 * half.y).contains(&at.y))
            .map(|(at, wide)| (at.x, wide))
            .collect();
        let is_blocked = !is_clear_of(&in_the_way, here.x, half.x);
        let across = is_blocked.then(|| nearest_place_beside(&in_the_way, here.x, half.x, PASSING)).flatten();
        Vector::new(across.unwrap_or(here.x), depth)
    }

    fn is_between_the_ends(&self, across: f64) -> bool {
        (self.ends[0]..self.ends[1]).contains(&across)
    }
}

fn free_troops<'a>(Planner { view, side, .. }: Planner<'a>, plan: &Plan) -> impl Iterator<Item = &'a Unit> {
    view.army(side).filter(|unit| unit.is_unengaged() && !plan.is_detached(unit))
}

/// The enveloping wing sets out when the foot are two moves from the enemy, so that they arrive together. A horseman's
/// sets out at once.
pub fn enveloping(
    planner @ Planner { view, side, .. }: Planner,
    plan: &Plan,
    main: Option<&Line>,
) -> Vec<UnitId> {
    let (Strategy::Envelop(wing), Some(axis)) = (plan.strategy, Axis::of_army(view, side)) else {
        return Vec::new();
    };
    let is_close = |unit: &&Unit| {
        view.nearest_enemy(unit).is_some_and(|it| it.body.is_within(&unit.body, 2.5 * unit.march().get()))
    };
    let is_due = planner.character == Character::Of(Temperament::Horseman)
        || main.is_none_or(|line| line.front.iter().any(is_close));
    let horse = free_troops(planner, plan).filter(|unit| is_due && is_wing_horse(unit));
    horse.filter(|unit| axis.wing_of(unit) == wing).map(|unit| unit.id).collect()
}

/// Horse stand level with the line and beyond its ends, or in reserve if they are far from both ends and behind it.
pub fn place_horse(
    planner: Planner,
    plan: &Plan,
    advances: &[Advance],
    enveloping: &[UnitId],
    stations: &mut [Option<Station>],
) {
    let keeps_station = |unit: &&Unit| {
        is_wing_horse(unit) && !enveloping.contains(&unit.id) && !is_near_a_melee(planner.view, unit)
    };
    let mut horse: Vec<_> = free_troops(planner, plan).filter(keeps_station).collect();
    for line @ &Advance { axis, front, mut ends, .. } in advances {
        let local = |unit: &Unit| axis.local(unit.body.center);
        let mut wings: Vec<_> = horse.extract_if(.., |unit| line.is_near(unit, WING_RANGE)).collect();
        wings.sort_by(|a, b| local(a).x.abs().total_cmp(&local(b).x.abs()));
        for unit in wings {
            let (wing, half, here) = (axis.wing_of(unit), unit.body.half, local(unit));
            let (at, why) = if line.is_between_the_ends(here.x) {
                let reserve = line.place_in_reserve(planner.view, unit);
                let wing = best(Wing::BOTH, |&it| it.sign() * (here.x - ends[it as usize])).unwrap_or(wing);
                let across = ends[wing as usize] + wing.sign() * (half.x + PASSING);
                let is_open = |depth| {
                    line.station(planner.view, unit, Vector::new(across, depth), Why::Reserve).is_some()
                };
                if (across - here.x).abs() < TO_A_WING && is_open(reserve.y) && is_open(front - half.y) {
                    ends[wing as usize] = across + wing.sign() * half.x;
                    (Vector::new(across, reserve.y), Why::Wing(wing))
                } else {
                    (reserve, Why::Reserve)
                }
            } else {
                let end = &mut ends[wing as usize];
                let gap = (wing.sign() * (here.x - *end) - half.x).max(0.5);
                let across =
                    *end + wing.sign() * (half.x + if gap > 3.0 * WING_GAP { WING_GAP } else { gap });
                *end = across + wing.sign() * half.x;
                let back = if plan.strategy == Strategy::RefuseFlank(wing) { 3.0 * ECHELON } else { 0.0 };
                (Vector::new(across, here.y.max(front - back - half.y)), Why::Wing(wing))
            };
            stations[unit.id.index()] = line.station(planner.view, unit, at, why);
        }
    }
}

/// Missile foot with no enemy in range go straight ahead with the line, and keep in front of it if they are there.
pub fn place_shooters(planner: Planner, plan: &Plan, advances: &[Advance], stations: &mut [Option<Station>]) {
    let view = planner.view;
    for unit in free_troops(planner, plan).filter(|unit| unit.is_shooter() && unit.troop().is_foot_in_ranks())
    {
        let line = advances.iter().find(|line| line.is_near(unit, WING_RANGE / 2.0));
        let (Some(line), Some(missile)) = (line, unit.troop().missile()) else { continue };
        let targets =
            view.units.nearest(unit.side().other(), unit.body.front(), 3, |it| it.troop().has_ranks());
        let gap = targets.map(|enemy| enemy.body.distance_to(unit.body.front())).fold(f64::MAX, f64::min);
        let to_go = gap - 0.95 * missile.range.get() - if plan.enemy.is_coming { RECEIVING } else { 0.0 };
        if to_go > 0.0 {
            let (here, half) = (line.axis.local(unit.body.center), unit.body.half);
            let is_in_front = here.y > half.y && line.is_between_the_ends(here.x);
            let depth = line.front + if is_in_front { half.y + 1.0 } else { -half.y };
            let at = Vector::new(here.x, depth.clamp(here.y, here.y + to_go));
            stations[unit.id.index()] = line.station(view, unit, at, Why::KeepLine);
        }
    }
}

/// Until the foot attack or are attacked, a unit that is in no line goes to the nearest free place in the main one.
pub fn recall_strays(
    planner @ Planner { view, side, .. }: Planner,
    plan: &Plan,
    main: &Advance,
    stations: &mut [Option<Station>],
) {
    if plan.stance == Stance::Storm || foot_are_fighting(view, side) {
        return;
    }
    let place = |unit: &Unit, station: Station| (main.axis.local(station.at).x, unit.body.half.x);
    let mut taken: Vec<_> =
        view.army(side).filter_map(|unit| Some(place(unit, stations[unit.id.index()]?))).collect();
    let is_a_stray = |unit: &&Unit| {
        is_line_foot(unit)
            && unit.is_formed()
            && stations[unit.id.index()].is_none()
            && main.is_near(unit, WING_RANGE)
            && !is_near_a_melee(view, unit)
    };
    for unit in free_troops(planner, plan).filter(is_a_stray).collect::<Vec<_>>() {
        let (here, half) = (main.axis.local(unit.body.center), unit.body.half);
        let station = nearest_place_beside(&taken, here.x, half.x, 0.25)
            .and_then(|across| {
                main.station(view, unit, Vector::new(across, main.front - half.y), Why::Rejoin)
            })
            .filter(|station| {
                station.at.distance(unit.body.center) < WING_RANGE && is_open_between(view, unit, station.at)
            });
        taken.extend(station.map(|station| place(unit, station)));
        stations[unit.id.index()] = station;
    }
}
