//! Night, with a pool of light round each torch and fire.

use super::canvas::circle;
use super::{Canvas, Color, Shape, Stroke};
use crate::battle::modules::fantasy::light;
use crate::scene::prelude::*;

const NIGHT: Color = Color::hex(0x080c28);
/// The light fades in this many rings, between these distances beyond a lamp's radius.
const RINGS: u32 = 12;
const FADING: (f64, f64) = (-1.6, 1.0);
/// The share of the darkness that remains beside a lamp.
const LEAST: f32 = 0.12;

/// The part of a convex outline where `height` is not positive. `height` must be linear.
fn clipped(outline: &[Vector], height: impl Fn(Vector) -> f64) -> Vec<Vector> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let kept = edges.flat_map(|(&from, &to)| {
        let (start, end) = (height(from), height(to));
        let crossing = ((start > 0.0) != (end > 0.0)).then(|| from.lerp(to, start / (start - end)));
        (start <= 0.0).then_some(from).into_iter().chain(crossing)
    });
    kept.collect()
}

/// The area within `beyond` inches of any lamp's radius, as outlines that do not overlap.
fn lit(lamps: &[Rect], beyond: f64) -> Vec<Vec<Vector>> {
    let radius = |lamp: &Rect| (lamp.half.x + beyond).max(0.01);
    let power = |lamp: &Rect, at: Vector| lamp.center.distance_squared(at) - radius(lamp).powi(2);
    // Where two discs overlap, each keeps its own side of the line through their two crossings.
    let cell = |lamp: &Rect| {
        let whole = circle(lamp.center, radius(lamp), 64);
        lamps.iter().fold(whole, |cell, other| clipped(&cell, |at| power(lamp, at) - power(other, at)))
    };
    lamps.iter().map(cell).collect()
}

pub fn darken(canvas: &mut Canvas, view: &View, opacity: f32) {
    let mut lamps: Vec<Rect> = Vec::new();
    for (lamp, ..) in light::light_sources(view) {
        lamps.extend((!lamps.contains(&lamp)).then_some(lamp));
    }
    // The outermost area reaches past the table, so that every pool of light is a hole in it.
    let everywhere = circle(view.ground().size / 2.0, view.ground().size.length() + 100.0, 8);
    let step = |ring: u32| FADING.0 + (FADING.1 - FADING.0) * f64::from(ring) / f64::from(RINGS - 1);
    let areas = (0..RINGS).map(|ring| lit(&lamps, step(ring))).chain([vec![everywhere]]);
    let mut holes: Vec<Vec<Vector>> = Vec::new();
    for (ring, area) in areas.enumerate() {
        let fill = NIGHT.with_opacity(opacity * (LEAST + (1.0 - LEAST) * ring as f32 / RINGS as f32));
        canvas.shape(Shape { paths: [&area[..], &holes].concat(), closed: true, fill, stroke: Stroke::NONE });
        holes = area.into_iter().map(|outline| outline.into_iter().rev().collect()).collect();
    }
}
