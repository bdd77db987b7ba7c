use crate::geometry::{Rect, Region, Vector};
use crate::rules::TerrainKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub kind: TerrainKind,
    pub region: Region,
}

/// The table and its terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub size: Vector,
    pub features: Vec<Feature>,
}

impl Ground {
    pub fn at(&self, point: Vector) -> impl Iterator<Item = TerrainKind> {
        self.features.iter().filter(move |feature| feature.region.contains(point)).map(|feature| feature.kind)
    }

    pub fn is(&self, kind: TerrainKind, point: Vector) -> bool {
        self.of_kind(kind).any(|region| region.contains(point))
    }

    pub fn of_kind(&self, kind: TerrainKind) -> impl Iterator<Item = &Region> {
        self.features.iter().filter(move |feature| feature.kind == kind).map(|feature| &feature.region)
    }

    /// The features that a unit may not enter.
    pub fn closed(&self, formed: bool, engine: bool) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter(move |feature| feature.kind.is_closed(formed, engine))
    }

    pub fn closed_under(&self, body: &Rect, formed: bool, engine: bool) -> Option<TerrainKind> {
        self.closed(formed, engine).find(|feature| feature.region.overlaps(body)).map(|feature| feature.kind)
    }
}
