//! Places, bases, sweeps and templates. `x` runs right and `y` down the table; a facing of 0° is up it,
//! and angles run clockwise.

mod disc;
mod pose;
mod rect;
mod region;
mod saved;
mod spatial_index;
mod template;

pub use disc::chord;
pub use parry2d_f64::math::Vector;
pub use pose::{Angle, Point, Pose};
pub use rect::Rect;
pub use region::Region;
pub use spatial_index::{SpatialIndex, set_bits};
pub use template::Template;

/// Positions are rounded to thousandths of an inch, so distances that differ by this much count as equal.
pub const TOLERANCE: f64 = 0.004;

/// Whether `distance` is at most `limit`, allowing for `TOLERANCE`.
pub fn within(distance: f64, limit: f64) -> bool {
    distance <= limit + TOLERANCE
}

#[cfg(test)]
pub mod tests;
