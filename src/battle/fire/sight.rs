//! Line of sight, and cover.

use crate::battle::prelude::*;
use crate::rules::TerrainKind;
use crate::scenario::Ground;

/// How far a unit sees into or out of woods.
const INTO_WOODS: f64 = 1.0;

/// The hill or wood between two points, if there is one.
pub fn blocked_by(ground: &Ground, from: Vector, to: Vector) -> Option<TerrainKind> {
    let length = from.distance(to);
    let blocks = |kind, (start, end): (f64, f64)| {
        let at_an_end = start <= TOLERANCE || within(length, end);
        !at_an_end || (kind == TerrainKind::Woods && !within(end - start, INTO_WOODS))
    };
    [TerrainKind::Hill, TerrainKind::Woods].into_iter().find(|&kind| {
        ground.of_kind(kind).flat_map(|region| region.spans(from, to)).any(|span| blocks(kind, span))
    })
}

/// Whether half or more of a unit's figures stand in such ground.
pub fn is_covered(ground: &Ground, unit: &Unit, cover: impl Fn(TerrainKind) -> bool) -> bool {
    let patches =
        ground.features.iter().filter(|feature| cover(feature.kind) && feature.region.overlaps(&unit.body));
    let patches: Vec<_> = patches.collect();
    let under_cover = |&figure: &u32| {
        let at = unit.layout.cell(&unit.body, unit.layout.place(figure)).center;
        patches.iter().any(|patch| patch.region.contains(at))
    };
    !patches.is_empty() && 2 * (0..unit.strength()).filter(under_cover).count() as u32 >= unit.strength()
}
