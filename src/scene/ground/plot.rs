//! A feature as the painters see it: strips and polygons answer the same questions.

use std::cell::OnceCell;

use super::canvas::{Canvas, Path};
use super::chance::{Chance, clouds};
use super::field::Field;
use crate::geometry::Vector;
use crate::rules::TerrainKind;
use crate::scenario::Feature;

/// How far past the table's edge painting goes on, so that a feature looks cut off there.
const MARGIN: f64 = 3.0;
/// Features that reach further than this are left out: the rasterizer panics on vast coordinates.
const FARTHEST: f64 = 5000.0;
/// How many details of one sort the features share between them.
const DETAILS: usize = 24_000;

pub struct Plot<'a> {
    pub kind: TerrainKind,
    feature: &'a Feature,
    /// The corners of the part worth painting.
    min: Vector,
    max: Vector,
    /// The most details of one sort that this feature may have.
    pub allowance: usize,
    depths: OnceCell<Field>,
}

impl<'a> Plot<'a> {
    /// One of `count` features, unless it has no shape or lies off the table.
    pub fn new(feature: &'a Feature, table: Vector, count: usize) -> Option<Self> {
        let outline = feature.region.outline();
        if outline.len() < 3 || !outline.iter().all(|p| p.length() < FARTHEST) {
            return None;
        }
        let (min, max) = feature.region.bounds();
        let min = Vector::new(min.x.max(-MARGIN), min.y.max(-MARGIN));
        let max = Vector::new(max.x.min(table.x + MARGIN), max.y.min(table.y + MARGIN));
        let allowance = (DETAILS / count.max(1)).clamp(50, 2500);
        let plot = Self { kind: feature.kind, feature, min, max, allowance, depths: OnceCell::new() };
        (min.x < max.x && min.y < max.y).then_some(plot)
    }

    /// The area of the bounding box.
    pub fn area(&self) -> f64 {
        (self.max.x - self.min.x) * (self.max.y - self.min.y)
    }

    /// How much to enlarge details meant to lie `spacing` apart, so that the allowance covers the plot.
    pub fn coarseness(&self, spacing: f64) -> f64 {
        ((self.area() / self.allowance as f64).sqrt() / spacing).max(1.0)
    }

    /// Seeded by position, so that editing one feature leaves the look of the others alone.
    pub fn chance(&self) -> Chance {
        Chance::at(self.min + self.max * 3.0)
    }

    pub fn outline(&self) -> &[Vector] {
        self.feature.region.outline()
    }

    /// The rule boundary.
    pub fn shape(&self) -> Path {
        let mut path = Path::default();
        path.polygon(self.outline().iter().copied());
        path
    }

    /// An uneven edge about `breadth` outside the boundary, which beds a feature into the grass.
    pub fn fringe(&self, breadth: f64) -> Path {
        let fray = |(p, inward): (Vector, Vector)| p - inward * (breadth * (1.0 + 1.6 * clouds(p, 0.9)));
        let mut path = Path::default();
        path.polygon(self.rim(0.18).into_iter().map(fray));
        path
    }

    pub fn spine(&self) -> Option<(&[Vector], f64)> {
        self.feature.region.spine().filter(|(line, width)| line.len() > 1 && *width > 0.0)
    }

    /// The distance from the boundary: positive inside, negative outside.
    pub fn depth(&self, point: Vector) -> f64 {
        let squared = self.sides().fold(f64::MAX, |nearest, (a, b)| {
            let side = b - a;
            let t = ((point - a).dot(side) / side.dot(side).max(1e-12)).clamp(0.0, 1.0);
            let gap = point - a.lerp(b, t);
            nearest.min(gap.dot(gap))
        });
        if self.feature.region.contains(point) { squared.sqrt() } else { -squared.sqrt() }
    }

    /// Whether a disc overlaps the feature.
    pub fn touches(&self, center: Vector, radius: f64) -> bool {
        (self.min.x - radius..=self.max.x + radius).contains(&center.x)
            && (self.min.y - radius..=self.max.y + radius).contains(&center.y)
            && self.depth(center) > -radius
    }

    pub fn depths(&self) -> &Field {
        self.depths.get_or_init(|| Field::new(self.min, self.max, self.allowance * 4, |p| self.depth(p)))
    }

    /// The depth of the middle.
    pub fn half_width(&self) -> f64 {
        self.spine().map_or_else(|| self.depths().peak(), |(_, width)| width / 2.0)
    }

    /// Paints all that lies `inset` or more from the boundary. A strip keeps its full length.
    pub fn band(&self, canvas: &mut Canvas, inset: f64, color: &str) {
        match self.spine() {
            Some((_, width)) => canvas.stroke(&self.lane(|_| 0.0), width - 2.0 * inset, color),
            None => canvas.fill(&self.depths().above(inset), color),
        }
    }

    /// A line beside a strip's spine. `offset` is given the direction across the strip at each point.
    pub fn lane(&self, mut offset: impl FnMut(Vector) -> f64) -> Path {
        let mut path = Path::default();
        if let Some((line, _)) = self.spine() {
            path.line((0..line.len()).map(|i| {
                let along = line[(i + 1).min(line.len() - 1)] - line[i.saturating_sub(1)];
                let across = along.normalize_or_zero().perp();
                line[i] + across * offset(across)
            }));
        }
        path
    }

    /// The way a strip runs near a point; left to right for a polygon.
    pub fn course(&self, point: Vector) -> Vector {
        let legs = self.spine().into_iter().flat_map(|(line, _)| line.windows(2));
        let gap = |leg: &[Vector]| point.distance(leg[0].lerp(leg[1], 0.5));
        let nearest = legs.min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.map_or(Vector::new(1.0, 0.0), |leg| (leg[1] - leg[0]).normalize_or_zero())
    }

    /// The way it lies as a whole: along its spine, or else its longest side.
    pub fn axis(&self) -> Vector {
        let ends = match self.spine() {
            Some(([first, .., last], _)) => Some((*first, *last)),
            _ => self.sides().max_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1))),
        };
        let along = ends.map(|(from, to)| (to - from).normalize_or_zero());
        along.filter(|along| along.length() > 0.0).unwrap_or(Vector::new(1.0, 0.0))
    }

    /// The least and the most that it reaches along `axis`.
    pub fn extent(&self, axis: Vector) -> (f64, f64) {
        let reaches = self.outline().iter().map(|p| p.dot(axis));
        reaches.fold((f64::MAX, f64::MIN), |(low, high), reach| (low.min(reach), high.max(reach)))
    }

    /// The middle of the box that fits it along its axis.
    pub fn middle(&self) -> Vector {
        let halfway = |axis: Vector| {
            let (low, high) = self.extent(axis);
            axis * ((low + high) / 2.0)
        };
        halfway(self.axis()) + halfway(self.axis().perp())
    }

    /// Random points about `spacing` apart and at least `inset` inside the boundary.
    pub fn scatter(&self, chance: &mut Chance, spacing: f64, inset: f64) -> Vec<Vector> {
        let mut points = chance.scatter(self.min, self.max, spacing, self.allowance);
        points.retain(|&p| self.feature.region.contains(p) && self.depth(p) >= inset);
        points
    }

    /// 1 if `perp` of a side points inward, and -1 if outward.
    pub fn winding(&self) -> f64 {
        self.sides().map(|(a, b)| a.perp().dot(b)).sum::<f64>().signum()
    }

    /// `spacing`, or as much more as lets the allowance go round the boundary.
    pub fn rim_spacing(&self, spacing: f64) -> f64 {
        spacing.max(self.sides().map(|(a, b)| a.distance(b)).sum::<f64>() / self.allowance as f64)
    }

    /// Points `spacing` apart round the boundary, each with the direction inward.
    pub fn rim(&self, spacing: f64) -> Vec<(Vector, Vector)> {
        let (winding, spacing) = (self.winding(), self.rim_spacing(spacing));
        let (mut points, mut ahead) = (Vec::new(), 0.0);
        for (a, b) in self.sides() {
            let along = (b - a).normalize_or_zero();
            while ahead < a.distance(b) {
                points.push((a + along * ahead, along.perp() * winding));
                ahead += spacing;
            }
            ahead -= a.distance(b);
        }
        points
    }

    /// The rim without a strip's flat ends.
    pub fn banks(&self, spacing: f64) -> Vec<(Vector, Vector)> {
        let mut points = self.rim(spacing);
        if self.spine().is_some() {
            points.retain(|&(point, inward)| self.course(point).dot(inward).abs() < 0.7);
        }
        points
    }

    pub fn sides(&self) -> impl Iterator<Item = (Vector, Vector)> {
        let outline = self.outline();
        outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
    }
}
