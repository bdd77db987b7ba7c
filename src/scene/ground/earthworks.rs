//! Ditches and ramparts. Each layer is painted on all of them before the next, so that they join where they meet.

use super::prelude::*;

/// A ditch is dark on the side toward the light and bright on the far side.
pub fn ditches(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| canvas.fill(&piece.fringe(0.17), "#a39562c8"));
    pieces.iter().for_each(|piece| canvas.fill(&piece.shape(), "#735a3a"));
    slopes(canvas, pieces, ["#241a1030", "#c8aa7434"]);
    pieces.iter().for_each(|piece| spade_marks(canvas, piece, "#241a1058"));
    for layer in [0.0, 0.5, 1.0] {
        let (inset, color) = (0.8 + 0.45 * layer, blend(0x57452e, 0x403826, layer));
        pieces.iter().for_each(|piece| piece.fill_inset(canvas, slope_width(piece) * inset, &color));
    }
    pieces.iter().for_each(|piece| weathering(canvas, piece));
}

/// A rampart is bright on the side toward the light, casts a shadow, and has a path along the top.
pub fn ramparts(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    for piece in pieces {
        canvas.fill_shifted(&piece.shape(), &[0.15, 0.32], "#1c24102c");
        canvas.fill(&piece.fringe(0.12), "#60602fb0");
    }
    pieces.iter().for_each(|piece| canvas.fill(&piece.shape(), "#8e7a4a"));
    slopes(canvas, pieces, ["#d8c08434", "#3428142c"]);
    pieces.iter().for_each(|piece| spade_marks(canvas, piece, "#3c2c1660"));
    pieces.iter().for_each(|piece| piece.fill_inset(canvas, slope_width(piece) * 0.95, "#c9bb84"));
    pieces.iter().for_each(|piece| piece.fill_inset(canvas, slope_width(piece) * 1.1, "#a5a462"));
    pieces.iter().for_each(|piece| weathering(canvas, piece));
}

/// Clods, stones and creeping grass.
fn weathering(canvas: &mut Canvas, piece: &TerrainPiece) {
    let mut random = piece.random();
    for color in ["#64803c50", "#2c201028"] {
        canvas.fill_aliased(&lumps(&mut random, piece, 0.1, (0.08, 0.24)), color);
    }
    let places = piece.scatter(&mut random, 0.9, 0.12);
    stones(canvas, &mut random, &places, 0.09);
    let roots: Vec<_> =
        piece.boundary_points(0.5).into_iter().map(|(p, _)| p).filter(|&p| noise(p, 0.8) > 0.05).collect();
    tufts(canvas, &mut random, &roots, 0.26, ["#4e6c30", "#a4b866"]);
}

/// The width of one sloping side.
fn slope_width(piece: &TerrainPiece) -> f64 {
    (piece.half_width() * 0.65).min(1.0)
}

/// Paints the side toward the light in the first color, and the far side in the second.
fn slopes(canvas: &mut Canvas, pieces: &[&TerrainPiece], colors: [&str; 2]) {
    for (color, toward) in colors.into_iter().zip([LIGHT, -LIGHT]) {
        for piece in pieces {
            let (rim, run) = (piece.side_points(0.2), slope_width(piece));
            // The more directly a slope faces that way, the more layers of color it gets.
            for facing in [0.05, 0.3, 0.55, 0.8] {
                let mut faces = Path::default();
                for ((a, into_a), (b, into_b)) in sides(&rim) {
                    let lit = into_a.dot(toward) < -facing && into_a.dot(into_b) > 0.5;
                    if lit && piece.touches(a + into_a * run, 0.0) {
                        faces.polygon([a, b, b + into_b * run, a + into_a * run]);
                    }
                }
                canvas.fill_aliased(&faces, color);
            }
        }
    }
}

fn spade_marks(canvas: &mut Canvas, piece: &TerrainPiece, color: &str) {
    let mut random = piece.random();
    let mut marks = Path::default();
    for (point, inward) in piece.side_points(0.27) {
        let (head, side) = (point + inward * slope_width(piece), inward.perp() * random.between(0.03, 0.065));
        let tip = point + inward * (slope_width(piece) * random.between(0.0, 0.4));
        marks.polygon([head - side, tip, head + side]);
    }
    canvas.fill(&marks, color);
}
