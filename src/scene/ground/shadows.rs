//! The shadows of things that stand up from the table.

use super::prelude::*;

/// The top edge of an upright face: each end, with the length of its shadow.
pub type Edge = [(Vector, f64); 2];

/// The edges of pieces of even height, whose shadows are all `length` long.
pub fn level_edges(pieces: &[&TerrainPiece], length: f64) -> Vec<Edge> {
    pieces.iter().flat_map(|piece| piece.sides()).map(|(a, b)| [(a, length), (b, length)]).collect()
}

/// Paints one soft shadow for all the `edges`. Overlapping shadows are no darker.
pub fn cast(canvas: &mut Canvas, edges: &[Edge]) {
    for share in [1.0, 0.92, 0.82, 0.3] {
        canvas.fill(&shadow_area(edges, share), "#10180e24");
    }
}

/// The ground covered by a `share` of the shadow's length.
pub fn shadow_area(edges: &[Edge], share: f64) -> Path {
    let mut path = Path::default();
    for &[a, b] in edges {
        // Faces wound opposite ways would cancel out.
        let (a, b) = if (b.0 - a.0).perp().dot(LIGHT) > 0.0 { (a, b) } else { (b, a) };
        path.polygon([a.0, b.0, b.0 - LIGHT * (b.1 * share), a.0 - LIGHT * (a.1 * share)]);
    }
    path
}
