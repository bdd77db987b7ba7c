//! Rough ground, and loose stones, which other terrain also uses.

use super::prelude::*;

pub fn rough(canvas: &mut Canvas, piece: &TerrainPiece) {
    let mut random = piece.random();
    canvas.fill_aliased(&piece.fringe(0.18), "#6c6c4460");
    canvas.fill(&piece.shape(), "#938c68e0");
    canvas.stroke(&piece.shape(), 0.06, "#58553a90");
    for (sign, color) in [(1.0, "#c8bc9838"), (-1.0, "#58603830")] {
        let patches = piece.distance_field().map(|p, depth| (sign * noise(p, 1.7)).min(depth));
        canvas.fill_levels(&patches, &[0.06, 0.26], color);
    }
    let roots = piece.scatter(&mut random, 1.3, 0.25);
    tufts(canvas, &mut random, &roots, 0.3, ["#5a6830", "#b4b870"]);
    let scale = piece.detail_scale(0.4);
    for (spacing, radius) in [(0.45, 0.09), (1.15, 0.27), (2.3, 0.66)] {
        let places = piece.scatter(&mut random, spacing * scale, radius * scale);
        stones(canvas, &mut random, &places, radius * scale);
    }
}

/// Flat clods or cobbles, at least `inset` inside the piece, with radii between `least` and `most`.
pub fn lumps(random: &mut Random, piece: &TerrainPiece, inset: f64, (least, most): (f64, f64)) -> Path {
    let mut lumps = Path::default();
    for point in piece.scatter(random, 0.45, inset) {
        let radius = random.between(least, most);
        lumps.polygon(random.uneven_polygon(point, radius, 6));
    }
    lumps
}

/// Faceted stones of up to about `radius`, with their shadows.
pub fn stones(canvas: &mut Canvas, random: &mut Random, places: &[Vector], radius: f64) {
    let [mut body, mut lit, mut top]: [Path; 3] = Default::default();
    for &place in places {
        let size = radius * random.between(0.55, 1.1);
        let corners = random.uneven_polygon(place, size, if radius < 0.2 { 5 } else { 7 });
        let summit = place + LIGHT * (size * 0.3);
        for (a, b) in sides(&corners) {
            if (a.lerp(b, 0.5) - place).dot(LIGHT) > 0.0 {
                lit.polygon([a, b, summit]);
            }
        }
        top.polygon(corners.iter().map(|corner| corner.lerp(summit, 0.42)));
        body.polygon(corners);
    }
    canvas.fill_shifted(&body, &[radius * 0.35], "#20201458");
    if radius > 0.2 {
        canvas.stroke(&body, 0.06, "#403e34");
    }
    canvas.fill(&body, "#726f65");
    canvas.fill(&lit, "#d0ccba");
    canvas.fill(&top, "#aba798");
}
