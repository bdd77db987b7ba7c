//! Light and weather, as they look on the table.

use bevy_egui::egui::{Align2, Mesh, vec2};

use super::effects::noise;
use super::prelude::*;
use crate::battle::modules::fantasy::light;
use crate::rules::options::Light;
use crate::rules::weather::Sky;

const NIGHT: Color32 = Color32::from_rgb(8, 12, 40);
const DUSK: Color32 = Color32::from_rgb(96, 44, 30);
const MUD: Color32 = Color32::from_rgb(74, 52, 30);
const OVERCAST: Color32 = Color32::from_rgb(40, 48, 62);

/// Cells along each side of the mesh that shades the dark.
const CELLS: u32 = 72;

fn wash(canvas: &Canvas, color: Color32, opacity: f32) {
    canvas.painter.rect_filled(canvas.camera.table_rect(), 0.0, color.with_opacity(opacity));
}

/// Draws mud and darkness under the figures. Most of the shading goes here, so that figures stay visible.
pub fn under(canvas: &Canvas, view: &View) {
    if view.progress.modules.weather.is_some_and(|weather| weather.mud) {
        wash(canvas, MUD, 0.55);
    }
    match light::now(view) {
        Light::Day => {}
        Light::Dusk => wash(canvas, DUSK, 0.3),
        Light::Night => darken(canvas, view, 0.7),
    }
}

pub fn over(canvas: &Canvas, view: &View) {
    match view.progress.modules.weather.map(|weather| weather.sky) {
        Some(Sky::Hot) => wash(canvas, theme::GOLD, 0.07),
        Some(Sky::Cloudy) => wash(canvas, OVERCAST, 0.2),
        Some(Sky::LightRain) => rain(canvas, view, 250, 0.28),
        Some(Sky::HardRain) => rain(canvas, view, 700, 0.4),
        Some(Sky::Clear) | None => {}
    }
    if light::now(view) == Light::Night {
        darken(canvas, view, 0.3);
    }
}

/// Draws rain. It is not animated, so that an idle table needs no repainting.
fn rain(canvas: &Canvas, view: &View, drops: u32, gloom: f32) {
    wash(canvas, OVERCAST, gloom);
    let rect = canvas.camera.table_rect().intersect(canvas.painter.clip_rect());
    for drop in (0..drops).map(|drop| 2 * drop + 7919 * view.turn()) {
        let at = rect.lerp_inside(vec2(noise(drop) as f32, noise(drop + 1) as f32) / 2.05 + vec2(0.5, 0.5));
        canvas.painter.line_segment([at, at + vec2(-3.5, 10.0)], (1.0, Color32::WHITE.with_opacity(0.16)));
    }
}

fn darken(canvas: &Canvas, view: &View, opacity: f32) {
    let lamps: Vec<_> = light::light_sources(view).map(|lamp| lamp.0).collect();
    let mut mesh = Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let at = view.ground().size * Vector::new(column.into(), row.into()) / f64::from(CELLS);
        let beyond = lamps.iter().map(|lamp| lamp.center.distance(at) - lamp.half.x).fold(f64::MAX, f64::min);
        let shade = ((beyond + 2.0) / 3.0).clamp(0.12, 1.0) as f32;
        mesh.colored_vertex(canvas.camera.point(at), NIGHT.with_opacity(opacity * shade));
        if row > 0 && column > 0 {
            let here = row * (CELLS + 1) + column;
            mesh.indices.extend([0, 1, CELLS + 1, 1, CELLS + 1, CELLS + 2].map(|back| here - back));
        }
    }
    canvas.painter.add(mesh);
}

/// Labels the table's corner with the light and weather, if there is anything to report.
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
        let text = canvas.painter.layout_no_wrap(words, theme::bold(13.0), theme::TEXT);
        let corner = canvas.camera.table_rect().intersect(canvas.painter.clip_rect()).left_top();
        let rect = Align2::LEFT_TOP.anchor_size(corner + vec2(16.0, 12.0), text.size());
        canvas.painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), 5.0, theme::PANEL.with_opacity(0.92));
        canvas.painter.galley(rect.min, text, theme::TEXT);
        canvas.figures.push(rect.expand(8.0));
    }
}
