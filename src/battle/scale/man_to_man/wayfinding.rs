//! Pathfinding for a single figure: round walls and friends, through doors and up stairs.

use pathfinding::prelude::astar;
use rustc_hash::FxHashMap;

use super::walls;
use crate::battle::core::movement;
use crate::battle::core::prelude::*;
use crate::rules::Walker;
use crate::scenario::Feature;

pub const CELL: f64 = 0.5;
/// The search gives up on a way that is this many inches longer than the straight line.
const LONGEST_DETOUR: f64 = 36.0;
/// The cost of an inch where a man must climb, squeeze or open a door, and where another figure is in the way.
const WALL_RATE: u32 = 3;
const CROWD_RATE: u32 = 9;
/// The cost of an inch where something that a module has put on the table is in the way.
const OBSTACLE_RATE: u32 = 20;
/// The cost of an inch at a barred door.
const BAR_RATE: u32 = 8;

const ELBOW_ROOM: f64 = 0.15;

type Cell = (i32, i32);

#[derive(Clone, Copy)]
pub struct CellCost {
    pub rate: u32,
    pub height: f64,
    pub on_wall: bool,
}

fn middle((x, y): Cell) -> Vector {
    Vector::new(f64::from(x), f64::from(y)) * CELL
}

/// The movement cost and height at `at`, or `None` if `unit` cannot stand there.
pub fn footing(view: &View, unit: &Unit, at: Vector) -> Option<CellCost> {
    let ground = view.ground();
    let body = Rect { center: at, half: unit.body.half + 0.03, forward: Vector::Y, round: true };
    let closed = || {
        view.features_along(at, at, body.half.x + ELBOW_ROOM)
            .filter(|feature| feature.kind.is_closed(Walker::Single))
    };
    let mut footing = CellCost { rate: 1, height: ground.height(at), on_wall: false };
    for Feature { kind, bar, .. } in closed().filter(|feature| feature.region.overlaps(&body)) {
        if !kind.is_low() && *kind != TerrainKind::Door {
            return None;
        }
        footing.rate = footing.rate.max(if bar.is_some() { BAR_RATE } else { WALL_RATE });
        footing.on_wall |= kind.is_low();
    }
    if !ground.at(at).any(TerrainKind::is_crossing) {
        let slows =
            |kind: TerrainKind| if kind.is_water() { WALL_RATE } else { 1 + u32::from(kind.halves_speed()) };
        footing.rate = ground.at(at).map(slows).fold(footing.rate, u32::max);
    }
    // A step from one cell to the next would clip a corner or a drop that is this near.
    let elbow = Rect { half: unit.body.half + ELBOW_ROOM, ..body };
    let sheer = (0..8).any(|way| {
        let beside = at + Angle::new(f64::from(way) * 45.0).forward() * elbow.half.x;
        let higher = ground.height(beside);
        if footing.height == 0.0 {
            higher.abs() > walls::STEP
        } else {
            walls::is_sheer(footing.height, higher)
        }
    });
    if sheer || closed().any(|feature| feature.region.overlaps(&elbow)) {
        footing.rate = footing.rate.max(WALL_RATE);
    }
    (body.is_on(ground.size) && footing.height >= 0.0).then_some(footing)
}

/// Whether `unit` can step from one cell to the next.
pub fn can_step(
    view: &View,
    unit: &Unit,
    (from, here): (Vector, CellCost),
    (to, there): (Vector, CellCost),
) -> bool {
    let (body, step) = (Rect { center: from, ..unit.body }, to - from);
    let near_an_edge = there.rate > 1 || there.height != here.height;
    (there.height - here.height).abs() < walls::STEP * 0.7
        && !(near_an_edge
            && walls::ledge(view.ground(), &body, step.normalize_or_zero(), step.length()).is_some())
}

/// Whether the straight path from `from` to `to` is clear. An enemy standing on `goal` is not an obstacle.
fn is_clear(mover: &Mover, from: Vector, to: Vector, goal: Vector) -> bool {
    let (direction, length) = (to - from).normalize_and_length();
    let stop =
        mover.obstruction(&Rect { center: from, ..mover.unit.body }, direction, length).map(|stop| stop.1);
    stop.is_none_or(|stop| matches!(stop, Stop::Enemy(id) if mover.view[id].body.distance_to(goal) == 0.0))
}

/// Shortens a path through `points` by skipping every point that a clear straight line can bypass.
pub fn smooth_path(mover: &Mover, from: Vector, points: &[Vector], goal: Vector) -> Vec<Vector> {
    let (mut corners, mut next) = (Vec::new(), 0);
    while next < points.len() {
        let at = corners.last().copied().unwrap_or(from);
        let furthest =
            (next..points.len()).rev().find(|&to| is_clear(mover, at, points[to], goal)).unwrap_or(next);
        corners.push(points[furthest]);
        next = furthest + 1;
    }
    corners
}

/// The waypoints of the cheapest path from `from`, ending at `goal`.
pub fn way(view: &View, unit: &Unit, from: Vector, goal: Vector) -> Option<Vec<Vector>> {
    let mover = Mover::of(view, unit);
    if from.distance(goal) < CELL || is_clear(&mover, from, goal, goal) {
        return Some(vec![goal]);
    }
    let mut known: FxHashMap<Cell, Option<CellCost>> = FxHashMap::default();
    let start = ((from.x / CELL).round() as i32, (from.y / CELL).round() as i32);
    known.insert(start, Some(CellCost { rate: 1, height: view.ground().height(from), on_wall: false }));
    let tenths = |inches: f64| (inches * 10.0) as u32;
    let obstacles = Modules::obstacles(view, unit, &unit.body, from.distance(goal) + LONGEST_DETOUR);
    let steps = |&(x, y): &Cell| {
        let crowded = |at: Vector, footing: CellCost| {
            let elbow = Rect { center: at, half: unit.body.half + ELBOW_ROOM, ..unit.body };
            let crowded = view
                .obstacles(unit, &elbow, 0.0)
                .any(|(_, base)| base.overlaps(&elbow) && base.distance_to(goal) > 0.0);
            let rate = match obstacles.iter().any(|obstacle| obstacle.overlaps(&elbow)) {
                true => OBSTACLE_RATE,
                false if crowded => CROWD_RATE,
                false => footing.rate,
            };
            CellCost { rate, ..footing }
        };
        let mut at = |cell| {
            *known
                .entry(cell)
                .or_insert_with(|| Some(crowded(middle(cell), footing(view, unit, middle(cell))?)))
        };
        let here = at((x, y));
        let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (x + dx, y + dy)));
        let near = around.filter(|&to| {
            middle(to).distance(from) + middle(to).distance(goal) < from.distance(goal) + LONGEST_DETOUR
        });
        let steps = near.filter_map(|to| {
            let (here, there) = (here?, at(to)?);
            can_step(view, unit, (middle((x, y)), here), (middle(to), there)).then_some(())?;
            Some((to, there.rate * tenths(middle(to).distance(middle((x, y))))))
        });
        steps.collect::<Vec<_>>()
    };
    let level = view.ground().height(goal);
    let arrived = |&cell: &Cell| {
        middle(cell).distance(goal) <= 1.5 * CELL
            && (view.ground().height(middle(cell)) - level).abs() < walls::STEP
    };
    let (cells, _) = astar(&start, steps, |&cell| tenths(middle(cell).distance(goal)), arrived)?;

    // He cannot stop on a wall, so the cells on either side of one are joined.
    let stops = cells[1..].iter().filter(|cell| known[cell].is_some_and(|footing| !footing.on_wall));
    let points: Vec<_> = stops.map(|&cell| middle(cell)).chain([goal]).collect();
    Some(smooth_path(&mover, from, &points, goal))
}

/// Extends the route `before` to `place`: straight if that is no slower, or else by the cheapest path.
pub fn route_to(view: &View, unit: &Unit, before: &Route, place: Vector, allowance: Inches) -> Route {
    let straight = before.clone().then(place, false);
    let from = before.waypoints.last().map_or(unit.body.center, |waypoint| waypoint.to.vector());
    let Some(corners) = way(view, unit, from, place).filter(|corners| corners.len() > 1) else {
        return straight;
    };
    let round = corners.into_iter().fold(before.clone(), |route, corner| route.then(corner, false));
    let cost = |route: &Route| {
        let plan = movement::plan_route(view, unit, route, Purpose::March, allowance).ok()?;
        let meets = plan.contact.is_some_and(|contact| view[contact.enemy].body.distance_to(place) == 0.0);
        (plan.stop.is_none() || meets).then(|| plan.cost())
    };
    match (cost(&straight), cost(&round)) {
        (Some(direct), by_way) if by_way.is_none_or(|by_way| direct <= by_way) => straight,
        _ => round,
    }
}
