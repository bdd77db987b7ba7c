//! Dirt roads and plank bridges.

use super::prelude::*;

/// Each layer is painted on all the roads before the next, so that they merge at junctions.
pub fn roads(canvas: &mut Canvas, pieces: &[&TerrainPiece]) {
    pieces.iter().for_each(|piece| canvas.fill_aliased(&piece.fringe(0.14), "#7c754480"));
    pieces.iter().for_each(|piece| canvas.fill(&piece.shape(), "#ad9766"));
    pieces.iter().for_each(|piece| piece.fill_inset(canvas, 0.12, "#b7a170"));
    pieces.iter().for_each(|piece| piece.fill_inset(canvas, 0.28, "#bfaa7a"));
    for piece in pieces {
        let mut random = piece.random();
        for color in ["#8a70441c", "#e4d4a428"] {
            let mut patches = Path::default();
            for point in piece.scatter(&mut random, 0.8, 0.35) {
                patches.blob(&random.uneven_polygon(point, 0.42, 6));
            }
            canvas.fill_aliased(&patches, color);
        }
        if let Some((_, width)) = piece.spine() {
            let gauge = (width * 0.22).min(0.6);
            for (side, dashes) in [(-gauge, "5 0.4 2.2 0.7 3 0.3"), (gauge, "2.6 0.5 6 0.3 1.5 0.6")] {
                let rut = piece.parallel_line(|_| side + random.between(-0.035, 0.035));
                canvas.stroke(&rut, gauge * 0.6, "#8a704430");
                canvas.dashed(&rut, 0.08, "#77603a60", dashes);
                let lit_edge = piece.parallel_line(|across| side - 0.1 * across.dot(LIGHT));
                canvas.dashed(&lit_edge, 0.05, "#e6d8ac60", dashes);
            }
            let crown = piece.parallel_line(|_| 0.0);
            canvas.dashed(&crown, gauge * 0.35, "#85904c58", "1.2 0.5 0.4 1.7 2.1 0.9");
        }
        let pebbles = piece.scatter(&mut random, 0.9, 0.05);
        stones(canvas, &mut random, &pebbles, 0.07);
    }
}

pub fn bridge(canvas: &mut Canvas, piece: &TerrainPiece) {
    let mut random = piece.random();
    let deck = piece.shape();
    canvas.fill_shifted(&deck, &[0.2, 0.42], "#0e1c2040");
    canvas.fill(&deck, "#3e2a18");

    // Planks lie at right angles to the bridge's axis, and are clipped to the deck.
    let along = piece.axis();
    let ((start, end), (left, right)) = (piece.extent(along), piece.extent(along.perp()));
    let count = (((end - start) / 0.38) as usize).clamp(1, 200);
    let pitch = (end - start) / count as f64;
    let mut planks: [Path; 4] = Default::default();
    let mut grain = Path::default();
    for i in 0..count {
        let middle = along * (start + pitch * (i as f64 + 0.5));
        let at = |across: f64| middle + along.perp() * across;
        planks[random.below(4)].line([at(left), at(right)]);
        let shift = along * (pitch * random.between(-0.25, 0.25));
        grain.line([0, 1].map(|_| at(random.between(left, right)) + shift));
    }
    canvas.clipped(&deck, |canvas| {
        for (path, color) in planks.iter().zip(["#a87a48", "#b58852", "#9a6e40", "#bd935e"]) {
            canvas.stroke(path, pitch * 0.87, color);
        }
        canvas.stroke(&grain, 0.03, "#5a3c2070");
    });

    let [mut rails, mut posts]: [Path; 2] = Default::default();
    for (a, b) in piece.sides().filter(|&(a, b)| (b - a).normalize_or_zero().dot(along).abs() > 0.7) {
        rails.line([a, b]);
    }
    for side in [left, right] {
        let gaps = (count / 4).max(1);
        for i in 0..=gaps {
            let point = along * (start + (end - start) * i as f64 / gaps as f64) + along.perp() * side;
            if piece.touches(point, 0.1) {
                posts.disc(point, 0.17);
            }
        }
    }
    for (width, color) in [(0.5, "#20140a38"), (0.28, "#35220f"), (0.16, "#8e6234"), (0.05, "#c59a60")] {
        canvas.stroke(&rails, width, color);
    }
    canvas.stroke(&posts, 0.11, "#35220f");
    canvas.fill(&posts, "#c9a068");
}
