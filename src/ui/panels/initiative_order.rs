//! Under individual initiative: this round's order of action, and whose turn it is.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};

use crate::battle::modules::individual_initiative;
use crate::ui::prelude::*;

pub const HEIGHT: f32 = 38.0;
const HEADING: f32 = 112.0;
const WIDEST: f32 = 150.0;
/// The least width at which a name can be read. If the men do not fit, the strip shows those about to act.
const NARROWEST: f32 = 92.0;

/// Returns the figure under the pointer.
pub fn show(ui: &mut Ui, rect: Rect, view: &View) -> Option<UnitId> {
    let (round, rect) = (&view.progress.modules.individual_initiative, rect.shrink2(vec2(14.0, 5.0)));
    let free = round.order.first().is_some_and(|place| place.score.is_none());
    let heading = if free { "Free round" } else { "Order of action" };
    let places =
        round.order.iter().flat_map(|place| place.units.iter().map(move |&unit| (place, &view[unit])));
    let places: Vec<_> = places.filter(|(_, unit)| unit.is_alive()).collect();
    let room = (((rect.width() - HEADING) / NARROWEST) as usize).max(1);
    let acting = places.iter().position(|(_, unit)| round.acting.contains(&unit.id)).unwrap_or(0);
    let skipped = acting.saturating_sub(1).min(places.len().saturating_sub(room));
    let width = ((rect.width() - HEADING) / places.len().clamp(1, room) as f32).min(WIDEST);
    let heading = match places.len() > room {
        true => format!("{heading}\n{} to {} of {}", skipped + 1, skipped + room, places.len()),
        false => heading.to_owned(),
    };
    let font = theme::plain(if places.len() > room { 12.0 } else { 13.5 });
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, heading, font, theme::FAINT);
    let mut pointed = None;
    for (at, &(place, unit)) in places.iter().skip(skipped).take(room).enumerate() {
        let left = rect.left() + HEADING + at as f32 * width;
        let chip = Rect::from_min_size(pos2(left, rect.top()), vec2(width - 4.0, rect.height()));
        let (acting, tied) =
            (round.acting.contains(&unit.id), individual_initiative::is_tie(view, &place.units));
        let score =
            place.score.map_or(String::new(), |score| format!("{score}{} ", if tied { "=" } else { "" }));
        let painter = ui.painter_at(chip);
        let fill = theme::side(unit.side()).lerp_to_gamma(theme::PANEL, if acting { 0.0 } else { 0.55 });
        painter.rect_filled(chip, 6.0, fill);
        let (font, ink) = if acting {
            (theme::bold(12.5), Color32::WHITE)
        } else {
            (theme::plain(12.5), theme::TEXT.with_opacity(0.9))
        };
        let words = format!("{score}{}", unit.name());
        let mut job = LayoutJob::simple_singleline(words.clone(), font, ink);
        job.wrap = TextWrapping::truncate_at_width(chip.width() - 9.0);
        let galley = painter.layout_job(job);
        painter.galley(chip.left_center() + vec2(6.0, -galley.size().y / 2.0), galley, ink);
        if acting {
            painter.rect_stroke(chip, 6.0, (2.0, theme::GOLD), StrokeKind::Inside);
        }
        let response = ui.interact(chip, ui.id().with(("place", at)), Sense::hover());
        widgets::describe(
            &response,
            WidgetType::Label,
            format!("{}{words}", if acting { "Acting: " } else { "" }),
        );
        let why = place.score.map_or("the enemy is surprised".to_owned(), |score| format!("scored {score}"));
        let hovered = response.on_hover_text(format!("{}: {why}", unit.name())).hovered();
        pointed = hovered.then_some(unit.id).or(pointed);
    }
    pointed
}
