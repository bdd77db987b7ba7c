//! Repeatable randomness, apart from the dice so that painting never affects a battle.

use std::f64::consts::TAU;

use noise_functions::{Noise, OpenSimplex2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::geometry::Vector;

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    /// A generator seeded by a place on the table.
    pub fn at(place: Vector) -> Self {
        let [x, y] = (place * 64.0).to_array().map(|coordinate| coordinate as i64);
        Self(Xoshiro256PlusPlus::seed_from_u64(((x << 32) ^ y) as u64))
    }

    /// Unlike `random_range`, this accepts an empty range.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    /// A whole number less than `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// A step of at most `radius` in any direction.
    pub fn nudge(&mut self, radius: f64) -> Vector {
        Vector::from_angle(self.between(0.0, TAU)) * (radius * self.between(0.0, 1.0).sqrt())
    }

    /// The corners of an uneven ring.
    pub fn lump(&mut self, center: Vector, radius: f64, corners: usize) -> Vec<Vector> {
        let start = self.between(0.0, TAU);
        let corner = |i| {
            let angle = start + TAU * (i as f64 + self.between(-0.25, 0.25)) / corners as f64;
            center + Vector::from_angle(angle) * (radius * self.between(0.72, 1.1))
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

/// Fractal noise from -1 to 1, with blotches about `size` inches across.
pub fn clouds(point: Vector, size: f64) -> f64 {
    // The painters' thresholds assume a standard deviation of about 0.25, which the factor 0.85 gives.
    let fractal = OpenSimplex2.fbm(4, 0.6, 2.1).frequency(0.33);
    0.85 * f64::from(fractal.sample2((point / size).to_array().map(|coordinate| coordinate as f32)))
}
