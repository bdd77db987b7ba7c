//! The picture of the lists, and the timing and the sounds of a ride.

mod art;
mod debris;
mod knight;

pub use art::Art;
use art::{Brush, Part, at};
use bevy::math::{Affine2, Vec2};
use knight::{Knight, RUN};

use crate::joust::Ride;
use crate::scene::sounds::Sound;
use crate::ui::prelude::*;

/// Seconds from the start until the lances strike, and from then until the horses stand.
const CHARGE: f32 = 1.3;
const HALT: f32 = 1.8;
/// The first seconds after the strike are shown at a quarter of their speed, which makes the ride longer by `DELAY`.
const SLOWED: f32 = 0.16;
const DELAY: f32 = 3.0 * SLOWED;
pub const DURATION: f32 = CHARGE + DELAY + HALT;

/// The least and the most of the art that is shown, in its units.
const LEAST: bevy_egui::egui::Vec2 = vec2(800.0, 380.0);
const MOST: bevy_egui::egui::Vec2 = vec2(1800.0, 610.0);
/// How far the picture goes below the art's origin.
const FOREGROUND: f32 = 52.0;
/// Red's ground and Blue's. Red is on the near side of the tilt.
const GROUND: [f32; 2] = [14.0, -24.0];

/// The seconds since the lances struck, when a ride has been shown for `seconds`.
fn time(seconds: f32) -> f32 {
    let since = seconds - CHARGE;
    since - (since * 0.75).clamp(0.0, DELAY)
}

/// A ride's sounds, each with the second at which it starts.
pub fn sounds(ride: Ride) -> Vec<(Sound, f32)> {
    let cells = Side::BOTH.map(|side| ride.cell(side));
    let strikes = cells.map(|cell| match cell {
        _ if cell.misses() => Sound::Swing,
        _ if cell.glances() => Sound::Parry,
        _ => Sound::Clash,
    });
    let mut cues = vec![(Sound::Hooves, 0.0), (strikes[0], CHARGE)];
    cues.extend((strikes[1] != strikes[0]).then_some((strikes[1], CHARGE)));
    cues.extend(cells.iter().any(|cell| cell.unhorses()).then_some((Sound::Hit, CHARGE + DELAY + 0.87)));
    cues
}

/// Draws a ride that has been shown for so many seconds, or else the knights waiting.
pub fn draw(ui: &Ui, rect: Rect, art: &mut Art, ride: Option<(Ride, f32)>) {
    let scale = (rect.size() / LEAST).min_elem().max((rect.size() / MOST).max_elem()).max(0.01);
    let origin = rect.center_bottom() - vec2(0.0, FOREGROUND * scale);
    let mut brush = Brush::new(art, ui.painter().with_clip_rect(rect), origin, scale);
    let frame = brush.frame;
    let knights = Side::BOTH.map(|side| Knight {
        side,
        ride: ride.map(|shown| shown.0),
        time: time(ride.map_or(0.0, |shown| shown.1)),
        end: (rect.width() / scale / 2.0 - 150.0).clamp(200.0, RUN),
        other_ground: GROUND[side.other()] - GROUND[side],
    });
    let turn_to = |brush: &mut Brush, side: Side| {
        let facing = Affine2::from_scale(Vec2::new([1.0, -1.0][side], 1.0));
        (brush.frame, brush.side) = (frame * at(0.0, GROUND[side], 0.0) * facing, Some(side));
    };
    // Debris is drawn over both knights until it falls to the height of the tilt.
    let is_aloft = knights[Side::Red].time < 0.6;
    for (scenery, y, side) in [(Part::Lists, 0.0, Side::Blue), (Part::Tilt, -6.0, Side::Red)] {
        (brush.frame, brush.side) = (frame, None);
        brush.part(scenery, at(0.0, y, 0.0));
        turn_to(&mut brush, side);
        knights[side].draw(&mut brush);
        if !is_aloft {
            knights[side].draw_debris(&mut brush);
        }
    }
    for knight in &knights {
        turn_to(&mut brush, knight.side);
        if is_aloft {
            knight.draw_debris(&mut brush);
        }
        knight.draw_sparks(&brush);
    }
}
