use super::prelude::*;
use crate::geometry::SpatialIndex;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Feature {
    pub kind: TerrainKind,
    pub region: Region,
    pub bar: Option<super::Bar>,
}

/// The table and its terrain.
#[derive(Clone, Debug)]
pub struct Ground {
    pub size: Vector,
    pub features: Vec<Feature>,
    index: SpatialIndex,
}

/// The index is built from the features, so it is left out of the comparison.
impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.features == other.features
    }
}

impl Ground {
    pub fn new(size: Vector, features: Vec<Feature>) -> Self {
        let index = SpatialIndex::new(features.iter().map(|feature| feature.region.bounds()));
        Self { size, features, index }
    }

    /// The features that could be within `margin` of a line, with their indices, in ascending order.
    pub fn numbered_along(
        &self,
        from: Vector,
        to: Vector,
        margin: f64,
    ) -> impl Iterator<Item = (u32, &Feature)> {
        self.index
            .intersecting(from.min(to) - margin, from.max(to) + margin)
            .map(|at| (at as u32, &self.features[at]))
    }

    pub fn along(&self, from: Vector, to: Vector, margin: f64) -> impl Iterator<Item = &Feature> {
        self.numbered_along(from, to, margin).map(|(_, feature)| feature)
    }

    pub fn at(&self, point: Vector) -> impl Iterator<Item = TerrainKind> {
        self.containing(point, |_| true).map(|feature| feature.kind)
    }

    fn containing(&self, at: Vector, test: impl Fn(TerrainKind) -> bool) -> impl Iterator<Item = &Feature> {
        self.along(at, at, 0.0).filter(move |feature| test(feature.kind) && feature.region.contains(at))
    }

    pub fn has(&self, point: Vector, test: impl Fn(TerrainKind) -> bool) -> bool {
        self.containing(point, test).next().is_some()
    }

    pub fn is(&self, kind: TerrainKind, point: Vector) -> bool {
        self.has(point, |found| found == kind)
    }

    pub fn of_kind(&self, kind: TerrainKind) -> impl Iterator<Item = &Region> {
        self.features.iter().filter(move |feature| feature.kind == kind).map(|feature| &feature.region)
    }

    /// How high a single figure stands: 0 on the ground, 1 on a platform or a wall, 2 on a tower, and between 0 and 1 on
    /// a stair. An unbridged moat is -1.
    pub fn height(&self, point: Vector) -> f64 {
        let has_height =
            |kind: TerrainKind| kind.is_raised() || matches!(kind, TerrainKind::Stair | TerrainKind::Moat);
        let heights = self.containing(point, has_height).map(|feature| match feature.kind {
            TerrainKind::Stair => feature.region.progress(point),
            TerrainKind::Moat if !self.has(point, TerrainKind::is_crossing) => -1.0,
            kind => kind.top(),
        });
        heights.reduce(f64::max).unwrap_or(0.0)
    }

    /// The first terrain under `body` that a unit may not stand in. Every door counts as shut.
    pub fn closed_under(&self, body: &Rect, walker: Walker) -> Option<TerrainKind> {
        let mut closed = self.features.iter().filter(|feature| feature.kind.is_closed(walker));
        let closed = closed.find(|feature| feature.region.overlaps(body)).map(|feature| feature.kind);
        closed.or((self.height(body.center) < 0.0).then_some(TerrainKind::Moat))
    }
}
