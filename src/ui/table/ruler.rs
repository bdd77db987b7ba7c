//! A ruler for measuring between any two points.

use bevy_egui::egui::{CursorIcon, Key, PointerButton, Response, Ui};

use super::Camera;
use super::prelude::*;
use crate::geometry::Rect;
use crate::rules::Inches;
use crate::ui::controls::unit_at;
use crate::ui::widgets::Button;

#[derive(Default)]
pub struct Ruler {
    /// Whether the ruler is active. While it is, the pointer does nothing else on the table.
    pub in_hand: bool,
    ends: Option<[Vector; 2]>,
}

impl Ruler {
    pub fn button(&mut self, ui: &mut Ui) {
        let tip = "Drag between any two places. From a unit, it measures from the nearest edge.";
        let button = Button::new("Ruler").key(Key::X).selected(self.in_hand).tip(tip).size(0.0, 26.0);
        if button.show(ui) {
            *self = Self { in_hand: !self.in_hand, ends: None };
        }
    }

    pub fn handle(&mut self, ui: &Ui, response: &Response, camera: &Camera) {
        let pressed = ui.input(|input| input.pointer.press_origin());
        if let (true, Some(from), Some(to)) =
            (response.dragged_by(PointerButton::Primary), pressed, response.interact_pointer_pos())
        {
            self.ends = Some([from, to].map(|point| camera.place(point)));
        } else if response.secondary_clicked() {
            *self = Self::default();
        }
        if response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    /// The line to measure. If its ends are on different units, it runs from their base edges, as in the rules.
    pub fn line(&self, view: &View) -> Option<[Vector; 2]> {
        let ends = self.ends.filter(|_| self.in_hand)?;
        let units = ends.map(|end| unit_at(view, end, 0.0).filter(|unit| unit.is_on_table()));
        if units[0].map(|unit| unit.id) == units[1].map(|unit| unit.id) {
            return Some(ends);
        }
        let [from, to] =
            [0, 1].map(|end| units[end].map_or(Rect::upright(ends[end], Vector::ZERO), |unit| unit.body));
        let start = (0..4).fold(ends[0], |start, _| from.nearest(to.nearest(start)));
        let gap = if units.iter().all(Option::is_some) { from.gap(&to) } else { to.nearest(start) - start };
        Some([start, start + gap])
    }

    pub fn show(&self, canvas: &mut Canvas, view: &View) {
        let Some([from, to]) = self.line(view) else { return };
        let (way, length) = (to - from).normalize_and_length();
        canvas.line(&[from, to], (5.0, Color32::from_black_alpha(110)));
        canvas.line(&[from, to], (2.5, Color32::WHITE));
        let every = if canvas.scale() < 8.0 { 6 } else { 1 };
        for inch in (0..=length as u32).step_by(every) {
            let points = if inch % 6 == 0 { 7.0 } else { 3.5 };
            let (at, tick) = (from + way * f64::from(inch), way.perp() * points / canvas.scale());
            canvas.line(&[at - tick, at + tick], (1.5, Color32::WHITE));
        }
        canvas.label(Label::at(from.midpoint(to), Inches::new(length).to_string(), theme::GOLD));
    }
}
