//! What flies through the air in a ride: dust, sparks and splinters.

use std::f32::consts::TAU;

use bevy::math::Vec2;

use super::art::Brush;
use crate::ui::prelude::*;

const GRAVITY: f32 = 900.0;
const DUST: Color32 = Color32::from_rgb(0xe9, 0xdc, 0xb8);

/// A number from 0 to 1 that is always the same for these two.
fn noise(index: u32, salt: u32) -> f32 {
    let mixed = (index * 31 + salt * 977 + 1).wrapping_mul(0x9e37_79b9);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65535.0
}

/// Where a thrown thing is after `time`, and the share of its flight that is over. It stops at `floor`, below `from`.
pub fn thrown(from: Vec2, velocity: Vec2, floor: f32, time: f32) -> (Vec2, f32) {
    let flight = ((velocity.y.powi(2) + 2.0 * GRAVITY * (floor - from.y)).sqrt() - velocity.y) / GRAVITY;
    let time = time.clamp(0.0, flight);
    (from + velocity * time + Vec2::Y * GRAVITY * time * time / 2.0, time / flight)
}

/// A cloud that rises and fades as `age` goes from 0 to 1.
pub fn dust(brush: &Brush, from: Vec2, size: f32, age: f32) {
    if !(0.0..1.0).contains(&age) {
        return;
    }
    for puff in 0..4 {
        let drift = Vec2::new((noise(puff, 1) - 0.6) * 4.0, -0.3 - noise(puff, 2)) * size * (0.3 + age);
        let radius = size * (0.4 + age) * (0.6 + 0.5 * noise(puff, 3));
        brush.ellipse(from + drift, Vec2::splat(radius), DUST.with_opacity(0.6 * (1.0 - age)));
    }
}

/// The flash where a lance strikes, as `age` goes from 0 to 1.
pub fn sparks(brush: &Brush, center: Vec2, size: f32, age: f32) {
    if !(0.0..1.0).contains(&age) {
        return;
    }
    brush.ellipse(center, Vec2::splat(size * 0.35 * (1.0 - age)), Color32::from_rgb(0xff, 0xfb, 0xe0));
    for ray in 0..12 {
        let reach =
            Vec2::from_angle(ray as f32 * TAU / 12.0 + noise(ray, 4) * 0.4) * size * (0.7 + noise(ray, 5));
        let ends = [0.2 + 0.8 * age, 0.65 + 0.35 * age].map(|share| center + reach * share);
        brush.line(ends, 3.5, Color32::from_rgb(0xff, 0xe0, 0x70));
    }
}

/// The pieces of a lance that broke `time` ago. They stay where they fall.
pub fn splinters(brush: &Brush, from: Vec2, color: Color32, time: f32) {
    for piece in 0..22 {
        let velocity = Vec2::new(noise(piece, 6) * 520.0 - 240.0, 40.0 - noise(piece, 7) * 440.0);
        let (center, flown) = thrown(from, velocity, noise(piece, 8) * 18.0 - 8.0, time);
        let angle = (1.0 - flown) * (noise(piece, 9) - 0.5) * 24.0 + (noise(piece, 10) - 0.5) * 0.7;
        let half = Vec2::from_angle(angle) * (3.0 + 7.0 * noise(piece, 11));
        brush.line([center - half, center + half], 4.0, theme::WOOD);
        brush.line([center - half, center + half], 2.4, if piece % 3 == 0 { color } else { theme::TEXT });
    }
}

/// The stars round the head of an injured man.
pub fn stars(brush: &Brush, head: Vec2, time: f32) {
    for star in 0..4 {
        let center = head + Vec2::from_angle(time * 5.0 + star as f32 * TAU / 4.0) * Vec2::new(26.0, 8.0);
        for arm in 0..3 {
            let half = Vec2::from_angle(arm as f32 * TAU / 6.0) * 6.0;
            brush.line([center - half, center + half], 2.2, Color32::from_rgb(0xb0, 0x20, 0x18));
        }
    }
}
