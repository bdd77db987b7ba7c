//! Light and weather, as they look on the table.

use super::darkness::darken;
use super::{Canvas, Color, Label, Stroke, noise};
use crate::battle::modules::fantasy::light;
use crate::rules::options::Light;
use crate::rules::weather::Sky;
use crate::scene::prelude::*;

const DUSK: Color = Color::hex(0x602c1e);
const MUD: Color = Color::hex(0x4a341e);
const OVERCAST: Color = Color::hex(0x28303e);

fn tint(canvas: &mut Canvas, view: &View, color: Color, opacity: f32) {
    let half = view.ground().size / 2.0;
    canvas.patch(&Rect::upright(half, half).corners(), color.with_opacity(opacity), Stroke::NONE);
}

/// Draws mud and darkness under the figures. Most of the shading goes here, so that figures stay visible.
pub(super) fn under(canvas: &mut Canvas, view: &View) {
    if view.progress.modules.weather.is_some_and(|weather| weather.mud) {
        tint(canvas, view, MUD, 0.55);
    }
    match light::now(view) {
        Light::Day => {}
        Light::Dusk => tint(canvas, view, DUSK, 0.3),
        Light::Night => darken(canvas, view, 0.7),
    }
}

pub(super) fn over(canvas: &mut Canvas, view: &View) {
    match view.progress.modules.weather.map(|weather| weather.sky) {
        Some(Sky::Hot) => tint(canvas, view, Color::GOLD, 0.07),
        Some(Sky::Cloudy) => tint(canvas, view, OVERCAST, 0.2),
        Some(Sky::LightRain) => rain(canvas, view, 250, 0.28),
        Some(Sky::HardRain) => rain(canvas, view, 700, 0.4),
        Some(Sky::Clear) | None => {}
    }
    if light::now(view) == Light::Night {
        darken(canvas, view, 0.3);
    }
}

/// Draws rain. It is not animated, so that an idle table needs no repainting.
fn rain(canvas: &mut Canvas, view: &View, drops: u32, gloom: f32) {
    tint(canvas, view, OVERCAST, gloom);
    let (area, streak) = (canvas.viewport.area(), Vector::new(-3.5, 10.0) / canvas.scale());
    canvas.batch(|canvas| {
        for drop in (0..drops).map(|drop| 2 * drop + 7919 * view.turn()) {
            let at = area.center + area.half * Vector::new(noise(drop), noise(drop + 1));
            canvas.line(&[at, at + streak], (1.0, Color::WHITE.with_opacity(0.16)));
        }
    });
}

/// Labels the corner of the view with the light and weather, if there is anything to report.
pub fn caption(canvas: &mut Canvas, view: &View) {
    let light = match light::now(view) {
        Light::Day => None,
        Light::Dusk => Some("Dusk"),
        Light::Night => Some("Night"),
    };
    let weather = view.progress.modules.weather;
    let mud = weather.filter(|weather| weather.mud).map(|_| "Mud: half speed, and no impetus");
    let words = list([light, weather.map(|weather| weather.sky.title()), mud].into_iter().flatten(), " · ");
    if !words.is_empty() {
        let corner = canvas.viewport.corner.max(Vector::ZERO) + Vector::new(44.0, 3.0) / canvas.scale();
        canvas.label(Label::beside(Rect::upright(corner, Vector::ZERO), words, Color::FAINT));
    }
}
