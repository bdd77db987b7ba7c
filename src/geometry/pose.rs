use serde::{Deserialize, Serialize};

use super::{TOLERANCE, Vector};
use crate::rules::Inches;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point(pub(super) Inches, pub(super) Inches);

impl Point {
    pub fn vector(self) -> Vector {
        Vector::new(self.0.get(), self.1.get())
    }
}

impl From<Vector> for Point {
    fn from(at: Vector) -> Self {
        Self(Inches::new(at.x), Inches::new(at.y))
    }
}

/// A bearing, in whole thousandths of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Angle(i32);

impl Angle {
    pub fn new(degrees: f64) -> Self {
        // The `%` operator is slow on floats, so it is skipped when the angle is already in range.
        let degrees = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
        Self(((degrees * 1000.0).round() as i32).rem_euclid(360_000))
    }

    pub fn of(direction: Vector) -> Self {
        Self::new(libm::atan2(direction.x, -direction.y).to_degrees())
    }

    pub fn degrees(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    pub fn forward(self) -> Vector {
        let (sin, cos) = libm::sincos(self.degrees().to_radians());
        Vector::new(sin, -cos)
    }

    pub fn turned(self, degrees: f64) -> Self {
        Self::new(self.degrees() + degrees)
    }

    /// The shorter turn to `other`: positive to the right.
    pub fn turn_to(self, other: Self) -> f64 {
        f64::from((other.0 - self.0 + 180_000).rem_euclid(360_000) - 180_000) / 1000.0
    }
}

impl From<f64> for Angle {
    fn from(degrees: f64) -> Self {
        Self::new(degrees)
    }
}

impl From<Angle> for f64 {
    fn from(angle: Angle) -> Self {
        angle.degrees()
    }
}

/// The center of a unit's or figure's front edge, and the way it faces. Losses come off the rear, so they never
/// change the pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    pub front: Point,
    pub facing: Angle,
}

impl Pose {
    pub fn new(front: Vector, facing: Angle) -> Self {
        Self { front: front.into(), facing }
    }

    /// The pose of a base that is `depth` inches deep and centered on `center`.
    pub fn centered(center: Vector, facing: Angle, depth: f64) -> Self {
        Self::new(center + facing.forward() * (depth / 2.0), facing)
    }

    pub fn at(self) -> Vector {
        self.front.vector()
    }

    pub fn shifted(self, by: Vector) -> Self {
        Self::new(self.at() + by, self.facing)
    }

    /// Whether `point` is no more than `left` degrees to the left of ahead, or `right` to the right.
    pub fn has_in_arc(self, point: Vector, left: f64, right: f64) -> bool {
        let line = point - self.at();
        if line.length() <= TOLERANCE {
            return true;
        }
        let slack = (TOLERANCE / line.length()).to_degrees();
        let off_middle = self.facing.turned((right - left) / 2.0).turn_to(Angle::of(line));
        off_middle.abs() <= (left + right) / 2.0 + slack
    }
}
