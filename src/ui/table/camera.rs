use bevy_egui::egui::{Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::geometry::{self, Vector};
use crate::ui::widgets::{self, Button};

/// The closest view, in points to the inch.
const CLOSEST: f32 = 96.0;
/// The table's length on screen, in points, at which the terrain texture begins to blur.
const WIDEST: f32 = 9000.0;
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

fn narrow(vector: Vector) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}

impl Camera {
    pub fn new(table: Vector) -> Self {
        let table = narrow(table);
        Self { table, viewport: Rect::from_min_size(Pos2::ZERO, table), focus: table / 2.0, zoom: 1.0 }
    }

    /// A camera centered on `at`, at `scale` points per inch.
    pub fn close_up(at: Vector, viewport: Rect, scale: f32) -> Self {
        Self { table: viewport.size(), viewport, focus: narrow(at), zoom: scale }
    }

    pub fn fit(&mut self, viewport: Rect) {
        self.viewport = Rect::from_min_size(viewport.min, viewport.size().max(Vec2::splat(1.0)));
        let half_view = (self.viewport.size() / self.scale()).min(self.table) / 2.0;
        self.focus = self.focus.max(half_view).min(self.table - half_view);
    }

    /// Fills the viewport, cropping the table to do so.
    pub fn fill(&mut self, viewport: Rect) {
        let fits = viewport.size() / self.table;
        self.zoom = fits.max_elem() / fits.min_elem();
        self.fit(viewport);
    }

    /// Eases toward a view of the area between two corners. Returns whether it is still moving.
    pub fn glide(&mut self, (low, high): (Vector, Vector), seconds: f32) -> bool {
        let whole = self.scale() / self.zoom;
        let scale =
            (self.viewport.size() / narrow(high - low).max(Vec2::splat(1.0))).min_elem().min(CLOSEST * 0.75);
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

    pub fn table_rect(&self) -> Rect {
        Rect::from_min_size(self.point(Vector::ZERO), self.table * self.scale())
    }

    fn zoom_by(&mut self, factor: f32) {
        // Limit the zoom on a large table, whose terrain texture would look blurred.
        let closest = (WIDEST / self.table.max_elem()).clamp(CLOSEST / 3.0, CLOSEST);
        self.zoom = (self.zoom * factor).clamp(1.0, (closest * self.zoom / self.scale()).max(1.0));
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

    /// The wheel zooms at the pointer, and a right or middle drag pans; so do + and −, and the arrows.
    pub fn steer(&mut self, ui: &Ui, response: &Response, arrow_keys: bool) {
        if !ui.is_enabled() || widgets::is_typing(ui) {
            return;
        }
        let (wheel, pinch, keys, arrows, home, seconds) = ui.input(|input| {
            let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
            let zoom_in = input.key_pressed(Key::Plus) || input.key_pressed(Key::Equals);
            let keys = f32::from(zoom_in) - f32::from(input.key_pressed(Key::Minus));
            let arrows = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
            (
                input.smooth_scroll_delta.y,
                input.zoom_delta(),
                keys,
                arrows,
                input.key_pressed(Key::Home),
                input.stable_dt.min(0.05),
            )
        });
        let pivot = response.hover_pos();
        let factor = 1.25_f32.powf(keys) * pivot.map_or(1.0, |_| (wheel / 250.0).exp() * pinch);
        let pivot = pivot.unwrap_or(self.viewport.center());
        let before = self.place(pivot);
        self.zoom_by(if home { 0.0 } else { factor });
        self.focus += narrow(before - self.place(pivot));
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            self.focus -= response.drag_delta() / self.scale();
        }
        if arrow_keys && arrows != Vec2::ZERO {
            self.focus += arrows * PAN_SPEED * seconds / self.scale();
            ui.ctx().request_repaint();
        }
        self.fit(self.viewport);
    }
}
