//! The grass that covers the table.

use std::f64::consts::TAU;

use super::prelude::*;

/// The base color, with greener and drier patches.
pub fn turf(canvas: &mut Canvas, table: Vector) {
    canvas.raw(format_args!(r##"<rect width="{}" height="{}" fill="#879857"/>"##, table.x, table.y));
    let size = 9.0 * texture_scale(table);
    let dry = ScalarField::new(Vector::ZERO, table, 16_000, |p| noise(p, size) + 0.35 * noise(p, size / 6.0));
    let lush = dry.map(|_, value| -value);
    for level in [0.04, 0.18, 0.32, 0.48] {
        canvas.fill_aliased(&dry.above(level), "#c4be7216");
        canvas.fill_aliased(&lush.above(level), "#4c703a14");
    }
}

/// Fibres, tufts and flowers. They are painted after the hills, so that they cover the hills too.
pub fn details(canvas: &mut Canvas, table: Vector) {
    let scale = texture_scale(table);
    let mut random = Random::seeded_at(table);
    for color in ["#3f5a2830", "#d8dc9430"] {
        let mut fibres = Path::default();
        for root in random.scatter(Vector::ZERO, table, 0.3, 13_000) {
            let fibre = Vector::from_angle(random.between(0.0, TAU)) * (scale * random.between(0.1, 0.2));
            fibres.polygon([root, root + fibre, root + fibre.perp() * 0.45]);
        }
        canvas.fill_aliased(&fibres, color);
    }

    let mut roots = random.scatter(Vector::ZERO, table, 1.2, 2000);
    roots.retain(|&p| noise(p, 4.0 * scale) > random.between(-0.1, 0.7));
    tufts(canvas, &mut random, &roots, 0.36 * scale, ["#4e6c30b0", "#bccb7ca8"]);

    for color in ["#f4f0d8a0", "#ecd460a0"] {
        let mut petals = Path::default();
        for patch in random.scatter(Vector::ZERO, table, 13.0, 40) {
            for _ in 0..2 + random.below(7) {
                petals.disc(patch + random.offset(0.8 * scale), 0.04 * scale);
            }
        }
        canvas.fill(&petals, color);
    }
}

/// Fans of blades, in a dark and a light color.
pub fn tufts(canvas: &mut Canvas, random: &mut Random, roots: &[Vector], height: f64, colors: [&str; 2]) {
    for (color, blades) in colors.into_iter().zip([5, 3]) {
        let mut path = Path::default();
        for &root in roots {
            for blade in 0..blades {
                let lean = (f64::from(blade) - f64::from(blades - 1) / 2.0) * 0.5 + random.between(-0.2, 0.2);
                let up = Vector::from_angle(lean).perp() * (-height * random.between(0.55, 1.1));
                path.polygon([root - up.perp() * 0.11, root + up, root + up.perp() * 0.11]);
            }
        }
        canvas.fill(&path, color);
    }
}

/// The scale of the texture. It grows with the table, because the picture's size in pixels does not.
fn texture_scale(table: Vector) -> f64 {
    (table.x.max(table.y) / 72.0).max(0.6)
}
