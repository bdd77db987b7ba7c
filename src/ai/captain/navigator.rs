//! How far it really is to somewhere, round woods and ponds and over fords.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_all;

use crate::battle::{Unit, View};
use crate::geometry::{Angle, Rect, Vector};
use crate::rules::TerrainKind;
use crate::scenario::Ground;

const CELL: f64 = 2.0;
/// How far a unit's center should keep from closed ground.
const CLEARANCE: f64 = 3.0;

type Cell = (i32, i32);

#[derive(Default)]
pub struct Navigator {
    /// What an inch costs in each cell.
    rates: HashMap<Cell, u32>,
    /// For each goal: the cost of reaching it from each cell, in tenths of an inch. Only ever looked up.
    fields: HashMap<Cell, HashMap<Cell, (Cell, u32)>>,
}

/// The way to one goal.
pub struct Way<'a> {
    goal: Vector,
    /// None where the straight line is clear.
    field: Option<&'a HashMap<Cell, (Cell, u32)>>,
}

fn cell(at: Vector) -> Cell {
    ((at.x / CELL) as i32, (at.y / CELL) as i32)
}

fn middle((x, y): Cell) -> Vector {
    (Vector::new(f64::from(x), f64::from(y)) + 0.5) * CELL
}

fn around((x, y): Cell) -> impl Iterator<Item = Cell> {
    (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| (x + dx, y + dy)))
}

fn rate(ground: &Ground, at: Vector) -> u32 {
    let room = |half| Rect::upright(at, Vector::splat(half));
    let is = |test: fn(TerrainKind) -> bool| ground.at(at).any(test);
    if ground.closed_under(&room(0.5), true, false).is_some() {
        20
    } else if ground.closed_under(&room(CLEARANCE), true, false).is_some() || !room(CELL).is_on(ground.size) {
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

impl Navigator {
    pub fn way(&mut self, view: &View, unit: &Unit, goal: Vector) -> Way<'_> {
        let ground = view.ground();
        let lane = Rect::along(unit.body.center, goal, unit.body.width());
        let bars = |kind: TerrainKind| kind == TerrainKind::River || kind.is_closed(unit.is_formed(), false);
        if !ground.features.iter().any(|feature| bars(feature.kind) && feature.region.overlaps(&lane)) {
            return Way { goal, field: None };
        }
        if self.rates.is_empty() {
            let (across, down) = cell(ground.size);
            let cells = (0..=across).flat_map(|x| (0..=down).map(move |y| (x, y)));
            self.rates = cells.map(|cell| (cell, rate(ground, middle(cell)))).collect();
        }
        let rates = &self.rates;
        let field = self.fields.entry(cell(goal)).or_insert_with(|| {
            let steps = |&from: &Cell| {
                let length = move |to| (middle(from).distance(middle(to)) * 10.0) as u32;
                around(from).filter_map(move |to| Some((to, rates.get(&to)? * length(to))))
            };
            let mut field: HashMap<_, _> = dijkstra_all(&cell(goal), steps).into_iter().collect();
            field.insert(cell(goal), (cell(goal), 0));
            field
        });
        Way { goal, field: Some(field) }
    }
}

impl Way<'_> {
    pub fn distance(&self, from: Vector) -> f64 {
        let Some(field) = self.field else { return from.distance(self.goal) };
        // Blended between the four nearest cells, so that a short step shows.
        let (corner, within) =
            (cell(from - CELL / 2.0), ((from - CELL / 2.0) / CELL).max(Vector::ZERO).fract());
        let cost = |dx, dy| {
            field.get(&(corner.0 + dx, corner.1 + dy)).map_or(1000.0, |step| f64::from(step.1) / 10.0)
        };
        let row = |dy| cost(0, dy) * (1.0 - within.x) + cost(1, dy) * within.x;
        row(0) * (1.0 - within.y) + row(1) * within.y
    }

    /// The way to set off.
    pub fn heading(&self, from: Vector) -> Angle {
        let ahead = self.field.map_or(self.goal, |field| {
            middle((0..4).fold(cell(from), |at, _| field.get(&at).map_or(at, |step| step.0)))
        });
        Angle::of(ahead - from)
    }
}
