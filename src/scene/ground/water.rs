//! Rivers, streams, ponds and fords.

use super::prelude::*;
use crate::rules::TerrainKind;

/// Each layer is painted on all the waters before the next, so that they merge where they meet.
pub fn waters(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| bank(canvas, piece));
    pieces.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.14, "#5d5c3c"));
    pieces.iter().for_each(|piece| canvas.fill(&piece.shape(), "#86b3ac"));
    // Color follows the distance from the bank, so a stream looks shallow and a river deep.
    for layer in 0..7 {
        let t = f64::from(layer) / 6.0;
        for piece in pieces {
            piece.fill_inset(canvas, 0.1 + 0.6 * t + 0.7 * t * t, &blend(0x6fa5a9, 0x41788f, t));
        }
    }
    for piece in pieces {
        let mut random = piece.random();
        ripples(canvas, &mut random, piece, "#2a5f8040");
        ripples(canvas, &mut random, piece, "#d8f0f078");
        shore(canvas, &mut random, piece, pieces);
        if piece.kind == TerrainKind::Pond {
            lilies(canvas, &mut random, piece);
        }
    }
}

/// Uneven mud and sand. It lies outside the boundary, which is the water's edge.
fn bank(canvas: &mut Canvas, piece: &TerrainPiece) {
    let breadth = (piece.half_width() * 0.3).clamp(0.2, 0.42);
    canvas.fill_aliased(&piece.fringe(breadth * 1.5), "#4e683040");
    canvas.fill(&piece.fringe(breadth * 0.85), "#b0a270");
}

fn ripples(canvas: &mut Canvas, random: &mut Random, piece: &TerrainPiece, color: &str) {
    let size = (piece.half_width() * 0.5).min(0.6);
    let mut path = Path::default();
    for point in piece.scatter(random, 0.5 + size, size * 0.8) {
        let half = piece.direction_at(point) * (size * random.between(0.4, 1.2));
        let bow = half.perp() * random.between(-0.35, 0.35);
        path.curve(point - half, point + bow, point + half);
    }
    canvas.stroke(&path, 0.05, color);
}

/// Pebbles and rushes along the edge, except where it runs into other water.
fn shore(canvas: &mut Canvas, random: &mut Random, piece: &TerrainPiece, waters: &[&TerrainPiece]) {
    let (mut pebbles, mut rushes) = (Vec::new(), Vec::new());
    for (edge, inward) in piece.side_points(0.3) {
        let point = edge - inward * random.between(0.05, 0.3);
        let growth = noise(edge, 2.0) + random.between(-0.25, 0.25);
        if growth.abs() > 0.27 && !waters.iter().any(|water| water.touches(point, 0.0)) {
            if growth > 0.0 { &mut rushes } else { &mut pebbles }.push(point);
        }
    }
    stones(canvas, random, &pebbles, 0.14);
    tufts(canvas, random, &rushes, 0.38, ["#3f5e2a", "#a4bc62"]);
}

fn lilies(canvas: &mut Canvas, random: &mut Random, piece: &TerrainPiece) {
    let mut pads = Path::default();
    for point in piece.scatter(random, 0.4, 0.3) {
        if piece.signed_distance(point) < 1.2 && noise(point, 2.0) > 0.15 {
            pads.disc(point, random.between(0.09, 0.18));
        }
    }
    canvas.stroke(&pads, 0.06, "#2f5a40");
    canvas.fill(&pads, "#7fae58");
}

/// Pale gravel, tinted blue where it lies in one of the `waters`.
pub fn ford(canvas: &mut Canvas, piece: &TerrainPiece, waters: &[&TerrainPiece]) {
    let mut random = piece.random();
    canvas.fill_aliased(&piece.fringe(0.2), "#b4b48c78");
    canvas.fill(&piece.shape(), "#bfb287");
    let wet = piece.distance_field().map(|p, depth| {
        let near = waters.iter().filter(|water| water.touches(p, 1.0));
        let water = near.map(|water| water.signed_distance(p)).fold(-1.0, f64::max);
        (water + 0.4 * noise(p, 0.9)).min((depth + 0.06) * 8.0)
    });
    for level in [-0.1, 0.2, 0.55] {
        canvas.fill(&wet.above(level), "#80b4bc60");
    }
    for color in ["#e8e4c880", "#64807c60"] {
        canvas.fill(&lumps(&mut random, piece, 0.15, (0.1, 0.22)), color);
    }
    let gravel = piece.scatter(&mut random, 0.8, 0.12);
    stones(canvas, &mut random, &gravel, 0.14);

    // Larger stones mark the sides of the crossing, with the current breaking on them.
    let markers: Vec<_> =
        piece.side_points(0.55).into_iter().map(|(p, into)| p + into * 0.1 + random.offset(0.14)).collect();
    let mut foam = Path::default();
    for &stone in markers.iter().filter(|&&p| waters.iter().any(|water| water.touches(p, -0.1))) {
        foam.blob(&random.uneven_polygon(stone, 0.38, 7));
    }
    canvas.fill(&foam, "#eaf6f270");
    stones(canvas, &mut random, &markers, 0.24);
}
