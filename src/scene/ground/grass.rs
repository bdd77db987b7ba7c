//! The flocked cloth that everything else lies on.

use std::f64::consts::TAU;

use super::canvas::{Canvas, Path};
use super::chance::{Chance, clouds};
use super::field::Field;
use crate::geometry::Vector;

const CORNER: Vector = Vector::new(0.0, 0.0);

/// The green itself, in lusher and drier patches.
pub fn turf(canvas: &mut Canvas, table: Vector) {
    canvas.raw(format_args!(r##"<rect width="{}" height="{}" fill="#879857"/>"##, table.x, table.y));
    let size = 9.0 * grain(table);
    let dry = Field::new(CORNER, table, 16_000, |p| clouds(p, size) + 0.35 * clouds(p, size / 6.0));
    let lush = dry.map(|_, value| -value);
    for level in [0.04, 0.18, 0.32, 0.48] {
        canvas.wash(&dry.above(level), "#c4be7216");
        canvas.wash(&lush.above(level), "#4c703a14");
    }
}

/// Fibres, tufts and flowers. They go on after the hills, which are covered in the same flock.
pub fn flock(canvas: &mut Canvas, table: Vector) {
    let grain = grain(table);
    let mut chance = Chance::at(table);
    for color in ["#3f5a2830", "#d8dc9430"] {
        let mut fibres = Path::default();
        for root in chance.scatter(CORNER, table, 0.3, 13_000) {
            let fibre = Vector::from_angle(chance.between(0.0, TAU)) * (grain * chance.between(0.1, 0.2));
            fibres.polygon([root, root + fibre, root + fibre.perp() * 0.45]);
        }
        canvas.wash(&fibres, color);
    }

    let mut roots = chance.scatter(CORNER, table, 1.2, 2000);
    roots.retain(|&p| clouds(p, 4.0 * grain) > chance.between(-0.1, 0.7));
    tufts(canvas, &mut chance, &roots, 0.36 * grain, ["#4e6c30b0", "#bccb7ca8"]);

    for color in ["#f4f0d8a0", "#ecd460a0"] {
        let mut petals = Path::default();
        for patch in chance.scatter(CORNER, table, 13.0, 40) {
            for _ in 0..2 + chance.below(7) {
                petals.disc(patch + chance.nudge(0.8 * grain), 0.04 * grain);
            }
        }
        canvas.fill(&petals, color);
    }
}

/// Fans of blades, in a dark and a light color.
pub fn tufts(canvas: &mut Canvas, chance: &mut Chance, roots: &[Vector], height: f64, colors: [&str; 2]) {
    for (color, blades) in colors.into_iter().zip([5, 3]) {
        let mut path = Path::default();
        for &root in roots {
            for blade in 0..blades {
                let lean = (f64::from(blade) - f64::from(blades - 1) / 2.0) * 0.5 + chance.between(-0.2, 0.2);
                let up = Vector::from_angle(lean).perp() * (-height * chance.between(0.55, 1.1));
                path.polygon([root - up.perp() * 0.11, root + up, root + up.perp() * 0.11]);
            }
        }
        canvas.fill(&path, color);
    }
}

/// The scale of the texture. It grows with the table, because the picture's size in pixels does not.
fn grain(table: Vector) -> f64 {
    (table.x.max(table.y) / 72.0).max(0.6)
}
