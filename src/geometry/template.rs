use serde::{Deserialize, Serialize};

use super::{Point, Rect, within};
use crate::rules::Inches;

/// The area that a stone, a fireball or a bolt strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Template {
    Circle { center: Point, across: Inches },
    Strip { from: Point, to: Point, width: Inches },
}

impl Template {
    /// A base that only touches it counts.
    pub fn touches(&self, base: &Rect) -> bool {
        match *self {
            Self::Circle { center, across } => within(base.distance_to(center.vector()), across.get() / 2.0),
            Self::Strip { from, to, width } => {
                Rect::along(from.vector(), to.vector(), width.get()).touches(base)
            }
        }
    }
}
