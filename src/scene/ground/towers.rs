//! Raised floors, with their battlements and stairs.

use super::masonry::{Palette, Stones, clipped_to, pave, weathering};
use super::prelude::*;
use super::shadows::{Edge, cast, level_edges};
use super::walls::{PALE_STONE, WALL_STONE, bare_earth, shaded_sides};

pub const FLAGSTONE: Palette = ["#b8b09c", "#afa894", "#c0b8a3", "#aaa595"];
const CRENEL_STONE: Palette = ["#787b7e", "#707376", "#808284", "#767774"];
/// The length of a platform's shadow.
const SHADOW_LENGTH: f64 = 1.8;
/// The thickness of a parapet.
const PARAPET_WIDTH: f64 = 0.38;

/// Paints the shadows of platforms and stairs. Call it before painting high walls, whose tops must not be shaded.
pub fn shadows(canvas: &mut Canvas, platforms: &[&TerrainPiece], stairs: &[&TerrainPiece]) {
    platforms.iter().for_each(|piece| bare_earth(canvas, piece));
    let mut edges = level_edges(platforms, SHADOW_LENGTH);
    for piece in stairs {
        let band = Band::covering(piece);
        for (start, end) in divide((0.0, 1.0), 12) {
            for side in [-0.5, 0.5] {
                let top =
                    |t: f64| (band.at(band.length() * t, band.width * side), 0.1 + (SHADOW_LENGTH - 0.1) * t);
                edges.push([top(start), top(end)]);
            }
        }
        edges.push([-0.5, 0.5].map(|side| (band.at(band.length(), band.width * side), SHADOW_LENGTH)));
    }
    cast(canvas, &edges);
    shaded_sides(canvas, &edges);
}

/// Platforms that meet make one floor, with no parapet between them.
pub fn platforms(canvas: &mut Canvas, pieces: &[&TerrainPiece], stairs: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.12, "#26272b"));
    pieces.iter().for_each(|piece| pave(canvas, piece, (0.95, 0.7), FLAGSTONE, "#7c7565"));
    let landings: Vec<Band> = stairs.iter().map(|piece| Band::covering(piece)).collect();
    let open = |point: Vector| {
        pieces.iter().chain(stairs).any(|piece| piece.touches(point, 0.0))
            || landings.iter().any(|stair| leads_to(stair, point))
    };
    pieces.iter().for_each(|piece| parapet(canvas, piece, open));
}

/// Whether a point lies just past the top step. A stair may end a little short of a curved platform.
pub fn leads_to(stair: &Band, point: Vector) -> bool {
    let top = stair.at(stair.length(), 0.0);
    let (across, gap) = (stair.at(stair.length(), 1.0) - top, point - top);
    gap.dot(across).abs() < stair.width / 2.0 && gap.dot(across.perp()).abs() < 0.5
}

pub fn parapet(canvas: &mut Canvas, piece: &TerrainPiece, open: impl Fn(Vector) -> bool) {
    let mut random = piece.random();
    let [mut crenels, mut merlons]: [Stones; 2] = Default::default();
    let mut edges: Vec<Edge> = Vec::new();
    let (step, pitch) = (piece.boundary_spacing(0.04), piece.boundary_spacing(1.15));
    for band in Band::around(piece, PARAPET_WIDTH) {
        for run in parapet_spans(&band, step, &open) {
            for (start, end) in divide(run, (((run.1 - run.0) / pitch).round() as usize).max(1)) {
                // Each section has half a merlon at each end, so the halves make a whole one at every corner.
                let half = (end - start) * 0.32;
                let (notch, across) = ((start + half, end - half), (0.0, band.width));
                crenels.squared(&mut random, &band, notch, (0.0, band.width * 0.8));
                if start <= run.0 {
                    merlons.squared(&mut random, &band, (start, notch.0), across);
                }
                merlons.squared(&mut random, &band, (notch.1, (end + half).min(run.1)), across);
                let inner = |along| (band.at(along, band.width * 0.7), 0.36);
                edges.extend(divide((start, end), 2).map(|(a, b)| [inner(a), inner(b)]));
            }
        }
    }
    canvas.clipped(&piece.shape(), |canvas| {
        cast(canvas, &edges);
        crenels.paint_shadow(canvas, 0.0);
        crenels.paint(canvas, CRENEL_STONE);
        merlons.paint_shadow(canvas, 0.2);
        merlons.paint(canvas, PALE_STONE);
    });
}

/// The spans of a platform's edge that need a parapet: those with nothing `open` just outside them.
pub fn parapet_spans(band: &Band, step: f64, open: impl Fn(Vector) -> bool) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    let mut joined = false;
    for (start, end) in divide((0.0, band.length()), (band.length() / step).ceil() as usize) {
        let solid = !open(band.at((start + end) / 2.0, -0.06));
        match runs.last_mut() {
            Some(run) if solid && joined => run.1 = end,
            _ if solid => runs.push((start, end)),
            _ => {}
        }
        joined = solid;
    }
    runs.retain(|(start, end)| end - start > 0.15);
    runs
}

/// Steps between two kerbs, growing lighter as they climb.
pub fn stair(canvas: &mut Canvas, piece: &TerrainPiece) {
    let (band, mut random) = (Band::covering(piece), piece.random());
    let (half, kerb) = (band.width / 2.0, (band.width * 0.1).min(0.18));
    let count = ((band.length() / 0.36) as usize).clamp(2, piece.max_details.min(120));
    canvas.stroke(&piece.shape(), 0.06, "#33322f");
    canvas.fill(&piece.shape(), "#47494c");
    clipped_to(canvas, piece, |canvas| {
        let [mut noses, mut hollows, mut joints]: [Path; 3] = Default::default();
        let mut kerbs = Stones::default();
        for (i, (start, end)) in divide((0.0, band.length()), count).enumerate() {
            let part = |from: f64, to: f64| {
                band.block((start + (end - start) * from, start + (end - start) * to), (-half, half))
            };
            let height = i as f64 / (count - 1) as f64;
            canvas.fill(&Path::of_polygon(part(0.0, 1.0)), &blend(0x66645e, 0xd8d1bc, height));
            noses.polygon(part(0.0, 0.15));
            if i + 1 < count {
                hollows.polygon(part(0.72, 1.0));
                joints.line([band.at(end, -half), band.at(end, half)]);
            }
            let joint = half * random.between(-0.6, 0.6);
            hollows.polygon(band.block((start, end), (joint, joint + 0.02)));
        }
        for along in divide((0.0, band.length()), count / 2) {
            kerbs.squared(&mut random, &band, along, (-half - 0.02, kerb - half));
            kerbs.squared(&mut random, &band, along, (half - kerb, half + 0.02));
        }
        canvas.fill(&noses, "#fffbe850");
        canvas.fill(&hollows, "#14161a40");
        canvas.stroke(&joints, 0.03, "#26272bb0");
        kerbs.paint_shadow(canvas, 0.08);
        kerbs.paint(canvas, WALL_STONE);
    });
    weathering(canvas, piece);
}
