//! A band measured along its length, so that stones and bushes can follow a bend.

use super::prelude::*;

/// An interval along a band or across it, in inches.
pub type Span = (f64, f64);

pub struct Band {
    /// For each vertex: its distance from the start, its position, and the direction across. Never empty.
    vertices: Vec<(f64, Vector, Vector)>,
    pub width: f64,
}

impl Band {
    /// The band that follows a strip's spine, or a straight band that covers any other shape.
    pub fn covering(piece: &TerrainPiece) -> Self {
        if let Some((line, width)) = piece.spine() {
            return Self::new(line, width, 1.0);
        }
        let (along, middle) = (piece.axis(), piece.middle());
        let ((start, end), (left, right)) = (piece.extent(along), piece.extent(along.perp()));
        let half = along * ((end - start) / 2.0);
        Self::new(&[middle - half, middle + half], right - left, 1.0)
    }

    /// Bands that follow the boundary, split at its sharp corners. Their direction across points inward.
    pub fn around(piece: &TerrainPiece, width: f64) -> Vec<Self> {
        let mut runs: Vec<Vec<Vector>> = Vec::new();
        let mut before = Vector::ZERO;
        for (a, b) in piece.sides().filter(|(a, b)| a.distance(*b) > 1e-6) {
            let along = (b - a).normalize_or_zero();
            match runs.last_mut() {
                Some(run) if along.dot(before) > 0.88 => run.push(b),
                _ => runs.push(vec![a, b]),
            }
            before = along;
        }
        let inward = winding(piece.outline());
        runs.iter().map(|run| Self::new(run, width, inward)).collect()
    }

    fn new(line: &[Vector], width: f64, side: f64) -> Self {
        let mut distance = 0.0;
        let vertex = |i: usize| {
            let (before, after) = (line[i.saturating_sub(1)], line[(i + 1).min(line.len() - 1)]);
            distance += before.distance(line[i]);
            (distance, line[i], (after - before).normalize_or_zero().perp() * side)
        };
        Self { vertices: (0..line.len()).map(vertex).collect(), width }
    }

    pub fn length(&self) -> f64 {
        self.vertices.last().map_or(0.0, |vertex| vertex.0)
    }

    /// The point `along` from the start and `across` from the center line. `along` is clamped to the ends.
    pub fn at(&self, along: f64, across: f64) -> Vector {
        let next = self.vertices.partition_point(|vertex| vertex.0 < along).min(self.vertices.len() - 1);
        let (from, to) = (self.vertices[next.saturating_sub(1)], self.vertices[next]);
        let t = ((along - from.0) / (to.0 - from.0).max(1e-9)).clamp(0.0, 1.0);
        from.1.lerp(to.1, t) + from.2.lerp(to.2, t) * across
    }

    /// The outline of a part of the band.
    pub fn block(&self, (start, end): Span, (left, right): Span) -> Vec<Vector> {
        let bend = |along: f64| self.vertices.partition_point(|vertex| vertex.0 < along);
        let bends = self.vertices.iter().take(bend(end)).skip(bend(start)).map(|vertex| vertex.0);
        // A block on a huge strip may span many bends, so only a few of them are kept.
        let stride = bends.len() / 3 + 1;
        let cuts: Vec<f64> = [start].into_iter().chain(bends.step_by(stride)).chain([end]).collect();
        let back = cuts.iter().rev().map(|&along| self.at(along, right));
        cuts.iter().map(|&along| self.at(along, left)).chain(back).collect()
    }

    /// Divides the band into rows of blocks of uneven length. Blocks are about `size` (along, across), or larger if
    /// there would be many more than `most`.
    pub fn rows_of_blocks(&self, random: &mut Random, size: (f64, f64), most: usize) -> Vec<(Span, Span)> {
        let scale = (self.length() * self.width / (size.0 * size.1 * most as f64)).sqrt().max(1.0);
        let rows = ((self.width / (size.1 * scale)).round() as usize).clamp(1, most);
        let pitch = size.0.max(self.length() * rows as f64 / most as f64);
        let mut blocks = Vec::new();
        for across in divide((-self.width / 2.0, self.width / 2.0), rows) {
            let (mut start, mut end) = (0.0, pitch * random.between(0.4, 1.2));
            while end < self.length() - pitch * 0.4 {
                blocks.push(((start, end), across));
                (start, end) = (end, end + pitch * random.between(0.7, 1.3));
            }
            blocks.push(((start, self.length()), across));
        }
        blocks
    }
}

/// Splits a span into `count` equal parts.
pub fn divide((start, end): Span, count: usize) -> impl Iterator<Item = Span> {
    let cut = move |i: usize| start + (end - start) * i as f64 / count as f64;
    (0..count).map(move |i| (cut(i), cut(i + 1)))
}
