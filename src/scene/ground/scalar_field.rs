//! A quantity sampled on a grid, and its contours.

use std::collections::BTreeMap;

use super::prelude::*;

/// A sample's column and row.
type Node = (i32, i32);

#[derive(Clone)]
pub struct ScalarField {
    origin: Vector,
    cell: f64,
    columns: i32,
    rows: i32,
    values: Vec<f64>,
}

impl ScalarField {
    /// Samples `value` over a box, as finely as about `samples` samples allow.
    pub fn new(min: Vector, max: Vector, samples: usize, value: impl Fn(Vector) -> f64) -> Self {
        let size = max - min;
        let cell = (size.x * size.y / samples as f64).sqrt().max(size.x.max(size.y) / 500.0).max(0.12);
        // Contours are forced shut at the edge of the grid, so a border keeps that edge outside the box.
        let [columns, rows] = [size.x, size.y].map(|side| (side / cell) as i32 + 6);
        let origin = min - Vector::new(cell, cell) * 2.0;
        let grid = Self { origin, cell, columns, rows, values: Vec::new() };
        grid.with_values(|node| value(grid.position(node)))
    }

    pub fn peak(&self) -> f64 {
        self.values.iter().copied().fold(0.0, f64::max)
    }

    pub fn map(&self, change: impl Fn(Vector, f64) -> f64) -> Self {
        self.with_values(|node| change(self.position(node), self.get(node)))
    }

    /// The field blurred over about `radius` inches.
    pub fn smoothed(&self, radius: f64) -> Self {
        let reach = ((radius / self.cell) as i32).clamp(1, 12);
        [(1, 0), (0, 1), (1, 0), (0, 1)].iter().fold(self.clone(), |field, (dx, dy)| {
            field.with_values(|(x, y)| {
                let sum: f64 = (-reach..=reach).map(|i| field.get((x + i * dx, y + i * dy))).sum();
                sum / f64::from(2 * reach + 1)
            })
        })
    }

    /// A new field of `change(slope, value of other)`, where the slope is how steeply this field falls in the
    /// direction `toward`.
    pub fn map_slope(&self, toward: Vector, other: &Self, change: impl Fn(f64, f64) -> f64) -> Self {
        self.with_values(|(x, y)| {
            let dx = self.get((x - 1, y)) - self.get((x + 1, y));
            let dy = self.get((x, y - 1)) - self.get((x, y + 1));
            change(Vector::new(dx, dy).dot(toward) / (2.0 * self.cell), other.get((x, y)))
        })
    }

    /// The area where the field exceeds `level`, by marching squares.
    pub fn above(&self, level: f64) -> Path {
        let is_interior = |(x, y): Node| x > 0 && y > 0 && x < self.columns - 1 && y < self.rows - 1;
        let samples = self.nodes().zip(&self.values);
        let mask: Vec<bool> = samples.map(|(node, &value)| is_interior(node) && value > level).collect();
        let inside = |(x, y): Node| mask.get((y * self.columns + x) as usize) == Some(&true);
        // A contour crosses a grid edge between an inside and an outside sample. `next` maps each such crossing to
        // the following one on the contour.
        let mut next = BTreeMap::new();
        for (x, y) in self.nodes() {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let within = corners.map(inside);
            if within == [within[0]; 4] {
                continue;
            }
            for leave in (0..4).filter(|&i| within[i] && !within[(i + 1) % 4]) {
                if let Some(enter) = (leave + 2..leave + 5).find(|i| within[i % 4]) {
                    let from = (corners[leave], corners[(leave + 1) % 4]);
                    next.insert(from, (corners[enter % 4], corners[(enter - 1) % 4]));
                }
            }
        }
        let mut path = Path::default();
        while let Some((start, mut crossing)) = next.pop_first() {
            let mut ring = vec![self.crossing(start, level)];
            while let Some(following) = next.remove(&crossing) {
                ring.push(self.crossing(crossing, level));
                crossing = following;
            }
            path.polygon(ring);
        }
        path
    }

    fn crossing(&self, (inside, outside): (Node, Node), level: f64) -> Vector {
        let t = (self.get(inside) - level) / (self.get(inside) - self.get(outside));
        self.position(inside).lerp(self.position(outside), if (0.0..=1.0).contains(&t) { t } else { 1.0 })
    }

    fn with_values(&self, value: impl Fn(Node) -> f64) -> Self {
        Self { values: self.nodes().map(value).collect(), ..*self }
    }

    fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.rows).flat_map(|y| (0..self.columns).map(move |x| (x, y)))
    }

    fn position(&self, (x, y): Node) -> Vector {
        self.origin + Vector::new(x.into(), y.into()) * self.cell
    }

    fn get(&self, (x, y): Node) -> f64 {
        self.values[(y.clamp(0, self.rows - 1) * self.columns + x.clamp(0, self.columns - 1)) as usize]
    }
}
