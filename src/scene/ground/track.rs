//! A band measured along its length, so that stones and bushes can follow a bend.

use super::chance::Chance;
use super::plot::Plot;
use crate::geometry::Vector;

/// A stretch along a track or across it, in inches.
pub type Span = (f64, f64);

pub struct Track {
    /// The distance from the start, the place and the direction across, at each bend. Never empty.
    stations: Vec<(f64, Vector, Vector)>,
    pub width: f64,
}

impl Track {
    /// A strip's spine, or a straight band that covers any other shape.
    pub fn through(plot: &Plot) -> Self {
        if let Some((line, width)) = plot.spine() {
            return Self::new(line, width, 1.0);
        }
        let (along, middle) = (plot.axis(), plot.middle());
        let ((start, end), (left, right)) = (plot.extent(along), plot.extent(along.perp()));
        let half = along * ((end - start) / 2.0);
        Self::new(&[middle - half, middle + half], right - left, 1.0)
    }

    /// The boundary, cut at its sharp corners. Across is inward.
    pub fn round(plot: &Plot, width: f64) -> Vec<Self> {
        let mut runs: Vec<Vec<Vector>> = Vec::new();
        let mut before = Vector::new(0.0, 0.0);
        for (a, b) in plot.sides().filter(|(a, b)| a.distance(*b) > 1e-6) {
            let along = (b - a).normalize_or_zero();
            match runs.last_mut() {
                Some(run) if along.dot(before) > 0.88 => run.push(b),
                _ => runs.push(vec![a, b]),
            }
            before = along;
        }
        let winding = plot.winding();
        runs.iter().map(|run| Self::new(run, width, winding)).collect()
    }

    fn new(line: &[Vector], width: f64, side: f64) -> Self {
        let mut distance = 0.0;
        let station = |i: usize| {
            let (before, after) = (line[i.saturating_sub(1)], line[(i + 1).min(line.len() - 1)]);
            distance += before.distance(line[i]);
            (distance, line[i], (after - before).normalize_or_zero().perp() * side)
        };
        Self { stations: (0..line.len()).map(station).collect(), width }
    }

    pub fn length(&self) -> f64 {
        self.stations.last().map_or(0.0, |station| station.0)
    }

    /// The point `along` from the start and `across` from the line. It stops at the ends.
    pub fn at(&self, along: f64, across: f64) -> Vector {
        let next = self.stations.partition_point(|station| station.0 < along).min(self.stations.len() - 1);
        let (from, to) = (self.stations[next.saturating_sub(1)], self.stations[next]);
        let t = ((along - from.0) / (to.0 - from.0).max(1e-9)).clamp(0.0, 1.0);
        from.1.lerp(to.1, t) + from.2.lerp(to.2, t) * across
    }

    /// The outline of a piece of the band.
    pub fn block(&self, (start, end): Span, (left, right): Span) -> Vec<Vector> {
        let bend = |along: f64| self.stations.partition_point(|station| station.0 < along);
        let bends = self.stations.iter().take(bend(end)).skip(bend(start)).map(|station| station.0);
        // A piece on a vast strip may span every bend, and a few will do.
        let stride = bends.len() / 3 + 1;
        let cuts: Vec<f64> = [start].into_iter().chain(bends.step_by(stride)).chain([end]).collect();
        let back = cuts.iter().rev().map(|&along| self.at(along, right));
        cuts.iter().map(|&along| self.at(along, left)).chain(back).collect()
    }

    /// Rows of pieces of uneven length, about `size` (along, across) or larger to keep them near `most`.
    pub fn courses(&self, chance: &mut Chance, size: (f64, f64), most: usize) -> Vec<(Span, Span)> {
        let scale = (self.length() * self.width / (size.0 * size.1 * most as f64)).sqrt().max(1.0);
        let rows = ((self.width / (size.1 * scale)).round() as usize).clamp(1, most);
        let pitch = size.0.max(self.length() * rows as f64 / most as f64);
        let mut pieces = Vec::new();
        for across in divide((-self.width / 2.0, self.width / 2.0), rows) {
            let (mut start, mut end) = (0.0, pitch * chance.between(0.4, 1.2));
            while end < self.length() - pitch * 0.4 {
                pieces.push(((start, end), across));
                (start, end) = (end, end + pitch * chance.between(0.7, 1.3));
            }
            pieces.push(((start, self.length()), across));
        }
        pieces
    }
}

/// `count` equal parts of a span.
pub fn divide((start, end): Span, count: usize) -> impl Iterator<Item = Span> {
    let cut = move |i: usize| start + (end - start) * i as f64 / count as f64;
    (0..count).map(move |i| (cut(i), cut(i + 1)))
}
