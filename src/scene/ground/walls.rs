//! Stone walls and their doorways.

use super::masonry::{Palette, Stones, clipped_to, pave, weathering};
use super::prelude::*;
use super::shadows::{Edge, cast, level_edges, shadow_area};

const FIELD_STONE: Palette = ["#9c927a", "#8a836f", "#aaa088", "#7f7966"];
const COPING: Palette = ["#c4bba2", "#b3ab94", "#d0c8b0", "#a9a490"];
const SILL: Palette = ["#bdb298", "#b5aa90", "#c4baa0", "#b9b09a"];
pub const WALL_STONE: Palette = ["#a3a6a6", "#94989a", "#b0b2b0", "#9c9d99"];
pub const PALE_STONE: Palette = ["#d0d0c8", "#c4c5bf", "#d9d8ce", "#c9c8be"];

/// Dry-stone walls: rubble, under a row of coping stones set on edge.
pub fn low(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| bare_earth(canvas, piece));
    cast(canvas, &level_edges(pieces, 0.3));
    pieces.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.04, "#3e392c"));
    for piece in pieces {
        let (mut band, mut random) = (Band::covering(piece), piece.random());
        let [mut rubble, mut coping]: [Stones; 2] = Default::default();
        let course = (band.width / 2.0).clamp(0.1, 0.28);
        for (along, across) in band.rows_of_blocks(&mut random, (0.36, course), piece.max_details) {
            rubble.rough(&mut random, &band, along, across);
        }
        if piece.spine().is_some() {
            band.width = (band.width * 0.42).min(0.4);
            for (along, (left, right)) in band.rows_of_blocks(&mut random, (0.19, 0.4), piece.max_details) {
                let slip = band.width * random.between(-0.14, 0.14);
                coping.rough(&mut random, &band, along, (left + slip, right + slip));
            }
        }
        canvas.fill(&piece.shape(), "#4a4435");
        clipped_to(canvas, piece, |canvas| rubble.paint(canvas, FIELD_STONE));
        coping.paint_shadow(canvas, 0.06);
        coping.paint(canvas, COPING);
        weathering(canvas, piece);
    }
}

pub fn high(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| bare_earth(canvas, piece));
    let edges = level_edges(pieces, 1.15);
    cast(canvas, &edges);
    shaded_sides(canvas, &edges);
    pieces.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.1, "#26272b"));
    for piece in pieces {
        let course = (Band::covering(piece).width / 2.0).clamp(0.25, 0.5);
        pave(canvas, piece, (0.8, course), WALL_STONE, "#47494c");
    }
}

/// Paints a narrow strip of the shaded side of a tall structure.
pub fn shaded_sides(canvas: &mut Canvas, edges: &[Edge]) {
    canvas.fill(&shadow_area(edges, 0.13), "#34373c");
}

/// Bare earth and weeds along the foot of a wall.
pub fn bare_earth(canvas: &mut Canvas, piece: &TerrainPiece) {
    canvas.fill(&piece.fringe(0.13), "#5e5a3460");
    let feet = piece.side_points(0.4).into_iter().map(|(p, inward)| p - inward * 0.08);
    let roots: Vec<_> = feet.filter(|&p| noise(p, 0.8) > 0.1).collect();
    tufts(canvas, &mut piece.random(), &roots, 0.22, ["#4e6c30", "#a4b866"]);
}

/// The sill of a doorway. The door itself opens and shuts, so it is not painted with the ground.
pub fn threshold(canvas: &mut Canvas, piece: &TerrainPiece) {
    for breadth in [0.2, 0.42] {
        canvas.fill(&piece.fringe(breadth), "#a08c5c58");
    }
    canvas.stroke(&piece.shape(), 0.04, "#5c5442");
    pave(canvas, piece, (1.0, 1.5), SILL, "#6c6450");
}

/// The posts at the ends of a doorway. They stand mostly on the wall, to leave the way clear.
pub fn door_posts(canvas: &mut Canvas, piece: &TerrainPiece) {
    let (band, mut random, mut posts) = (Band::covering(piece), piece.random(), Stones::default());
    let length = band.length();
    for (end, within) in [(0.0, length * 0.1), (length, length * 0.9)] {
        let place = band.at(end, 0.0);
        let out = (place - band.at(within, 0.0)).normalize_or_zero();
        let side = out.perp() * (band.width / 2.0 + 0.12);
        let (near, far) = (place - out * 0.08, place + out * 0.32);
        posts.lay(&mut random, &[near - side, far - side, far + side, near + side]);
    }
    posts.paint_shadow(canvas, 0.14);
    posts.paint(canvas, PALE_STONE);
}
