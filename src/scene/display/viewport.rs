//! The part of the table that a window or a picture shows.

use crate::geometry::{Rect, Vector};

/// Converts between inches on the table and points from the top left of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The place on the table that is at the top left.
    pub corner: Vector,
    /// Points to the inch.
    pub scale: f64,
    /// In points.
    pub size: Vector,
}

impl Viewport {
    pub fn centered(at: Vector, scale: f64, size: Vector) -> Self {
        Self { corner: at - size / scale / 2.0, scale, size }
    }

    /// The closest view that shows the whole box from `low` to `high`. It stays within the table where it can.
    pub fn fitting((low, high): (Vector, Vector), table: Vector, size: Vector) -> Self {
        let (low, high) = (low.max(Vector::ZERO), high.min(table));
        let scale = (size / (high - low).max(Vector::ONE)).min_element();
        let seen = size / scale;
        let slack = table - seen;
        let corner =
            (low.midpoint(high) - seen / 2.0).min(slack.max(slack / 2.0)).max(Vector::ZERO.min(slack / 2.0));
        Self { corner, scale, size }
    }

    pub fn point(&self, at: Vector) -> Vector {
        (at - self.corner) * self.scale
    }

    /// A base or an area, in points.
    pub fn rect(&self, body: &Rect) -> Rect {
        Rect { center: self.point(body.center), half: body.half * self.scale, ..*body }
    }

    /// The area of the table that is in view.
    pub fn area(&self) -> Rect {
        let half = self.size / self.scale / 2.0;
        Rect::upright(self.corner + half, half)
    }
}
