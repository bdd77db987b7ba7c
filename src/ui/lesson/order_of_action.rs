//! The order-of-action strip: who acts when in this turn, and why.

use bevy_egui::egui::FontId;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};

use super::viewer::Viewer;
use crate::ui::prelude::*;

const HEADING: f32 = 78.0;
const CARD: (f32, f32) = (212.0, 270.0);
const GAP: f32 = 8.0;

/// Draws wrapped text and returns its height.
fn write(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32, max_rows: usize) -> f32 {
    let mut job = LayoutJob::simple(text.to_owned(), font, color, rect.width());
    job.wrap = TextWrapping { max_rows, ..job.wrap };
    let words = ui.painter().layout_job(job);
    ui.painter().galley(rect.min, words.clone(), color);
    words.size().y
}

pub fn show(ui: &mut Ui, rect: Rect, viewer: &mut Viewer) {
    let (part, beat) = (viewer.part(), viewer.beat());
    let (turns, end) = (part.order_of_action(beat), beat.frames.end);
    let (heading, row) = rect.with_max_y(rect.bottom() - GAP).split_left_right_at_x(rect.left() + HEADING);
    let (view, top) = (part.recording.view(end), heading.left_top());
    let turn = format!("{} {}", view.options().turn_title(), view.turn().max(1));
    ui.painter().text(top + vec2(0.0, 12.0), Align2::LEFT_TOP, turn, theme::serif(17.0), theme::GOLD);
    let font = theme::plain(13.5);
    ui.painter().text(top + vec2(0.0, 38.0), Align2::LEFT_TOP, "order of\naction", font, theme::FAINT);

    // The strip scrolls to keep the current actor centered.
    let now = part.place_reached(beat, &turns);
    let width = (row.width() / turns.len().max(1) as f32).clamp(CARD.0, CARD.1);
    let overhang = (turns.len() as f32 * width - row.width()).max(0.0);
    let wanted = ((now.unwrap_or(0) as f32 + 0.5) * width - row.width() / 2.0).clamp(0.0, overhang);
    let slid = ui.ctx().animate_value_with_time(ui.id().with("strip"), wanted, 0.3);
    let mut chosen = None;
    ui.scope(|ui| {
        ui.shrink_clip_rect(row.expand(2.0));
        for (at, (event, turn)) in turns.iter().enumerate() {
            let corner = pos2(row.left() + at as f32 * width - slid, row.top());
            let card = Rect::from_min_size(corner, vec2(width - GAP, row.height()));
            let who = format!("{}. {}", at + 1, turn.who);
            let response = ui.interact(card.intersect(row), ui.id().with(at), Sense::CLICK);
            widgets::describe(&response, WidgetType::Button, format!("{who}: {}", turn.why));
            // Men who act at one moment each have a card, and are all current together.
            let is_now = now.is_some_and(|now| turns[now].0 == *event);
            let fade = if Some(at) > now { 0.45 } else { 1.0 };
            ui.painter().rect_filled(card, 7.0, if is_now { theme::BUTTON } else { theme::CARD });
            let stripe = turn.side.map_or(theme::GOLD, theme::side).with_opacity(fade);
            ui.painter().rect_filled(card.with_max_x(card.left() + 5.0), 3.0, stripe);
            if is_now {
                ui.painter().rect_stroke(card, 7.0, (2.0, theme::GOLD), StrokeKind::Inside);
            }
            let words = card.shrink2(vec2(9.0, 6.0)).with_min_x(card.left() + 13.0);
            let head = write(ui, words, &who, theme::bold(13.5), theme::TEXT.with_opacity(fade), 2);
            let (below, rows) = (words.with_min_y(words.top() + head + 2.0), if head > 20.0 { 3 } else { 4 });
            write(ui, below, &turn.why, theme::plain(12.5), theme::TEXT.with_opacity(0.8 * fade), rows);
            chosen = response.clicked().then_some(*event).or(chosen);
        }
    });
    if let Some(beat) = chosen.and_then(|event| part.beats.iter().position(|beat| beat.frames.end > event)) {
        viewer.running = false;
        viewer.go_to((viewer.at.0, beat));
    }
}
