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

    /// How high a single figure stands: 0 on the ground, 1 on a platform, and between them on a stair.
    pub fn height(&self, point: Vector) -> f64 {
        let here = || self.features.iter().filter(|feature| feature.region.contains(point));
        if here().any(|feature| feature.kind.is_raised()) {
            return 1.0;
        }
        here()
            .find(|feature| feature.kind == TerrainKind::Stair)
            .map_or(0.0, |stair| stair.region.progress(point))
    }

    /// What keeps a unit off `body`, with every door shut.
    pub fn closed_under(&self, body: &Rect, formed: bool, engine: bool) -> Option<TerrainKind> {
        let mut closed = self.features.iter().filter(|feature| feature.kind.is_closed(formed, engine));
        closed.find(|feature| feature.region.overlaps(body)).map(|feature| feature.kind)
    }
}
