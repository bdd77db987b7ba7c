use super::{Pose, TOLERANCE, Vector, disc};
use crate::rules::melee::Aspect;

/// A base, or a unit's footprint. Every method uses an exact formula, because bases are usually flush against each
/// other, where an iterative solver is least accurate.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    pub center: Vector,
    pub forward: Vector,
    /// Half the width, and half the depth.
    pub half: Vector,
    /// Whether the shape is the circle inside the square, as a single figure's base is.
    pub round: bool,
}

impl Rect {
    pub fn new(pose: Pose, width: f64, depth: f64) -> Self {
        let forward = pose.facing.forward();
        Self::facing(pose.at() - forward * (depth / 2.0), forward, Vector::new(width, depth) / 2.0)
    }

    /// A strip from `from` to `to`; with no width, a line.
    pub fn along(from: Vector, to: Vector, width: f64) -> Self {
        let forward = (to - from).normalize_or(Vector::X);
        Self::facing(from.midpoint(to), forward, Vector::new(width, from.distance(to)) / 2.0)
    }

    pub fn facing(center: Vector, forward: Vector, half: Vector) -> Self {
        Self { center, forward, half, round: false }
    }

    pub fn disc(center: Vector, radius: f64) -> Self {
        Self { round: true, ..Self::upright(center, Vector::splat(radius)) }
    }

    /// A rectangle aligned with the table's edges.
    pub fn upright(center: Vector, half: Vector) -> Self {
        Self::facing(center, Vector::NEG_Y, half)
    }

    pub fn right(&self) -> Vector {
        self.forward.perp()
    }

    pub fn width(&self) -> f64 {
        self.half.x * 2.0
    }

    pub fn front(&self) -> Vector {
        self.center + self.forward * self.half.y
    }

    pub fn shifted(&self, by: Vector) -> Self {
        Self { center: self.center + by, ..*self }
    }

    /// Converts an offset (right, ahead) from the center to table coordinates.
    pub fn world(&self, local: Vector) -> Vector {
        self.center + self.right() * local.x + self.forward * local.y
    }

    pub fn local(&self, point: Vector) -> Vector {
        let offset = point - self.center;
        Vector::new(offset.dot(self.right()), offset.dot(self.forward))
    }

    /// Clockwise from the front left.
    pub fn corners(&self) -> [Vector; 4] {
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, y)| self.world(self.half * Vector::new(x, y)))
    }

    /// The direction straight out from an edge.
    pub fn normal(&self, edge: Aspect) -> Vector {
        match edge {
            Aspect::Front => self.forward,
            Aspect::Left => -self.right(),
            Aspect::Right => self.right(),
            Aspect::Rear => -self.forward,
        }
    }

    pub fn middle_of(&self, edge: Aspect) -> Vector {
        let out = self.normal(edge);
        self.center + out * self.extent(out)
    }

    /// How far the shape reaches from its center along a unit vector.
    pub fn extent(&self, axis: Vector) -> f64 {
        if self.round {
            return self.half.x;
        }
        self.half.x * self.right().dot(axis).abs() + self.half.y * self.forward.dot(axis).abs()
    }

    /// Half the size of the shape's upright bounding box.
    pub fn extents(&self) -> Vector {
        Vector::new(self.extent(Vector::X), self.extent(Vector::Y))
    }

    pub fn nearest(&self, point: Vector) -> Vector {
        if self.round {
            return self.center + (point - self.center).clamp_length_max(self.half.x);
        }
        self.world(self.local(point).clamp(-self.half, self.half))
    }

    pub fn distance_to(&self, point: Vector) -> f64 {
        if self.round {
            return (self.center.distance(point) - self.half.x).max(0.0);
        }
        (self.local(point).abs() - self.half).max(Vector::ZERO).length()
    }

    /// The sector that holds `point`, between lines drawn outward from the corners at 45°. A point on a line counts
    /// as in the sector that is better for the defender.
    pub fn sector(&self, point: Vector) -> Aspect {
        let local = self.local(point);
        let beyond = local.abs() - self.half;
        if local.y >= 0.0 && beyond.y >= beyond.x - TOLERANCE {
            Aspect::Front
        } else if local.y < 0.0 && beyond.y > beyond.x + TOLERANCE {
            Aspect::Rear
        } else if local.x < 0.0 {
            Aspect::Left
        } else {
            Aspect::Right
        }
    }

    /// The side struck by an attack that begins at `point`. It is the front if the point is level with the front edge
    /// or ahead of it, the rear if the point is between lines drawn back from the rear corners at 45°, and otherwise
    /// a flank.
    pub fn side_struck_from(&self, point: Vector) -> Aspect {
        let local = self.local(point);
        let (behind, beside) = (-local.y - self.half.y, local.x.abs() - self.half.x);
        if local.y >= self.half.y - TOLERANCE {
            Aspect::Front
        } else if behind > TOLERANCE && super::within(beside, behind) {
            Aspect::Rear
        } else if local.x < 0.0 {
            Aspect::Left
        } else {
            Aspect::Right
        }
    }

    pub fn ends_of(&self, edge: Aspect) -> [Vector; 2] {
        let along = self.normal(edge).perp();
        [-1.0, 1.0].map(|way| self.middle_of(edge) + along * way * self.extent(along))
    }

    /// Whether `other` touches this edge, and not merely one of its corners.
    pub fn is_touched_on(&self, edge: Aspect, other: &Self) -> bool {
        let [from, to] = self.ends_of(edge);
        let corner = (to - from).normalize_or_zero() * 0.1;
        Self::along(from + corner, to - corner, 0.0).touches(other)
    }

    /// The edge that `other` lies furthest beyond. In a tie at a corner, the front is preferred to a flank, and a
    /// flank to the rear.
    pub fn edge_toward(&self, other: &Self) -> Aspect {
        let gap = |edge| {
            let normal = self.normal(edge);
            (other.center - self.center).dot(normal) - self.extent(normal) - other.extent(normal)
        };
        let wider = |best, edge| if gap(edge) > gap(best) + 2.0 * TOLERANCE { edge } else { best };
        Aspect::ALL.into_iter().fold(Aspect::Front, wider)
    }

    fn axes(&self, other: &Self) -> [Vector; 4] {
        [self.forward, self.right(), other.forward, other.right()]
    }

    /// The widest gap between the shapes along any edge's normal. It is never more than their distance, and is
    /// negative if they overlap.
    fn separation(&self, other: &Self) -> f64 {
        match (self.round, other.round) {
            (true, _) => return other.distance_to(self.center) - self.half.x,
            (false, true) => return other.separation(self),
            (false, false) => {}
        }
        let offset = other.center - self.center;
        let gap = |axis: Vector| offset.dot(axis).abs() - self.extent(axis) - other.extent(axis);
        self.axes(other).into_iter().map(gap).fold(f64::MIN, f64::max)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.is_out_of_reach(other, 0.0) && self.separation(other) < -TOLERANCE
    }

    /// Whether this base can be placed without overlapping `other`. It is stricter than `!overlaps`, to leave room
    /// for rounding.
    pub fn is_clear_of(&self, other: &Self) -> bool {
        self.is_out_of_reach(other, 0.0) || self.separation(other) >= -TOLERANCE * 0.75
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.is_within(other, 0.0)
    }

    pub fn is_within(&self, other: &Self, limit: f64) -> bool {
        !self.is_out_of_reach(other, limit + TOLERANCE)
            && super::within(self.separation(other), limit)
            && super::within(self.distance(other), limit)
    }

    /// The shortest line from this to `other`; zero if they meet.
    pub fn gap(&self, other: &Self) -> Vector {
        if self.separation(other) <= 0.0 {
            return Vector::ZERO;
        }
        if self.round {
            let far = other.nearest(self.center);
            return far - self.nearest(far);
        } else if other.round {
            return -other.gap(self);
        }
        let out = self.corners().map(|corner| other.nearest(corner) - corner);
        let back = other.corners().map(|corner| corner - self.nearest(corner));
        let shorter = |a: Vector, b: Vector| if b.length_squared() < a.length_squared() { b } else { a };
        out.into_iter().chain(back).fold(Vector::MAX, shorter)
    }

    pub fn distance(&self, other: &Self) -> f64 {
        self.gap(other).length()
    }

    /// A quick, conservative test: `true` means that `other` is certainly beyond `reach`, and `false` that it may not
    /// be.
    #[inline]
    pub fn is_out_of_reach(&self, other: &Self, reach: f64) -> bool {
        let apart = self.half.element_sum() + other.half.element_sum() + reach;
        self.center.distance_squared(other.center) > apart * apart
    }

    /// A quick, conservative test that `other` is beside or behind this shape's path along `direction`.
    #[inline]
    fn is_off_path(&self, direction: Vector, other: &Self, margin: f64) -> bool {
        let (offset, apart) =
            (other.center - self.center, self.half.element_sum() + other.half.element_sum() + margin);
        offset.perp_dot(direction).abs() > apart || offset.dot(direction) < -apart
    }

    /// How far this shape can move along `direction` before it hits `other`, if that is within `length`. Sliding
    /// along an edge is not a hit.
    #[inline]
    pub fn sweep(&self, direction: Vector, length: f64, other: &Self) -> Option<f64> {
        let misses =
            self.is_out_of_reach(other, length + TOLERANCE) || self.is_off_path(direction, other, TOLERANCE);
        if misses { None } else { self.sweep_near(direction, length, other) }
    }

    fn sweep_near(&self, direction: Vector, length: f64, other: &Self) -> Option<f64> {
        if self.round {
            return disc::sweep(self, direction, length, other);
        } else if other.round {
            return disc::sweep(other, -direction, length, self);
        }
        let (mut touch, mut enter, mut leave) = (0.0_f64, 0.0_f64, length + TOLERANCE);
        // A base that already touches `other` may keep its present overlap. Any other must leave room for rounding.
        let depth = -self.separation(other);
        let allowed_overlap =
            if depth > 0.0 { (depth + 1e-9).clamp(TOLERANCE * 0.75, TOLERANCE) } else { TOLERANCE / 2.0 };
        for axis in self.axes(other) {
            let offset = (other.center - self.center).dot(axis);
            let (apart, closing) = (offset.abs(), direction.dot(axis) * offset.signum());
            let flush = self.extent(axis) + other.extent(axis);
            let solid = flush - TOLERANCE / 2.0;
            if closing > 1e-9 {
                touch = touch.max((apart - flush) / closing);
                enter = enter.max((apart - solid) / closing);
                leave = leave.min((apart + solid) / closing);
            } else if apart >= flush - allowed_overlap {
                return None;
            } else if closing < -1e-9 {
                leave = leave.min((solid - apart) / -closing);
            }
        }
        (enter < leave).then_some(touch.min(length))
    }

    /// How far this shape can move before it is within `margin` of `other`, if that is within `length`. A shape that
    /// starts within `margin` may still move in any direction that takes it no closer.
    pub fn sweep_to_within(&self, direction: Vector, length: f64, other: &Self, margin: f64) -> Option<f64> {
        if self.is_out_of_reach(other, length + margin + TOLERANCE)
            || self.is_off_path(direction, other, margin + TOLERANCE)
        {
            return None;
        }
        // Distance is convex along a straight line, so Newton's steps never overshoot.
        let mut travelled = 0.0;
        for _ in 0..32 {
            let gap = self.shifted(direction * travelled).gap(other);
            let distance = gap.length();
            if distance <= TOLERANCE {
                return self.sweep(direction, length, other);
            }
            let closing = gap.dot(direction) / distance;
            if distance <= margin + TOLERANCE / 4.0 {
                return (travelled > 0.0 || closing > 1e-3).then_some(travelled.min(length));
            }
            if closing <= 1e-9 {
                return None;
            }
            travelled += (distance - margin) / closing;
            if !super::within(travelled, length) {
                return None;
            }
        }
        None
    }

    /// How far this shape can move before a corner leaves a table of this size, if that is within `length`.
    pub fn room_on(&self, table: Vector, direction: Vector, length: f64) -> Option<f64> {
        let edge = |axis: Vector| {
            let (speed, at) = (direction.dot(axis), self.center.dot(axis));
            let room = if speed > 0.0 { table.dot(axis) - at } else { at } - self.extent(axis);
            let leaves = speed.abs() > 1e-9 && speed.abs() * length > room + TOLERANCE / 2.0;
            leaves.then(|| (room / speed.abs()).max(0.0))
        };
        [Vector::X, Vector::Y].into_iter().filter_map(edge).reduce(f64::min)
    }

    pub fn is_on(&self, table: Vector) -> bool {
        let reach = self.extents() - TOLERANCE;
        (self.center - reach).cmpge(Vector::ZERO).all() && (self.center + reach).cmple(table).all()
    }
}
