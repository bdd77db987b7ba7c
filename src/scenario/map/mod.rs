//! A picture of the referee's own map, laid on the table as its ground. It changes no rule.

mod picture;
mod pixels;
#[cfg(test)]
pub mod tests;

pub use picture::MapPicture;
pub use pixels::Jpeg;

use super::prelude::*;
use crate::saved::is_default;

/// The picture's width and depth on the table, in inches.
pub const MAP_SIDE: RangeInclusive<f64> = 1.0..=2000.0;
/// Where its top left corner may be, on each axis.
pub const MAP_CORNER: RangeInclusive<f64> = -2000.0..=400.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct MapFile {
    /// Its top left corner, which may be off the table.
    #[serde(default)]
    pub at: (f64, f64),
    /// In inches. Its depth follows from the picture's shape.
    pub width: f64,
    /// Whether terrain is painted over it as on any table. Otherwise terrain is only outlined.
    #[serde(default, skip_serializing_if = "is_default")]
    pub painted: bool,
    pub picture: MapPicture,
}

impl MapFile {
    /// The picture in the middle of a table, as large as will fit.
    pub fn fitted(picture: MapPicture, table: Vector) -> Self {
        let mut map = Self { at: (0.0, 0.0), width: 1.0, painted: false, picture };
        map.fit(table);
        map
    }

    pub fn fit(&mut self, table: Vector) {
        let shape = self.picture.shape();
        self.width = written(shape * (table / shape).min_element()).0.max(*MAP_SIDE.start());
        self.at = written((table - self.size()) / 2.0);
    }

    pub fn size(&self) -> Vector {
        self.picture.shape() * self.width
    }

    /// This map, scaled about `from` so that the point now at `to` is that many `inches` from it.
    pub fn scaled(&self, [from, to]: [Vector; 2], inches: f64) -> Result<Self, String> {
        require!(from.distance(to) > 0.01, "the two points must be apart");
        let factor = inches / from.distance(to);
        let at = written(from + (Vector::from(self.at) - from) * factor);
        let scaled = Self { at, width: (self.width * factor * 1000.0).round() / 1000.0, ..self.clone() };
        scaled.check().map(|()| scaled)
    }

    /// Whether this kind of terrain is only outlined. A castle is always painted, since it can fall.
    pub fn only_outlines(&self, kind: TerrainKind) -> bool {
        !self.painted && !kind.is_built()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        self.picture.check().map_err(|cause| format!("the map's `picture` {cause}"))?;
        bounded("the map's `width`", self.width, MAP_SIDE)?;
        bounded("the map's depth", self.size().y.round(), 0.0..=*MAP_SIDE.end())?;
        bounded("the map's x", self.at.0, MAP_CORNER)?;
        bounded("the map's y", self.at.1, MAP_CORNER).map(drop)
    }
}

impl Scenario {
    /// Its map, if it has one with no fault.
    pub fn map(&self) -> Option<&MapFile> {
        self.file.map.as_ref().filter(|map| map.check().is_ok())
    }
}
