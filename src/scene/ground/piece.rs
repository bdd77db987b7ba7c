//! A terrain feature prepared for painting, with the same methods for strips and polygons.

use std::cell::OnceCell;

use super::prelude::*;
use crate::rules::TerrainKind;
use crate::scenario::Feature;

/// How far past the table's edge painting goes on, so that a feature looks cut off there.
const MARGIN: f64 = 3.0;
/// Features that reach further than this are left out, because the rasterizer panics on huge coordinates.
const MAX_COORDINATE: f64 = 5000.0;
/// The limit on details of one sort, such as pebbles, shared between all the features.
const MAX_DETAILS: usize = 24_000;

pub struct TerrainPiece<'a> {
    pub kind: TerrainKind,
    feature: &'a Feature,
    /// The bounding box, cut to the table plus `MARGIN`.
    min: Vector,
    max: Vector,
    /// The most details of one sort that this feature may have.
    pub max_details: usize,
    distance_field: OnceCell<ScalarField>,
}

impl<'a> TerrainPiece<'a> {
    /// `count` is the number of features on the table. Returns `None` if the feature has no shape or is off the
    /// table.
    pub fn new(feature: &'a Feature, table: Vector, count: usize) -> Option<Self> {
        let outline = feature.region.outline();
        if outline.len() < 3 || !outline.iter().all(|p| p.length() < MAX_COORDINATE) {
            return None;
        }
        let (min, max) = feature.region.bounds();
        let min = Vector::new(min.x.max(-MARGIN), min.y.max(-MARGIN));
        let max = Vector::new(max.x.min(table.x + MARGIN), max.y.min(table.y + MARGIN));
        let max_details = (MAX_DETAILS / count.max(1)).clamp(50, 2500);
        let piece =
            Self { kind: feature.kind, feature, min, max, max_details, distance_field: OnceCell::new() };
        (min.x < max.x && min.y < max.y).then_some(piece)
    }

    /// The area of the bounding box.
    pub fn area(&self) -> f64 {
        (self.max.x - self.min.x) * (self.max.y - self.min.y)
    }

    /// How much to enlarge details meant to lie `spacing` apart, so that `max_details` of them cover the piece.
    pub fn detail_scale(&self, spacing: f64) -> f64 {
        ((self.area() / self.max_details as f64).sqrt() / spacing).max(1.0)
    }

    /// A generator seeded by the piece's position, so that editing one feature does not change how the others look.
    pub fn random(&self) -> Random {
        Random::seeded_at(self.min + self.max * 3.0)
    }

    pub fn outline(&self) -> &[Vector] {
        self.feature.region.outline()
    }

    /// The exact boundary that the rules use.
    pub fn shape(&self) -> Path {
        Path::of_polygon(self.outline().iter().copied())
    }

    /// An uneven outline about `breadth` outside the boundary, which blends the feature into the grass.
    pub fn fringe(&self, breadth: f64) -> Path {
        let fray = |(p, inward): (Vector, Vector)| p - inward * (breadth * (1.0 + 1.6 * noise(p, 0.9)));
        Path::of_polygon(self.boundary_points(0.18).into_iter().map(fray))
    }

    pub fn spine(&self) -> Option<(&[Vector], f64)> {
        self.feature.region.spine().filter(|(line, width)| line.len() > 1 && *width > 0.0)
    }

    /// The distance from the boundary: positive inside, negative outside.
    pub fn signed_distance(&self, point: Vector) -> f64 {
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
            && self.signed_distance(center) > -radius
    }

    pub fn distance_field(&self) -> &ScalarField {
        self.distance_field.get_or_init(|| {
            ScalarField::new(self.min, self.max, self.max_details * 4, |p| self.signed_distance(p))
        })
    }

    /// The distance from the boundary to the middle.
    pub fn half_width(&self) -> f64 {
        self.spine().map_or_else(|| self.distance_field().peak(), |(_, width)| width / 2.0)
    }

    /// Fills the area that is `inset` or more inside the boundary. A strip keeps its full length.
    pub fn fill_inset(&self, canvas: &mut Canvas, inset: f64, color: &str) {
        match self.spine() {
            Some((_, width)) => canvas.stroke(&self.parallel_line(|_| 0.0), width - 2.0 * inset, color),
            None => canvas.fill(&self.distance_field().above(inset), color),
        }
    }

    /// A line beside a strip's spine. `offset` is given the direction across the strip at each point.
    pub fn parallel_line(&self, mut offset: impl FnMut(Vector) -> f64) -> Path {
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

    /// The direction of a strip near a point. For a polygon it is left to right.
    pub fn direction_at(&self, point: Vector) -> Vector {
        let legs = self.spine().into_iter().flat_map(|(line, _)| line.windows(2));
        let gap = |leg: &[Vector]| point.distance(leg[0].lerp(leg[1], 0.5));
        let nearest = legs.min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.map_or(Vector::X, |leg| (leg[1] - leg[0]).normalize_or_zero())
    }

    /// The piece's overall direction: along its spine, or else along its longest side.
    pub fn axis(&self) -> Vector {
        let ends = match self.spine() {
            Some(([first, .., last], _)) => Some((*first, *last)),
            _ => self.sides().max_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1))),
        };
        let along = ends.map(|(from, to)| (to - from).normalize_or_zero());
        along.filter(|along| along.length() > 0.0).unwrap_or(Vector::X)
    }

    /// The lowest and highest coordinates of the outline along `axis`.
    pub fn extent(&self, axis: Vector) -> (f64, f64) {
        let reaches = self.outline().iter().map(|p| p.dot(axis));
        reaches.fold((f64::MAX, f64::MIN), |(low, high), reach| (low.min(reach), high.max(reach)))
    }

    /// The center of the bounding box that is aligned with the piece's axis.
    pub fn middle(&self) -> Vector {
        let halfway = |axis: Vector| {
            let (low, high) = self.extent(axis);
            axis * ((low + high) / 2.0)
        };
        halfway(self.axis()) + halfway(self.axis().perp())
    }

    /// Random points about `spacing` apart and at least `inset` inside the boundary.
    pub fn scatter(&self, random: &mut Random, spacing: f64, inset: f64) -> Vec<Vector> {
        let mut points = random.scatter(self.min, self.max, spacing, self.max_details);
        points.retain(|&p| self.feature.region.contains(p) && self.signed_distance(p) >= inset);
        points
    }

    /// `spacing`, increased if more than `max_details` points would be needed to go round the boundary.
    pub fn boundary_spacing(&self, spacing: f64) -> f64 {
        spacing.max(self.sides().map(|(a, b)| a.distance(b)).sum::<f64>() / self.max_details as f64)
    }

    /// Points `spacing` apart round the boundary, each with the direction inward.
    pub fn boundary_points(&self, spacing: f64) -> Vec<(Vector, Vector)> {
        let (winding, spacing) = (winding(self.outline()), self.boundary_spacing(spacing));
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

    /// Like `boundary_points`, but leaves out a strip's flat ends.
    pub fn side_points(&self, spacing: f64) -> Vec<(Vector, Vector)> {
        let mut points = self.boundary_points(spacing);
        if self.spine().is_some() {
            points.retain(|&(point, inward)| self.direction_at(point).dot(inward).abs() < 0.7);
        }
        points
    }

    pub fn sides(&self) -> impl Iterator<Item = (Vector, Vector)> {
        sides(self.outline())
    }
}

/// Each corner of a polygon with the next.
pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// 1 if `perp` of a polygon's sides points inward, and -1 if outward.
pub fn winding(corners: &[Vector]) -> f64 {
    sides(corners).map(|(a, b)| a.perp().dot(b)).sum::<f64>().signum()
}
