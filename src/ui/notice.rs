//! A short message that appears over any screen for a few seconds.

use bevy_egui::egui::{Context, Id};

use super::prelude::*;

const SECONDS: f64 = 2.0;
const SECONDS_A_LETTER: f64 = 0.05;

#[derive(Clone)]
struct Notice {
    text: String,
    /// When it goes. This is set when it is first drawn, since the window may be idle until then.
    until: Option<f64>,
}

fn id() -> Id {
    Id::new("notice")
}

/// This may be called from any thread.
pub fn post(context: &Context, text: impl Into<String>) {
    context.data_mut(|data| _ = data.insert_temp(id(), Notice { text: text.into(), until: None }));
    context.request_repaint();
}

pub fn show(ui: &Ui) {
    let Some(Notice { text, until }) = ui.data(|data| data.get_temp(id())) else { return };
    let now = ui.input(|input| input.time);
    let until = until.unwrap_or_else(|| {
        let until = now + SECONDS + SECONDS_A_LETTER * text.len() as f64;
        ui.data_mut(|data| _ = data.insert_temp(id(), Notice { text: text.clone(), until: Some(until) }));
        until
    });
    if now >= until {
        ui.data_mut(|data| data.remove::<Notice>(id()));
        return ui.ctx().request_repaint();
    }
    ui.ctx().request_repaint_after_secs((until - now) as f32);
    paint(ui, text);
}

/// Draws a notice in this frame only.
pub fn paint(ui: &Ui, text: String) {
    let at = ui.max_rect().center_bottom() - vec2(0.0, 76.0);
    widgets::banner(ui, text, Align2::CENTER_BOTTOM, at, 900.0, theme::GOLD);
}
