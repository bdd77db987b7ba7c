//! A card of text that lies on the table, and lets the pointer through.

use bevy_egui::egui::{FontId, Galley, Id, Pos2, Vec2};

use crate::ui::covered;
use crate::ui::prelude::*;
use crate::ui::table::Camera;

const MARGIN: Vec2 = vec2(16.0, 10.0);
const GAP: f32 = 4.0;
/// The room that is left round a card for the labels of units near it.
const LABEL_ROOM: Vec2 = vec2(100.0, 20.0);
/// Where a card is tried, as parts of the way across the table and down it.
const PARTS: [f32; 7] = [0.5, 0.0, 1.0, 0.33, 0.67, 0.17, 0.83];

pub struct TableCard {
    rows: Vec<Arc<Galley>>,
    stripe: Color32,
    /// Empty space at the bottom, for buttons.
    footer: Vec2,
    widest: f32,
}

/// How many units and objectives a card at `place` would cover.
fn count_under(place: Rect, camera: &Camera, view: &View) -> usize {
    let place = camera.footprint(place);
    let objectives = view.scenario.objectives.iter().filter(|it| place.distance_to(it.1) < 1.0);
    view.on_table().filter(|unit| unit.body.overlaps(&place)).count() + objectives.count()
}

impl TableCard {
    pub fn new(stripe: Color32, widest: f32) -> Self {
        Self { rows: Vec::new(), stripe, footer: Vec2::ZERO, widest }
    }

    pub fn row(mut self, ui: &Ui, text: impl Into<String>, font: FontId, color: Color32) -> Self {
        self.rows.push(ui.painter().layout(text.into(), font, color, self.widest - 2.0 * MARGIN.x));
        self
    }

    pub fn footer(self, footer: Vec2) -> Self {
        Self { footer, ..self }
    }

    pub fn size(&self) -> Vec2 {
        let width = self.rows.iter().map(|row| row.size().x).fold(self.footer.x, f32::max);
        let height: f32 = self.rows.iter().map(|row| row.size().y + GAP).sum();
        vec2(width, height - GAP + self.footer.y) + 2.0 * MARGIN
    }

    /// The place where the card covers the fewest units and objectives. Of those, it prefers one at an edge of `table`,
    /// and then one with the fewest near it.
    pub fn clearest_place(&self, table: Rect, camera: &Camera, view: &View) -> Rect {
        // Notices, the weather and the table's buttons take the very top and bottom.
        let area = table.shrink2(vec2(18.0, 50.0));
        let slack = (area.size() - self.size()).max(Vec2::ZERO);
        let parts = PARTS.into_iter().flat_map(|across| PARTS.map(|down| vec2(across, down)));
        let under = |place: Rect| count_under(place, camera, view);
        let place = |part: Vec2| Rect::from_min_size(area.min + slack * part, self.size());
        let is_inside = |part: Vec2| part.min_elem() > 0.0 && part.max_elem() < 1.0;
        let cost =
            |&part: &Vec2| (under(place(part)), is_inside(part), under(place(part).expand2(LABEL_ROOM)));
        parts.min_by_key(cost).map_or(area, place)
    }

    /// A place for the card that covers no unit and no objective.
    pub fn clear_place(&self, table: Rect, camera: &Camera, view: &View) -> Option<Rect> {
        Some(self.clearest_place(table, camera, view)).filter(|&place| count_under(place, camera, view) == 0)
    }

    /// Paints the card, and returns the top left corner of its footer.
    pub fn paint(&self, ui: &Ui, name: &str, place: Rect, opacity: f32) -> Pos2 {
        covered::add(ui.ctx(), place);
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(opacity);
        painter.rect(place, 8.0, theme::PANEL, (1.5, self.stripe), StrokeKind::Inside);
        painter.rect_filled(place.with_max_x(place.left() + 6.0), 3.0, self.stripe);
        let words = list(self.rows.iter().map(|row| row.text()), "\n");
        widgets::describe(&ui.interact(place, Id::new(name), Sense::hover()), WidgetType::Label, words);
        self.rows.iter().fold(place.min + MARGIN, |at, row| {
            painter.galley(at, row.clone(), theme::TEXT);
            at + vec2(0.0, row.size().y + GAP)
        })
    }

    /// Paints the card so that it fades during a drag across it, to show what is under it.
    pub fn paint_fading(&self, ui: &Ui, name: &str, place: Rect) -> Pos2 {
        let is_crossed = ui.rect_contains_pointer(place) && ui.input(|input| input.pointer.primary_down());
        self.paint(ui, name, place, if is_crossed { 0.2 } else { 1.0 })
    }
}
