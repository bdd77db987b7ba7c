//! A castle's walls, palisades and towers, and the rubble of those that have fallen.

use super::masonry::{Palette, Stones, pave};
use super::prelude::*;
use super::shadows::{cast, level_edges};
use super::towers::{FLAGSTONE, leads_to, parapet, parapet_spans};
use super::walls::{WALL_STONE, bare_earth, shaded_sides};

const PLANK: Palette = ["#a9804f", "#9c7546", "#b38a58", "#926c40"];
/// A tower's top is paler than a walkway, since it is higher.
const TOWER_STONE: Palette = ["#dad3bf", "#d2cbb7", "#e0dac7", "#cdc7b6"];
/// The length of the shadow that one level casts.
const LEVEL_SHADOW: f64 = 1.5;
const LOG_RADIUS: f64 = 0.2;

pub fn castle(
    canvas: &mut Canvas,
    [walls, palisades, towers, gates]: [Vec<&TerrainPiece>; 4],
    stairs: &[&TerrainPiece],
) {
    gates.iter().for_each(|gate| pave(canvas, gate, (0.45, 0.4), WALL_STONE, "#55534d"));
    let sections = [&walls[..], &palisades].concat();
    let tops = [&sections[..], &towers].concat();
    if tops.is_empty() {
        return;
    }
    tops.iter().for_each(|piece| bare_earth(canvas, piece));
    let edges = level_edges(&sections, LEVEL_SHADOW);
    cast(canvas, &edges);
    shaded_sides(canvas, &edges);
    let landings: Vec<Band> = stairs.iter().map(|piece| Band::covering(piece)).collect();
    let open = |point: Vector| {
        tops.iter().any(|piece| piece.touches(point, 0.0))
            || landings.iter().any(|stair| leads_to(stair, point))
    };
    sections.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.12, "#26272b"));
    walls.iter().for_each(|piece| pave(canvas, piece, (0.95, 0.7), FLAGSTONE, "#7c7565"));
    palisades.iter().for_each(|piece| pave(canvas, piece, (3.0, 0.36), PLANK, "#4a321f"));
    walls.iter().for_each(|piece| parapet(canvas, piece, open));
    palisades.iter().for_each(|piece| logs(canvas, piece, open));
    let edges = level_edges(&towers, 2.0 * LEVEL_SHADOW);
    cast(canvas, &edges);
    shaded_sides(canvas, &edges);
    towers.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.2, "#26272b"));
    towers.iter().for_each(|piece| pave(canvas, piece, (1.2, 0.9), TOWER_STONE, "#9a9382"));
    towers.iter().for_each(|piece| {
        parapet(canvas, piece, |point| towers.iter().any(|tower| tower.touches(point, 0.0)))
    });
}

/// The sharpened ends of the logs along a palisade's edges.
fn logs(canvas: &mut Canvas, piece: &TerrainPiece, open: impl Fn(Vector) -> bool) {
    let [mut bark, mut cut, mut points]: [Path; 3] = Default::default();
    for band in Band::around(piece, 2.0 * LOG_RADIUS) {
        for run in parapet_spans(&band, piece.boundary_spacing(0.04), &open) {
            for (start, end) in divide(run, (((run.1 - run.0) / (2.0 * LOG_RADIUS)).round() as usize).max(1))
            {
                let at = band.at(start.midpoint(end), LOG_RADIUS * 0.7);
                bark.disc(at, LOG_RADIUS * 1.1);
                cut.disc(at + LIGHT * 0.02, LOG_RADIUS * 0.75);
                points.disc(at + LIGHT * 0.05, LOG_RADIUS * 0.3);
            }
        }
    }
    canvas.fill_shifted(&bark, &[0.1, 0.2], "#00000030");
    canvas.fill(&bark, "#3f2a18");
    canvas.fill(&cut, "#c49a62");
    canvas.fill(&points, "#ecd3a2");
}

pub fn rubble(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    for piece in pieces {
        let (mut random, mut blocks) = (piece.random(), Stones::default());
        canvas.fill(&piece.fringe(1.0), "#8c847080");
        canvas.fill(&piece.shape(), "#7b7566");
        for at in piece.scatter(&mut random, 0.55, 0.0) {
            let (center, radius) = (at + random.offset(0.5), random.between(0.14, 0.36));
            let corners = random.uneven_polygon(center, radius, 4);
            blocks.lay(&mut random, &corners);
        }
        blocks.paint_shadow(canvas, 0.12);
        blocks.paint(canvas, WALL_STONE);
    }
}
