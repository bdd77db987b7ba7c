//! Hedges. Each layer is painted on all of them before the next, so that they join where they meet.

use super::prelude::*;
use super::shadows::{cast, level_edges};

/// From deep shade to full light.
const LEAVES: [&str; 5] = ["#1b331a", "#2b5026", "#3c6c2e", "#58903c", "#88b456"];

pub fn hedges(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| canvas.fill(&piece.fringe(0.13), "#44502860"));
    cast(canvas, &level_edges(pieces, 0.5));
    pieces.iter().for_each(|piece| canvas.fill(&piece.shape(), LEAVES[0]));
    let layers: Vec<_> = pieces.iter().map(|piece| foliage(piece)).collect();
    for (tone, color) in LEAVES.into_iter().enumerate() {
        layers.iter().for_each(|layer| canvas.fill(&layer[tone], color));
    }
}

fn foliage(piece: &TerrainPiece) -> [Path; 5] {
    let (band, mut random) = (Band::covering(piece), piece.random());
    let mut layers: [Path; 5] = Default::default();
    for (point, inward) in piece.boundary_points(0.15) {
        let radius = random.between(0.1, 0.17);
        layers[0].blob(&random.uneven_polygon(point + inward * 0.06, radius, 6));
    }
    for ((start, end), (left, right)) in band.rows_of_blocks(&mut random, (0.2, 0.18), piece.max_details) {
        let radius = (right - left).max(0.15) * random.between(0.75, 1.0);
        let sprig = band.at((start + end) / 2.0, (left + right) / 2.0) + random.offset(radius * 0.35);
        if !piece.touches(sprig, 0.0) {
            continue;
        }
        layers[1].blob(&random.uneven_polygon(sprig, radius, 6));
        // The side away from the light stays dark.
        if piece.touches(sprig - LIGHT * 0.13, 0.0) {
            layers[2].blob(&random.uneven_polygon(sprig + LIGHT * (radius * 0.15), radius * 0.85, 6));
        }
        let sun = noise(sprig, 0.7) + if piece.touches(sprig + LIGHT * 0.25, 0.0) { 0.0 } else { 0.35 };
        if sun > -0.25 && piece.touches(sprig - LIGHT * 0.2, 0.0) {
            let center = sprig + LIGHT * (radius * 0.25);
            layers[3].blob(&random.uneven_polygon(center, radius * (0.5 + sun * 0.3), 5));
            for _ in 0..(1.0 + sun * 3.0) as usize {
                let leaf = sprig + LIGHT * (radius * 0.3) + random.offset(radius * 0.5);
                layers[4].polygon(random.uneven_polygon(leaf, radius * 0.2, 4));
            }
        }
    }
    layers
}
