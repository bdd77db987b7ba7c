//! Line of sight, and cover.

use crate::battle::core::prelude::*;
use crate::scenario::{Feature, Ground};

/// How far a unit sees into or out of woods.
const INTO_WOODS: f64 = 1.0;

/// The hill, wood, building or high wall between two points, if there is one.
pub fn blocked_by(ground: &Ground, from: Vector, to: Vector) -> Option<TerrainKind> {
    let (direction, length) = (to - from).normalize_and_length();
    let blocks = |feature: &Feature, (start, end): (f64, f64)| {
        // A unit on a hill's upper half can see and be seen over the crest. One on the lower half cannot.
        let top = feature.region.crest(from + direction * start);
        let (crest, aside) = ((top - from).dot(direction), (top - from).perp_dot(direction).abs());
        // A line that passes to one side of the crest is not blocked.
        let hides = |climb: f64, descent: f64| climb > descent / 2.0 && climb > aside;
        match (feature.kind, start <= TOLERANCE, within(length, end)) {
            (_, false, false) => true,
            (TerrainKind::Building, ..) => false,
            (TerrainKind::HighWall | TerrainKind::Tent, ..) => true,
            (TerrainKind::Woods, ..) => !within(end - start, INTO_WOODS),
            (_, true, false) => hides(crest - start, end - crest),
            (_, false, true) => hides(end - crest, crest - start),
            (_, true, true) => false,
        }
    };
    let mut screens = ground.along(from, to, 0.0).filter(|feature| {
        matches!(
            feature.kind,
            TerrainKind::Hill
                | TerrainKind::Woods
                | TerrainKind::Building
                | TerrainKind::HighWall
                | TerrainKind::Tent
        )
    });
    let screen =
        screens.find(|feature| feature.region.spans(from, to).into_iter().any(|span| blocks(feature, span)));
    screen.map(|feature| feature.kind)
}

/// Whether half or more of a unit's figures stand in terrain that `cover` accepts.
pub fn is_covered(ground: &Ground, unit: &Unit, cover: impl Fn(TerrainKind) -> bool) -> bool {
    let patches = ground
        .along(unit.body.center, unit.body.center, unit.body.half.element_sum())
        .filter(|feature| cover(feature.kind) && feature.region.overlaps(&unit.body));
    let patches: Vec<_> = patches.collect();
    let under_cover = |&figure: &u32| {
        let at = unit.layout.cell(&unit.body, unit.layout.place(figure)).center;
        patches.iter().any(|patch| patch.region.contains(at))
    };
    !patches.is_empty() && 2 * (0..unit.strength()).filter(under_cover).count() as u32 >= unit.strength()
}
