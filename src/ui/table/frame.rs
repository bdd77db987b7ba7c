//! What egui draws round the table: its wooden edge, its corner buttons and its scale bar.

use bevy_egui::egui::{Painter, Stroke};

use super::Camera;
use super::ruler::Ruler;
use crate::ui::prelude::*;

/// The least width of the wooden edge, in points.
pub const WIDTH: f32 = 12.0;

/// Paints the wood in whatever part of the painter's area is not `ground`.
pub fn paint(painter: &Painter, ground: Rect) {
    let rect = painter.clip_rect();
    for margin in [
        rect.with_max_x(ground.left()),
        rect.with_min_x(ground.right()),
        rect.with_max_y(ground.top()),
        rect.with_min_y(ground.bottom()),
    ] {
        painter.rect_filled(margin.expand(0.5), 0.0, theme::WOOD);
    }
    painter.rect_stroke(ground, 0.0, (2.0, Color32::from_black_alpha(150)), StrokeKind::Outside);
}

/// The buttons in the table's corner.
pub struct Tools {
    pub rect: Rect,
    /// How far they are shifted along the edge, in points, to avoid covering a unit.
    aside: f32,
}

impl Default for Tools {
    fn default() -> Self {
        Self { rect: Rect::ZERO, aside: 0.0 }
    }
}

impl Tools {
    pub fn show(&mut self, ui: &Ui, room: Rect, view: &View, camera: &mut Camera, ruler: &mut Ruler) {
        let corner = room.intersect(camera.table_rect()).right_bottom() - vec2(6.0 + self.aside, 6.0);
        self.rect = widgets::floating(ui, "tools", Align2::RIGHT_BOTTOM, corner, |ui| {
            let row = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ruler.button(ui);
                camera.buttons(ui);
            });
            row.response.rect
        });
        // When zoomed in, the player can pan instead.
        if room.contains_rect(camera.table_rect()) && !ui.input(|input| input.pointer.any_down()) {
            self.make_way(ui, view, camera);
        }
    }

    /// Shifts the buttons off any unit that they cover.
    fn make_way(&mut self, ui: &Ui, view: &View, camera: &Camera) {
        let is_clear = |&aside: &f32| {
            let place = camera.footprint(self.rect.translate(vec2(self.aside - aside, 0.0)));
            // Ignore hidden units: in hotseat, moving the buttons would reveal them.
            !view.on_table().any(|unit| !unit.is_hidden() && unit.body.overlaps(&place))
        };
        let room = camera.table_rect().width() - 2.0 * self.rect.width();
        let places = (0_u8..40).map(|step| 60.0 * f32::from(step)).take_while(|&aside| aside < room);
        let aside = [self.aside.min(room.max(0.0))].into_iter().chain(places).find(is_clear).unwrap_or(0.0);
        if std::mem::replace(&mut self.aside, aside) != aside {
            ui.ctx().request_repaint();
        }
    }

    /// Paints the scale bar beside the buttons. Returns its area.
    pub fn scale_bar(&self, painter: &Painter, camera: &Camera) -> Rect {
        let corner = painter.clip_rect().intersect(camera.table_rect()).right_bottom();
        let end = corner - vec2(20.0 + self.rect.width() + self.aside, 16.0);
        let inches =
            [1.0, 3.0, 6.0, 12.0].into_iter().find(|inches| inches * camera.scale() > 75.0).unwrap_or(24.0);
        let start = end - vec2(inches * camera.scale(), 0.0);
        let (stroke, tick) = (Stroke::new(1.5, Color32::WHITE), vec2(0.0, 4.0));
        for line in [[start, end], [start - tick, start + tick], [end - tick, end + tick]] {
            painter.line_segment(line, stroke);
        }
        let middle = pos2(start.x.midpoint(end.x), end.y - 4.0);
        painter.text(middle, Align2::CENTER_BOTTOM, format!("{inches}″"), theme::plain(13.0), Color32::WHITE);
        Rect::from_min_max(start - vec2(0.0, 20.0), end + vec2(0.0, 8.0))
    }
}
