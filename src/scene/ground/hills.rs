//! Hills: terraces that pale toward the top, shaded by their slope.

use super::prelude::*;

pub fn hill(canvas: &mut Canvas, piece: &TerrainPiece) {
    let distances = piece.distance_field();
    let radius = distances.peak().max(0.1);
    let heights = distances.map(|p, depth| depth * (1.0 + 0.22 * noise(p, radius))).smoothed(radius * 0.2);
    let top = heights.peak().max(0.1);

    // The foot of the hill is the feature's outline, so that it shows exactly where the rules apply.
    let foot = piece.shape();
    let shadow = |length: f64| length * radius.min(4.0) / 4.0;
    canvas.fill_shifted(&foot, &[0.12, 0.26, 0.42].map(shadow), "#24361a1c");
    canvas.fill(&foot, "#92a35a");
    contour_line(canvas, &foot);
    let steps = ((radius / 1.3) as usize).clamp(2, 4);
    for (step, color) in (1..steps).zip(["#9eab61", "#abb46b", "#b8bd77"]) {
        let terrace = heights.above(top * step as f64 / (steps as f64 + 0.2));
        canvas.fill_shifted(&terrace, &[0.1, 0.22].map(shadow), "#3a4a2020");
        canvas.fill_shifted(&terrace, &[-0.08], "#e6e8ac90");
        canvas.fill(&terrace, color);
        contour_line(canvas, &terrace);
    }

    // The summit is flattened, so that only the sides are shaded.
    let dome = heights.map(|_, height| height - height.max(0.0).powi(3) / (3.0 * top * top));
    for (toward, color) in [(LIGHT, "#fffac40a"), (-LIGHT, "#1e34180c")] {
        let shade = dome.map_slope(toward, distances, |slope, depth| slope.min(depth * 6.0));
        for level in 1..=8 {
            canvas.fill_aliased(&shade.above(f64::from(level) * 0.1), color);
        }
    }
    let patches = distances.map(|p, depth| noise(p, 1.8).min(depth - 0.2));
    canvas.fill_levels(&patches, &[0.1, 0.3], "#5c7c3814");
}

fn contour_line(canvas: &mut Canvas, contour: &Path) {
    canvas.stroke(contour, 0.06, "#4c5c2aa8");
}
