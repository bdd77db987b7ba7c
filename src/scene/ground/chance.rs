//! Repeatable randomness, apart from the dice so that painting never affects a battle.

use std::f64::consts::TAU;

use crate::geometry::Vector;

/// A SplitMix64 generator.
pub struct Chance(u64);

impl Chance {
    /// A generator seeded by a place on the table.
    pub fn at(place: Vector) -> Self {
        let (x, y) = ((place.x * 64.0) as i64 as u64, (place.y * 64.0) as i64 as u64);
        Self(x.wrapping_mul(0xd1b5_4a32_d192_ed03) ^ y.wrapping_mul(0xaef1_7502_108e_f2d9))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (z >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number less than `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize % count.max(1)
    }

    /// A step of at most `radius` in any direction.
    pub fn nudge(&mut self, radius: f64) -> Vector {
        heading(self.between(0.0, TAU)) * (radius * self.between(0.0, 1.0).sqrt())
    }

    /// The corners of an uneven ring.
    pub fn lump(&mut self, center: Vector, radius: f64, corners: usize) -> Vec<Vector> {
        let start = self.between(0.0, TAU);
        let corner = |i| {
            let angle = start + TAU * (i as f64 + self.between(-0.25, 0.25)) / corners as f64;
            center + heading(angle) * (radius * self.between(0.72, 1.1))
        };
        (0..corners).map(corner).collect()
    }

    /// Points about `spacing` apart in a box, or as much further apart as keeps them to `most`.
    pub fn scatter(&mut self, min: Vector, max: Vector, spacing: f64, most: usize) -> Vec<Vector> {
        let size = max - min;
        let spacing = spacing.max((size.x * size.y / most as f64).sqrt());
        let columns = ((size.x / spacing) as usize).clamp(1, most.max(1));
        let rows = ((size.y / spacing) as usize).clamp(1, (most / columns).max(1));
        let point = |i| {
            let x = ((i % columns) as f64 + self.between(0.0, 1.0)) / columns as f64;
            let y = ((i / columns) as f64 + self.between(0.0, 1.0)) / rows as f64;
            min + Vector::new(x * size.x, y * size.y)
        };
        (0..columns * rows).map(point).collect()
    }
}

pub fn heading(radians: f64) -> Vector {
    Vector::new(radians.cos(), radians.sin())
}

/// Cloudy noise from -1 to 1, with blotches about `size` inches across.
pub fn clouds(point: Vector, size: f64) -> f64 {
    let mut p = point / size;
    let mut sum = 0.0;
    for weight in [0.48, 0.26, 0.16, 0.1] {
        // Turning each octave hides the lattice.
        p = p * 0.8 + p.perp() * 0.6 + Vector::new(17.3, 5.7);
        sum += weight * noise(p);
        p *= 2.1;
    }
    sum
}

fn noise(p: Vector) -> f64 {
    let (x, y) = (p.x.floor(), p.y.floor());
    let corner = |dx, dy| Chance::at(Vector::new(x + dx, y + dy)).between(-1.0, 1.0);
    let ease = |a: f64, b: f64, t: f64| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let row = |dy| ease(corner(0.0, dy), corner(1.0, dy), p.x - x);
    ease(row(0.0), row(1.0), p.y - y)
}
