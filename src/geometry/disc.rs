//! Collisions of round bases, solved exactly.

use super::{Rect, TOLERANCE, Vector};

/// The stretch of a line that lies within `radius` of `center`, as distances from `from`.
pub fn chord(from: Vector, direction: Vector, center: Vector, radius: f64) -> Option<(f64, f64)> {
    let (along, aside) = ((center - from).dot(direction), (center - from).perp_dot(direction));
    let half = (aside.abs() < radius).then(|| (radius * radius - aside * aside).sqrt())?;
    Some((along - half, along + half))
}

/// How far a point moving from `from` goes before it is within `margin` of `shape`; 0 if it starts there.
fn distance_to_entry(from: Vector, direction: Vector, shape: &Rect, margin: f64) -> Option<f64> {
    let ahead = |(enter, leave): (f64, f64)| (enter < leave && leave > 0.0).then_some(enter.max(0.0));
    if shape.round {
        return chord(from, direction, shape.center, shape.half.x + margin).and_then(ahead);
    }
    // The ground within `margin` of a rectangle is two boxes, and a circle at each corner.
    let (start, heading) = (shape.local(from), shape.local(shape.center + direction));
    let boxes = [Vector::X, Vector::Y].map(|axis| {
        let half = shape.half + axis * margin;
        let (near, far) = ((-half - start) / heading, (half - start) / heading);
        Some((near.min(far).max_element(), near.max(far).min_element()))
    });
    let corners = shape.corners().map(|corner| chord(from, direction, corner, margin));
    boxes.into_iter().chain(corners).flatten().filter_map(ahead).reduce(f64::min)
}

/// `Rect::sweep` for a round base.
pub fn sweep(disc: &Rect, direction: Vector, length: f64, other: &Rect) -> Option<f64> {
    let (radius, line) = (disc.half.x, other.nearest(disc.center) - disc.center);
    let solid = radius - TOLERANCE / 2.0;
    if line.length() <= solid {
        return (line.normalize_or_zero().dot(direction) > 1e-3 / length.max(1.0)).then_some(0.0);
    }
    distance_to_entry(disc.center, direction, other, solid).filter(|&hit| hit <= length + TOLERANCE)?;
    // The base stops just short, so that rounding after a turn on the spot cannot make it overlap `other`.
    distance_to_entry(disc.center, direction, other, radius + TOLERANCE / 4.0).map(|touch| touch.min(length))
}
