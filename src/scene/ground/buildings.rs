//! Thatched buildings seen from above, and the floors and windows of those in a skirmish.

use super::prelude::*;
use super::shadows::{cast, level_edges};
use super::walls::{bare_earth, shaded_sides};

/// The thatch in shadow and in full light.
const THATCH: (u32, u32) = (0x7a6030, 0xdcc078);
const BOARDS: (u32, u32) = (0x8f6d42, 0xae8a58);
const BOARD_WIDTH: f64 = 0.45;

/// A hipped roof, with its ridge along the building's length.
pub fn roofs(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| bare_earth(canvas, piece));
    let edges = level_edges(pieces, 1.1);
    cast(canvas, &edges);
    shaded_sides(canvas, &edges);
    for piece in pieces {
        let (axis, middle, mut random) = (piece.axis(), piece.middle(), piece.random());
        let [length, width] = [axis, axis.perp()].map(|way| piece.extent(way)).map(|(low, high)| high - low);
        let reach = ((length - 0.8 * width) / 2.0).max(0.0);
        let on_the_ridge = |at: Vector| middle + axis * (at - middle).dot(axis).clamp(-reach, reach);
        canvas.fill(&piece.shape(), &blend(THATCH.0, THATCH.1, 0.5));
        canvas.clipped(&piece.shape(), |canvas| {
            let mut straws: [Path; 2] = Default::default();
            for (from, to) in piece.sides() {
                let outward = -(to - from).normalize_or_zero().perp() * winding(piece.outline());
                let slope = Path::of_polygon([from, to, on_the_ridge(to), on_the_ridge(from)]);
                canvas.fill(&slope, &blend(THATCH.0, THATCH.1, 0.5 + 0.5 * outward.dot(LIGHT)));
                canvas.stroke(&slope, 0.03, "#4a381860");
            }
            for (index, (eave, inward)) in piece.boundary_points(0.09).into_iter().enumerate() {
                let rise = (on_the_ridge(eave) - eave).dot(inward).max(0.0);
                let start = random.between(0.0, 0.6) * rise;
                let top = if (eave - middle).dot(axis).abs() > reach {
                    on_the_ridge(eave)
                } else {
                    eave + inward * rise
                };
                straws[index % 2]
                    .line([eave.move_towards(top, start), eave.move_towards(top, start + 0.4 * rise)]);
            }
            canvas.stroke(&straws[0], 0.03, "#4a381838");
            canvas.stroke(&straws[1], 0.03, "#fff0b838");
        });
        canvas.stroke(
            Path::default().line([-reach, reach].map(|along| middle + axis * along)),
            0.2,
            "#5e4722",
        );
        canvas.stroke(&piece.shape(), 0.07, "#3c2e16");
    }
}

pub fn floor(canvas: &mut Canvas, piece: &TerrainPiece) {
    let (axis, mut random) = (piece.axis(), piece.random());
    let [along, across] = [axis, axis.perp()].map(|way| piece.extent(way));
    let width = BOARD_WIDTH.max((across.1 - across.0) / piece.max_details as f64);
    canvas.fill(&piece.shape(), "#4a3620");
    canvas.clipped(&piece.shape(), |canvas| {
        for board in 0..((across.1 - across.0) / width).ceil() as u32 {
            let aside = axis.perp() * (across.0 + width * (f64::from(board) + 0.5));
            let color = blend(BOARDS.0, BOARDS.1, random.between(0.0, 1.0));
            canvas.stroke(
                Path::default().line([along.0, along.1].map(|at| axis * at + aside)),
                width - 0.04,
                &color,
            );
        }
    });
}

/// A timber sill, lower than the wall on each side.
pub fn window(canvas: &mut Canvas, piece: &TerrainPiece) {
    canvas.fill(&piece.shape(), "#6a4a28");
    piece.fill_inset(canvas, piece.half_width() * 0.6, "#a8d0e0");
    canvas.stroke(&piece.shape(), 0.05, "#26272b");
}
