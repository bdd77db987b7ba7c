use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::Segment;
use parry2d_f64::utils::point_in_poly2d;

use super::{Angle, Rect, Vector};

/// A patch of ground.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Region {
    outline: Vec<Vector>,
    bounds: (Vector, Vector),
    middle: Vector,
    /// Each edge, as a line.
    sides: Vec<Rect>,
    spine: Option<(Vec<Vector>, f64)>,
}

impl Region {
    pub fn polygon(outline: Vec<Vector>) -> Self {
        let bounds =
            outline.iter().fold((Vector::MAX, Vector::MIN), |(low, high), &p| (low.min(p), high.max(p)));
        let middle = outline.iter().sum::<Vector>() / outline.len() as f64;
        let mut region = Self { outline, bounds, middle, sides: Vec::new(), spine: None };
        region.sides = region.edges().map(|(a, b)| Rect::along(a, b, 0.0)).collect();
        region
    }

    pub fn oval(center: Vector, size: Vector, angle: Angle) -> Self {
        let frame = Rect::facing(center, angle.forward(), size / 2.0);
        let rim = (0..32).map(|step| frame.world(Angle::new(f64::from(step) * 11.25).forward() * frame.half));
        Self::polygon(rim.collect())
    }

    /// A band that follows `points`, with its corners rounded off.
    pub fn strip(points: &[Vector], width: f64) -> Self {
        let spine = (0..2).fold(points.to_vec(), |line, _| cut_corners(&line));
        let across = |at: usize| {
            let along = spine[(at + 1).min(spine.len() - 1)] - spine[at.saturating_sub(1)];
            along.normalize_or_zero().perp() * (width / 2.0)
        };
        let across: Vec<_> = (0..spine.len()).map(across).collect();
        Self::band(spine, &across, width)
    }

    /// A band that follows `points`, and keeps its corners. If it ends where it began, that is a corner too.
    pub fn wall(points: &[Vector], width: f64) -> Self {
        let (last, is_closed) = (points.len() - 1, points.len() > 3 && points.first() == points.last());
        let normal = |leg: usize| (points[leg + 1] - points[leg]).normalize_or_zero().perp();
        let across = |at: usize| {
            let before = normal(if at > 0 {
                at - 1
            } else if is_closed {
                last - 1
            } else {
                0
            });
            let after = normal(if at < last {
                at
            } else if is_closed {
                0
            } else {
                last - 1
            });
            let mitre = (before + after).normalize_or(before);
            // A very sharp corner is cut short.
            mitre * (width / 2.0 / mitre.dot(before).max(0.4))
        };
        Self::band(points.to_vec(), &(0..=last).map(across).collect::<Vec<_>>(), width)
    }

    fn band(spine: Vec<Vector>, across: &[Vector], width: f64) -> Self {
        let side = |sign: f64| spine.iter().zip(across).map(move |(&at, &across)| at + across * sign);
        let outline = side(1.0).chain(side(-1.0).rev()).collect();
        Self { spine: Some((spine, width)), ..Self::polygon(outline) }
    }

    pub fn shifted(&self, by: Vector) -> Self {
        let shift = |points: &[Vector]| points.iter().map(|&point| point + by).collect::<Vec<_>>();
        let spine = self.spine().map(|(line, width)| (shift(line), width));
        Self { spine, ..Self::polygon(shift(&self.outline)) }
    }

    pub fn middle(&self) -> Vector {
        self.middle
    }

    pub fn outline(&self) -> &[Vector] {
        &self.outline
    }

    pub fn bounds(&self) -> (Vector, Vector) {
        self.bounds
    }

    /// A strip's center line and width.
    pub fn spine(&self) -> Option<(&[Vector], f64)> {
        self.spine.as_ref().map(|(line, width)| (line.as_slice(), *width))
    }

    /// A strip's width, or the shorter side of any other shape's bounding box.
    pub fn breadth(&self) -> f64 {
        self.spine().map_or((self.bounds.1 - self.bounds.0).min_element(), |(_, width)| width)
    }

    /// The top of a hill, as seen from `point`: a ridge's crest, or the middle of any other shape.
    pub fn crest(&self, point: Vector) -> Vector {
        let Some((spine, _)) = self.spine() else { return self.middle };
        let projections = spine
            .windows(2)
            .map(|pair| Segment::new(pair[0], pair[1]).project_local_point(point, true).point);
        projections.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }

    /// How far along a strip a point lies: 0 at its first end, and 1 at its last.
    pub fn progress(&self, point: Vector) -> f64 {
        let Some((spine, _)) = self.spine() else { return 0.0 };
        let (nearest, mut distance, mut length) = (self.crest(point), None, 0.0);
        for pair in spine.windows(2) {
            if Rect::along(pair[0], pair[1], 0.0).distance_to(nearest) < 1e-6 {
                distance.get_or_insert(length + pair[0].distance(nearest));
            }
            length += pair[0].distance(pair[1]);
        }
        distance.map_or(0.0, |distance| distance / length)
    }

    /// The distance from `point` to the outline, or 0 if the point is inside.
    pub fn distance_to(&self, point: Vector) -> f64 {
        let sides = self.sides.iter().map(|side| side.distance_to(point));
        if self.contains(point) { 0.0 } else { sides.fold(f64::MAX, f64::min) }
    }

    fn bounds_meet(&self, low: Vector, high: Vector) -> bool {
        low.cmple(self.bounds.1).all() && high.cmpge(self.bounds.0).all()
    }

    fn bounds_meet_sweep(&self, rect: &Rect, by: Vector) -> bool {
        let (low, high) = (rect.center - rect.extents(), rect.center + rect.extents());
        self.bounds_meet(low + by.min(Vector::ZERO), high + by.max(Vector::ZERO))
    }

    fn edges(&self) -> impl Iterator<Item = (Vector, Vector)> {
        let closing = self.outline.last().copied().zip(self.outline.first().copied());
        self.outline.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
    }

    pub fn contains(&self, point: Vector) -> bool {
        self.bounds_meet(point, point) && point_in_poly2d(point, &self.outline)
    }

    /// The stretches of the line `from`-`to` that lie inside, as distances from `from`.
    pub fn spans(&self, from: Vector, to: Vector) -> Vec<(f64, f64)> {
        if !self.bounds_meet(from.min(to), from.max(to)) {
            return Vec::new();
        }
        let (direction, length) = (to - from).normalize_and_length();
        let crossings = self.edges().filter_map(|(a, b)| {
            let (side_a, side_b) = (direction.perp_dot(a - from), direction.perp_dot(b - from));
            ((side_a > 0.0) != (side_b > 0.0))
                .then(|| (a.lerp(b, side_a / (side_a - side_b)) - from).dot(direction))
        });
        let mut cuts: Vec<f64> = crossings.collect();
        cuts.sort_by(f64::total_cmp);
        let clipped = cuts.chunks_exact(2).map(|pair| (pair[0].max(0.0), pair[1].min(length)));
        clipped.filter(|(start, end)| end - start > super::TOLERANCE).collect()
    }

    pub fn overlaps(&self, rect: &Rect) -> bool {
        self.bounds_meet_sweep(rect, Vector::ZERO)
            && (self.contains(rect.center) || self.sides.iter().any(|side| rect.overlaps(side)))
    }

    /// How far `rect` can go before any part of it enters, if that is within `length`.
    pub fn sweep(&self, rect: &Rect, direction: Vector, length: f64) -> Option<f64> {
        if !self.bounds_meet_sweep(rect, direction * length) {
            return None;
        }
        self.sides.iter().filter_map(|side| rect.sweep(direction, length, side)).reduce(f64::min)
    }
}

/// One pass of Chaikin's smoothing, keeping the ends.
fn cut_corners(line: &[Vector]) -> Vec<Vector> {
    let [first, _, .., _] = *line else { return line.to_vec() };
    let corners = line.windows(3).flat_map(|bend| [bend[1].lerp(bend[0], 0.25), bend[1].lerp(bend[2], 0.25)]);
    [first].into_iter().chain(corners).chain(line.last().copied()).collect()
}
