//! A group's front, and the handles at its ends.

use crate::geometry::Angle;
use crate::ui::prelude::*;

/// How far a handle's center is beyond its end of the front, in points.
const HANDLE_OFFSET: f64 = 11.0;
/// A press this many points from a handle's center takes hold of it.
const HANDLE_REACH: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// A line level with a group's foremost unit, and as wide as the group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Front {
    pub ends: [Vector; 2],
    pub facing: Angle,
}

impl Front {
    pub fn of(units: &[&Unit]) -> Option<Self> {
        // One unit's own facing is used instead of the mean, so that a straight advance needs no turn.
        let mean: Vector = units.iter().map(|unit| unit.body.forward * unit.body.width()).sum();
        let typical =
            units.iter().max_by(|a, b| a.body.forward.dot(mean).total_cmp(&b.body.forward.dot(mean)))?;
        let furthest = |way: Vector| {
            let reaches = units.iter().map(|unit| unit.body.center.dot(way) + unit.body.extent(way));
            way * reaches.fold(f64::MIN, f64::max)
        };
        let (ahead, right) = (furthest(typical.body.forward), typical.body.right());
        Some(Self { ends: [ahead + furthest(-right), ahead + furthest(right)], facing: typical.pose.facing })
    }

    /// The front along a drawn line. It faces the way nearer to this one's facing, or away from it if in doubt.
    pub fn redrawn(&self, [from, to]: [Vector; 2]) -> Self {
        let (forward, travel) = ((from - to).perp(), from.midpoint(to) - self.middle());
        match forward.dot(self.facing.forward() + travel.normalize_or_zero() * 0.5) >= 0.0 {
            true => Self { ends: [from, to], facing: Angle::of(forward) },
            false => Self { ends: [to, from], facing: Angle::of(-forward) },
        }
    }

    pub fn end(&self, end: End) -> Vector {
        self.ends[end as usize]
    }

    pub fn middle(&self) -> Vector {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn right(&self) -> Vector {
        self.facing.forward().perp()
    }

    /// `scale` is the points to an inch.
    pub fn handle(&self, end: End, scale: f32) -> Vector {
        let outward = if end == End::Left { -self.right() } else { self.right() };
        self.end(end) + outward * HANDLE_OFFSET / f64::from(scale)
    }

    pub fn handle_at(&self, at: Vector, scale: f32) -> Option<End> {
        let reach = HANDLE_REACH / f64::from(scale);
        End::BOTH.into_iter().find(|&end| self.handle(end, scale).distance(at) <= reach)
    }
}
