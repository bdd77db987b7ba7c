//! Which part of the table is in view, and how the player moves it.

use bevy_egui::egui::{
    Event, InputState, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2,
};

use super::{narrow, widen};
use crate::geometry::{self, Vector};
use crate::scene::display::Viewport;
use crate::ui::widgets::{self, Button};

/// The closest view, in points to the inch.
const CLOSEST: f32 = 128.0;

/// The closest view that the camera takes by itself.
const CLOSEST_GLIDE: f32 = 72.0;
const ZOOM_PER_NOTCH: f32 = 1.18;
/// Points a second, for the arrow keys.
const PAN_SPEED: f32 = 700.0;

/// Converts between inches on the table and points in the window.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    table: Vec2,
    viewport: Rect,
    /// The place on the table that is in the middle of the viewport.
    focus: Vec2,
    /// 1 shows the whole table.
    zoom: f32,
}

impl Camera {
    pub fn new(table: Vector) -> Self {
        let table = narrow(table);
        Self { table, viewport: Rect::from_min_size(Pos2::ZERO, table), focus: table / 2.0, zoom: 1.0 }
    }

    pub fn fit(&mut self, viewport: Rect) {
        self.viewport = Rect::from_min_size(viewport.min, viewport.size().max(Vec2::splat(1.0)));
        let half_view = (self.viewport.size() / self.scale()).min(self.table) / 2.0;
        self.focus = self.focus.max(half_view).min(self.table - half_view);
    }

    /// Eases toward a view of the area between two corners. Returns whether it is still moving.
    pub fn glide(&mut self, (low, high): (Vector, Vector), seconds: f32) -> bool {
        let whole = self.scale() / self.zoom;
        let scale =
            (self.viewport.size() / narrow(high - low).max(Vec2::splat(1.0))).min_elem().min(CLOSEST_GLIDE);
        let mut goal = Self { zoom: (scale / whole).max(1.0), focus: narrow(low.midpoint(high)), ..*self };
        goal.fit(self.viewport);
        let near = (goal.focus - self.focus).length() * self.scale() < 1.0
            && (goal.zoom / self.zoom - 1.0).abs() < 0.003;
        let share = if near { 1.0 } else { 1.0 - (-5.0 * seconds).exp() };
        self.focus += (goal.focus - self.focus) * share;
        self.zoom += (goal.zoom - self.zoom) * share;
        self.fit(self.viewport);
        !near
    }

    /// Points to the inch.
    pub fn scale(&self) -> f32 {
        (self.viewport.size() / self.table).min_elem() * self.zoom
    }

    pub fn point(&self, at: Vector) -> Pos2 {
        self.viewport.center() + (narrow(at) - self.focus) * self.scale()
    }

    pub fn place(&self, point: Pos2) -> Vector {
        let at = self.focus + (point - self.viewport.center()) / self.scale();
        Vector::new(at.x.into(), at.y.into())
    }

    /// The area of the table shown in this part of the window.
    pub fn footprint(&self, rect: Rect) -> geometry::Rect {
        let (low, high) = (self.place(rect.min), self.place(rect.max));
        geometry::Rect::upright(low.midpoint(high), (high - low) / 2.0)
    }

    /// The part of the table that is in this part of the window.
    pub fn viewport(&self, rect: Rect) -> Viewport {
        Viewport { corner: self.place(rect.min), scale: self.scale().into(), size: widen(rect.size()) }
    }

    pub fn table_rect(&self) -> Rect {
        Rect::from_min_size(self.point(Vector::ZERO), self.table * self.scale())
    }

    fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(1.0, (CLOSEST * self.zoom / self.scale()).max(1.0));
    }

    pub fn buttons(&mut self, ui: &mut Ui) {
        let zooms = [
            ("−", "Zoom out. Home shows the whole table.", 1.0 / 1.5),
            ("+", "Zoom in. A right drag, or the arrows, then pan.", 1.5),
        ];
        for (label, tip, factor) in zooms {
            if Button::new(label).tip(tip).size(0.0, 26.0).show(ui) {
                self.zoom_by(factor);
                self.fit(self.viewport);
            }
        }
    }

    /// The wheel or a pinch zooms at the pointer, and so do + and −. A right or middle drag pans, and so do two fingers
    /// and the arrows.
    pub fn steer(&mut self, ui: &Ui, response: &Response, arrow_keys: bool) {
        if !ui.is_enabled() || widgets::is_typing(ui) {
            return;
        }
        let Steering { mut zoom, zoom_keys, mut pan, arrows, home } = ui.input(Steering::of);
        let touch = ui.input(InputState::multi_touch).filter(|touch| response.rect.contains(touch.start_pos));
        let pivot = touch.map(|touch| touch.center_pos).or(response.hover_pos());
        if pivot.is_none() {
            (zoom, pan) = (1.0, Vec2::ZERO);
        }
        let pivot = pivot.unwrap_or(self.viewport.center());
        let before = self.place(pivot);
        self.zoom_by(if home { 0.0 } else { zoom * zoom_keys });
        self.focus += narrow(before - self.place(pivot));

        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            pan += response.drag_delta();
        }
        if arrow_keys && arrows != Vec2::ZERO {
            pan -= arrows;
            ui.ctx().request_repaint();
        }
        self.focus -= pan / self.scale();
        self.fit(self.viewport);
    }

    /// Eases toward a place that is out of view, without zooming.
    pub fn reveal(&mut self, at: Vector, seconds: f32) {
        let inner = self.viewport.shrink2(self.viewport.size() / 6.0);
        let beyond = self.point(at) - inner.clamp(self.point(at));
        self.focus += beyond / self.scale() * (1.0 - (-8.0 * seconds).exp());
        self.fit(self.viewport);
    }
}

/// What the player's input asks of the camera in one frame. Distances are in points.
struct Steering {
    zoom: f32,
    zoom_keys: f32,
    pan: Vec2,
    arrows: Vec2,
    home: bool,
}

impl Steering {
    fn of(input: &InputState) -> Self {
        // Some keyboards need Shift for + or −, so the character that is typed counts as well as the key.
        let typed =
            |sign: &str| input.events.iter().any(|event| matches!(event, Event::Text(text) if text == sign));
        let zoom_in = input.key_pressed(Key::Plus) || input.key_pressed(Key::Equals) || typed("+");
        let zoom_out = input.key_pressed(Key::Minus) || typed("-");
        let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let arrows = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        let mut steering = Self {
            zoom: input.zoom_delta(),
            zoom_keys: 1.25_f32.powf(f32::from(zoom_in) - f32::from(zoom_out)),
            pan: input.multi_touch().map_or(Vec2::ZERO, |touch| touch.translation_delta),
            arrows: arrows * PAN_SPEED * input.stable_dt.min(0.05),
            home: input.key_pressed(Key::Home),
        };
        // A trackpad scrolls by points, and a wheel by lines. With Ctrl held, egui has already made either a zoom.
        for event in &input.events {
            match *event {
                Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => steering.pan += delta,
                Event::MouseWheel { delta, .. } => steering.zoom *= ZOOM_PER_NOTCH.powf(delta.y),
                _ => {}
            }
        }
        steering
    }
}
