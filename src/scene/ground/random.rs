//! Seeded random numbers and noise for painting. They are separate from the dice, so they cannot affect a battle.

use std::f64::consts::TAU;

use noise_functions::{Noise, OpenSimplex2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::geometry::Vector;

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The same place always gives the same numbers.
    pub fn seeded_at(place: Vector) -> Self {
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

    /// A random offset no longer than `radius`.
    pub fn offset(&mut self, radius: f64) -> Vector {
        Vector::from_angle(self.between(0.0, TAU)) * (radius * self.between(0.0, 1.0).sqrt())
    }

    /// The corners of a roughly circular polygon.
    pub fn uneven_polygon(&mut self, center: Vector, radius: f64, corners: usize) -> Vec<Vector> {
        let start = self.between(0.0, TAU);
        let corner = |i| {
            let angle = start + TAU * (i as f64 + self.between(-0.25, 0.25)) / corners as f64;
            center + Vector::from_angle(angle) * (radius * self.between(0.72, 1.1))
        };
        (0..corners).map(corner).collect()
    }

    /// Random points in a box, about `spacing` apart. The spacing grows if there would be more than `most` points.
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
pub fn noise(point: Vector, size: f64) -> f64 {
    // The painters' thresholds assume a standard deviation of about 0.25, which the factor 0.85 gives.
    let fractal = OpenSimplex2.fbm(4, 0.6, 2.1).frequency(0.33);
    0.85 * f64::from(fractal.sample2((point / size).to_array().map(|coordinate| coordinate as f32)))
}
