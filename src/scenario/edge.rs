//! The four edges of the table.

use super::prelude::*;
use crate::rules::names::named_enum;

named_enum! {
    /// North is the top of the table.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Edge: name {
        North = "north",
        East = "east",
        South = "south",
        West = "west";
        "top" => North, "right" => East, "bottom" => South, "left" => West
    }
}

impl Edge {
    pub fn find(name: &str) -> Result<Self, String> {
        Ok(names::find("edge", name, Self::NAMES)?)
    }

    pub fn outward(self) -> Vector {
        [Vector::NEG_Y, Vector::X, Vector::Y, Vector::NEG_X][self as usize]
    }

    pub fn line(self, table: Vector) -> Rect {
        let (middle, half) = (table / 2.0 * (1.0 + self.outward()), table / 2.0 * self.outward().perp());
        Rect::along(middle - half, middle + half, 0.0)
    }
}
