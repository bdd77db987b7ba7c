//! The lesson's table, or its tables side by side.

use super::viewer::Viewer;
use crate::ui::prelude::*;
use crate::ui::table::TableScene;

const GAP: f32 = 8.0;
const TITLE: f32 = 30.0;
/// The height reserved under each table for the result of its part.
const ENDING: f32 = 66.0;

/// The current part's table alone.
pub fn show_current(ui: &mut Ui, rect: Rect, tables: &mut [Table], viewer: &mut Viewer) {
    let focus = viewer.panning.then_some(viewer.beat().focus);
    viewer.panning = live(ui, rect, &mut tables[viewer.at.0], viewer, focus);
}

pub fn show(ui: &mut Ui, rect: Rect, tables: &mut [Table], viewer: &mut Viewer) {
    let (now, count) = (viewer.at.0, tables.len());
    if !viewer.lesson.side_by_side || count == 1 || widgets::is_on_a_phone(ui) {
        return show_current(ui, rect, tables, viewer);
    }
    // All the tables show the same area, so that they are easy to compare.
    let areas = (0..count).map(|at| viewer.part_at(at).stage());
    let focus = areas.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).filter(|_| viewer.panning);
    let (width, mut chosen, mut panning) = ((rect.width() - GAP) / count as f32, None, false);
    for (at, table) in tables.iter_mut().enumerate() {
        let corner = rect.min + vec2(GAP + at as f32 * width, 0.0);
        let column = Rect::from_min_size(corner, vec2(width - GAP, rect.height()));
        let (title, rest) = column.split_top_bottom_at_y(column.top() + TITLE);
        let (view, ending) = rest.split_top_bottom_at_y(rest.bottom() - ENDING);
        let part = viewer.part_at(at);
        let color = if at == now { theme::GOLD } else { theme::FAINT };
        let font = theme::serif(19.0);
        ui.painter_at(title).text(title.center(), Align2::CENTER_CENTER, &part.title, font, color);
        let last = &part.beats[part.beats.len() - 1];
        if at == now {
            panning |= live(ui, view, table, viewer, focus);
            ui.painter().rect_stroke(view, 0.0, (2.0, theme::GOLD), StrokeKind::Outside);
        } else {
            let played = if at < now { last.frames.end } else { part.beats[0].frames.start };
            let fallen = &part.fallen(played);
            let scene = TableScene { view: part.recording.view(played), fallen, playing: None, signs: &[] };
            panning |= table.table_scene(ui, view, &scene, focus);
            let response = ui.interact(column, ui.id().with(("part", at)), Sense::CLICK);
            widgets::describe(&response, WidgetType::Button, format!("Go to the table of part {}", at + 1));
            chosen = response.clicked().then_some(at).or(chosen);
        }
        if at < now {
            let width = ending.width() - 8.0;
            let words = ui.painter().layout(last.caption.clone(), theme::plain(15.0), theme::TEXT, width);
            ui.painter_at(ending).galley(ending.min + vec2(4.0, 6.0), words, theme::TEXT);
        }
    }
    viewer.panning = panning;
    chosen.into_iter().for_each(|at| viewer.go_to((at, 0)));
}

/// Draws the current part's table. Returns whether the camera is still moving toward `focus`.
fn live(
    ui: &mut Ui,
    rect: Rect,
    table: &mut Table,
    viewer: &Viewer,
    focus: Option<(Vector, Vector)>,
) -> bool {
    let (view, played, playing) = viewer.scene();
    let signs = if playing.is_none() { &viewer.beat().signs[..] } else { &[] };
    let scene = TableScene { view, fallen: &viewer.part().fallen(played), playing, signs };
    table.table_scene(ui, rect, &scene, focus)
}
