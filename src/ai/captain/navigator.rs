//! Pathfinding: routes and distances round woods and over fords, or through doors and up stairs.

use std::rc::Rc;

use pathfinding::prelude::dijkstra_reach;

use super::prelude::*;
use crate::ai::memo::{Memo, recall};
use crate::battle::core::movement::Mover;
use crate::battle::scale::man_to_man::{walls, wayfinding};
use crate::rules::{TerrainKind, Walker};
use crate::scenario::Ground;

/// The width of a grid cell in inches, for a body of troops.
const CELL: f64 = 2.0;
/// The limit on grid cells. A larger table gets larger cells.
const MOST_CELLS: f64 = 20_000.0;
/// Footprints are grouped in steps of so many inches of radius, so that similar units share a chart.
const RADIUS_STEP: f64 = 1.5;

/// The cache key for a chart.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ChartKey {
    /// The radius of a single figure's base, or of the circle in which a unit turns.
    radius: Inches,
    walker: Walker,
    open_doors: Vec<u32>,
}

thread_local! {
    static CHARTS: Memo<ChartKey, Rc<Chart>> = Memo::new(48);
    static FIELDS: Memo<(ChartKey, usize), Rc<Field>> = Memo::new(1500);
}

/// The terrain as a grid.
struct Chart {
    cell: f64,
    /// The center of the first cell. The grid is centered on the table, so that it favors neither side.
    origin: Vector,
    across: usize,
    /// For each cell, those from which it can be entered, and what that costs in tenths of an inch.
    entries: Vec<Vec<(u32, u32)>>,
    /// Whether each cell is one that a figure cannot stop in.
    walls: Vec<bool>,
}

/// For each cell from which one goal can be reached: the next cell, and the tenths of an inch to go.
struct Field {
    chart: Rc<Chart>,
    onward: Vec<Option<(u32, u32)>>,
}

/// The cost of an inch at `at`, for a body of troops.
fn rate(ground: &Ground, key: &ChartKey, at: Vector) -> u32 {
    let radius = key.radius.get();
    let closed = ground.along(at, at, radius).filter(|feature| feature.kind.is_closed(key.walker));
    let room = closed.map(|feature| feature.region.distance_to(at)).fold(f64::MAX, f64::min);
    let is = |test: fn(TerrainKind) -> bool| ground.at(at).any(test);
    if room < 0.5 {
        40
    } else if room < 0.6 * radius {
        12
    } else if room < radius || !Rect::upright(at, Vector::splat(0.6 * radius)).is_on(ground.size) {
        4
    } else if is(TerrainKind::is_crossing) {
        1
    } else if is(|kind| kind == TerrainKind::River) {
        5
    } else if is(|kind| kind.halves_speed() || kind.is_water()) {
        2
    } else {
        1
    }
}

impl Chart {
    fn new(view: &View, unit: &Unit, key: &ChartKey) -> Self {
        let (ground, single) = (view.ground(), unit.tactics().walks_as_a_man);
        let smallest = if single { wayfinding::CELL } else { CELL };
        let cell = (ground.size.element_product() / MOST_CELLS).sqrt().max(smallest);
        let [across, down] = (ground.size / cell).to_array().map(|cells| cells.round() as usize + 1);
        let origin = (ground.size - Vector::new(across as f64 - 1.0, down as f64 - 1.0) * cell) / 2.0;
        let mut chart = Self { cell, origin, across, entries: Vec::new(), walls: Vec::new() };
        let footing = |at| match single {
            true => wayfinding::footing(view, unit, at),
            false => Some(wayfinding::CellCost { rate: rate(ground, key, at), height: 0.0, on_wall: false }),
        };
        let cells: Vec<_> =
            (0..across * down).map(|cell| chart.middle(cell)).map(|at| Some((at, footing(at)?))).collect();
        let entries = |to: usize| {
            let near = |at: usize, of: usize| at.saturating_sub(1)..=(at + 1).min(of - 1);
            let around =
                near(to / across, down).flat_map(|y| near(to % across, across).map(move |x| y * across + x));
            let entries = around.filter(|&from| from != to).filter_map(|from| {
                let (here, there) = (cells[from]?, cells[to]?);
                let cost = there.1.rate * (here.0.distance(there.0) * 10.0) as u32;
                (!single || wayfinding::can_step(view, unit, here, there)).then_some((from as u32, cost))
            });
            entries.collect()
        };
        chart.entries = (0..cells.len()).map(entries).collect();
        chart.walls = cells.iter().map(|cell| cell.is_some_and(|cell| cell.1.on_wall)).collect();
        chart
    }

    fn middle(&self, cell: usize) -> Vector {
        Vector::new((cell % self.across) as f64, (cell / self.across) as f64) * self.cell + self.origin
    }

    fn cell(&self, at: Vector) -> usize {
        let [x, y] = ((at - self.origin) / self.cell + 0.5).to_array().map(|cells| cells as usize);
        y.min(self.walls.len() / self.across - 1) * self.across + x.min(self.across - 1)
    }

    /// The cell at a place, and then those round it.
    fn cells_near(&self, at: Vector) -> impl Iterator<Item = usize> {
        let steps = [Vector::ZERO, Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y];
        [1.0, 2.0, 3.0]
            .into_iter()
            .flat_map(move |far| steps.map(|step| self.cell(at + step * far * self.cell)))
    }
}

impl Field {
    fn to(chart: Rc<Chart>, goal: usize) -> Self {
        let mut onward = vec![None; chart.walls.len()];
        for reached in dijkstra_reach(&(goal as u32), |&cell| chart.entries[cell as usize].iter().copied()) {
            onward[reached.node as usize] =
                Some((reached.parent.unwrap_or(reached.node), reached.total_cost));
        }
        Self { chart, onward }
    }

    /// The cells from a place to the goal, each with the inches that are left.
    fn path(&self, from: Vector) -> impl Iterator<Item = (usize, f64)> {
        let start = self.chart.cells_near(from).find(|&cell| self.onward[cell].is_some());
        let next = |&cell: &usize| self.onward[cell].map(|step| step.0 as usize).filter(|&next| next != cell);
        std::iter::successors(start, next)
            .filter_map(|cell| Some((cell, f64::from(self.onward[cell]?.1) / 10.0)))
    }
}

/// A path to one goal.
pub struct Way {
    goal: Vector,
    /// None where the straight line is clear.
    field: Option<Rc<Field>>,
    /// The path goes through woods or a building, which the unit must go loose to enter.
    pub needs_loose_order: bool,
}

impl Way {
    pub fn straight(goal: Vector) -> Self {
        Self { goal, field: None, needs_loose_order: false }
    }

    pub fn to(view: &View, unit: &Unit, goal: Vector) -> Self {
        let (from, single) = (unit.body.center, unit.tactics().walks_as_a_man);
        let lane = Rect::along(from, goal, unit.body.width());
        let bars = |kind: TerrainKind| {
            kind == TerrainKind::River
                || kind.is_closed(Walker::of(unit.troop(), unit.is_formed()))
                || (single && (kind.is_raised() || matches!(kind, TerrainKind::Stair | TerrainKind::Moat)))
        };
        let aloft =
            single && [from, from.midpoint(goal), goal].iter().all(|&at| view.ground().height(at) == 1.0);
        let mut features = view.features_along(from, goal, unit.body.half.x);
        if aloft || unit.is_aloft() || !features.any(|it| bars(it.kind) && it.region.overlaps(&lane)) {
            return Self::straight(goal);
        }
        let way = Self::charted(view, unit, goal, unit.is_formed());
        let has_woods = || {
            view.ground().features.iter().any(|it| it.kind.needs_loose_order() && it.region.overlaps(&lane))
        };
        if !(unit.is_formed() && unit.troop().has_ranks() && has_woods()) {
            return way;
        }
        // Forming up again costs a move, and loose troops may be caught before they do.
        let loose = Self { needs_loose_order: true, ..Self::charted(view, unit, goal, false) };
        if loose.distance(from) + 2.0 * unit.march().get() < way.distance(from) { loose } else { way }
    }

    fn charted(view: &View, unit: &Unit, goal: Vector, formed: bool) -> Self {
        let (from, half, single) = (unit.body.center, unit.body.half, unit.tactics().walks_as_a_man);
        let radius = if single { half.x } else { (half.length() / RADIUS_STEP + 0.3).ceil() * RADIUS_STEP };
        let key = ChartKey {
            radius: Inches::new(radius),
            walker: Walker::of(unit.troop(), formed),
            open_doors: view.progress.open_doors.clone(),
        };
        let chart = recall(&CHARTS, view, key.clone(), || Rc::new(Chart::new(view, unit, &key)));
        // Goals that are close together share a field.
        let (middle, step) = (view.ground().size / 2.0, 3.0 * chart.cell);
        let rounded = middle + ((goal - middle) / step).round() * step;
        let alike = view.ground().height(rounded) == view.ground().height(goal)
            && walls::between(view, rounded, goal).is_none();
        let target = if alike { rounded } else { goal };
        let cell = chart.cells_near(target).find(|&cell| !chart.entries[cell].is_empty());
        let field = cell.map(|cell| recall(&FIELDS, view, (key, cell), || Rc::new(Field::to(chart, cell))));
        Self { field: field.filter(|field| field.path(from).next().is_some()), ..Self::straight(goal) }
    }

    pub fn is_straight(&self) -> bool {
        self.field.is_none()
    }

    pub fn distance(&self, from: Vector) -> f64 {
        let Some(field) = &self.field else { return from.distance(self.goal) };
        let Some((here, left)) = field.path(from).next() else { return 1000.0 };
        // Subtract the progress toward the next cell, so that a short step changes the distance.
        let middle = field.chart.middle(here);
        let next = field.onward[here].map_or(middle, |step| field.chart.middle(step.0 as usize));
        left - (from - middle).dot((next - middle).normalize_or_zero())
    }

    /// The direction to start in.
    pub fn heading(&self, from: Vector) -> Vector {
        let ahead =
            self.field.as_ref().and_then(|field| Some(field.chart.middle(field.path(from).nth(4)?.0)));
        (ahead.unwrap_or(self.goal) - from).normalize_or(Vector::X)
    }

    /// The point `inches` along the path.
    pub fn after(&self, from: Vector, inches: f64) -> Vector {
        let Some(field) = &self.field else { return from + self.heading(from) * inches };
        let cells = field.path(from).map(|step| field.chart.middle(step.0));
        let within = cells.scan((from, 0.0), |(last, gone), at| {
            *gone += std::mem::replace(last, at).distance(at);
            (*gone <= inches).then_some(at)
        });
        within.last().unwrap_or(from)
    }

    /// A single figure's route along the path, at least `inches` long unless the goal is nearer.
    pub fn route(&self, view: &View, unit: &Unit, inches: f64) -> Route {
        let Some(field) = &self.field else { return Route::to(self.goal) };
        let (from, cells) = (unit.body.center, (inches / field.chart.cell) as usize + 4);
        let path: Vec<_> = field.path(from).skip(1).take(cells).collect();
        let stops =
            path.iter().filter(|step| !field.chart.walls[step.0]).map(|step| field.chart.middle(step.0));
        let points: Vec<_> = stops.chain((path.len() < cells).then_some(self.goal)).collect();
        let corners = wayfinding::smooth_path(&Mover::of(view, unit), from, &points, self.goal);
        corners.into_iter().fold(Route::default(), |route, corner| route.then(corner, false))
    }
}
