//! The cards on the table that say what has happened: an event's banner, and the summary of a turn.

use bevy_egui::egui::{Painter, Pos2};

use super::table_card::TableCard;
use crate::scene::banners::{Banner, Kind};
use crate::ui::playback::Playback;
use crate::ui::prelude::*;
use crate::ui::table::Camera;

/// The height of a white flag's pole, in points.
const POLE: f32 = 34.0;

/// Draws at most one card, so that none covers another. `table` is the table's part of the window.
pub fn show(ui: &Ui, table: Rect, camera: &Camera, playback: &Playback) {
    if playback.is_waiting_for_both() {
        let card = TableCard::new(theme::GOLD, 520.0)
            .row(ui, "Both players may look now", theme::serif(28.0), theme::GOLD)
            .row(ui, "What either of you has missed is shown first.", theme::plain(15.0), theme::TEXT);
        card.paint(ui, "both", Rect::from_center_size(table.center(), card.size()), 1.0);
    } else if let Some(shown) = playback.banner() {
        banner(ui, table, camera, shown);
    } else if let Some((summary, score)) = &playback.summary {
        // A crowded table gets only the score, or no card. The whole summary is in the log.
        let mut cards =
            [&summary.lines[..], &[]].into_iter().map(|lines| summary_card(ui, &summary.title, lines, score));
        let placed = |card: TableCard| Some((card.clear_place(table, camera, &playback.shown)?, card));
        if let Some((place, card)) = cards.find_map(placed) {
            card.paint_fading(ui, "summary", place);
        }
    }
}

fn summary_card(ui: &Ui, title: &str, lines: &[String], score: &[String; 2]) -> TableCard {
    let card = TableCard::new(theme::GOLD, 420.0).row(ui, title, theme::serif(16.0), theme::GOLD);
    let card = lines.iter().fold(card, |card, line| card.row(ui, line, theme::plain(13.5), theme::TEXT));
    Side::BOTH.into_iter().fold(card, |card, side| {
        card.row(ui, &score[side], theme::bold(13.0), theme::side(side).lerp_to_gamma(theme::TEXT, 0.5))
    })
}

fn banner(ui: &Ui, table: Rect, camera: &Camera, banner: &Banner) {
    let color = theme::side(banner.side);
    let size = if banner.kind == Kind::Commander { 25.0 } else { 20.0 };
    let card = TableCard::new(color, 460.0).row(ui, &banner.title, theme::serif(size), theme::GOLD).row(
        ui,
        &banner.text,
        theme::plain(14.5),
        theme::TEXT,
    );
    let center = camera.point(banner.place);
    let radius = (banner.radius as f32 * camera.scale() + 6.0).max(18.0);

    // The card goes above or below the place: where it fits, and out of the way of a unit that is leaving.
    let (area, half) = (table.shrink(14.0), card.size() / 2.0);
    let at = |sign: f32| center + vec2(0.0, sign * (radius.max(POLE) + 16.0 + half.y));
    let fits = |sign: f32| area.y_range().shrink(half.y).contains(at(sign).y);
    let preferred = if banner.way.normalize_or_zero().y < -0.3 { 1.0 } else { -1.0 };
    let wanted = at(if fits(preferred) || !fits(-preferred) { preferred } else { -preferred });
    let place = Rect::from_center_size(wanted.min(area.max - half).max(area.min + half), card.size());

    let painter = ui.painter().with_clip_rect(table);
    let nearest = place.clamp(center);
    for stroke in [(5.0, theme::PANEL), (2.5, theme::GOLD)] {
        painter.circle_stroke(center, radius, stroke);
        if nearest.distance(center) > radius {
            painter.line_segment([nearest, center + (nearest - center).normalized() * radius], stroke);
        }
    }
    if banner.kind == Kind::Surrender {
        white_flag(&painter, center);
    }
    card.paint(ui, "event banner", place, 1.0);
}

fn white_flag(painter: &Painter, foot: Pos2) {
    let top = foot - vec2(0.0, POLE);
    painter.line_segment([foot, top], (2.5, theme::PANEL));
    let cloth = Rect::from_min_size(top, vec2(24.0, 16.0));
    painter.rect(cloth, 1.0, Color32::WHITE, (1.0, theme::PANEL), StrokeKind::Outside);
}
