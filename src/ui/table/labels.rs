//! Paints a display list's labels with egui, over the table.

use std::sync::Arc;

use bevy_egui::egui::{self, Galley, Painter, Pos2, Vec2, vec2};

use super::prelude::*;
use super::{narrow, widen};
use crate::scene::display::{LabelKind, PlacedLabel};
use crate::ui::widgets;

const DIE: f32 = 16.0;
const DIE_GAP: f32 = 3.0;

/// A label's title and text, laid out.
struct Words {
    title: Option<Arc<Galley>>,
    text: Arc<Galley>,
    /// The size of the title and the dice beside it.
    head: Vec2,
}

impl Words {
    fn of(painter: &Painter, label: &Label) -> Self {
        let (font, color) = match label.kind {
            LabelKind::Badge => (theme::bold(label.font_size()), theme::PANEL),
            _ => (theme::plain(label.font_size()), theme::TEXT),
        };
        let title =
            label.title.clone().map(|title| painter.layout_no_wrap(title, theme::bold(14.5), theme::GOLD));
        let dice = vec2(6.0 + label.dice.len() as f32 * (DIE + DIE_GAP), 4.0);
        let head = title.as_ref().map_or(Vec2::ZERO, |title| title.size() + dice);
        Self { title, text: painter.layout(label.text.clone(), font, color, Label::WIDEST as f32), head }
    }
}

pub fn measure(painter: &Painter, label: &Label) -> Vector {
    let Words { text, head, .. } = Words::of(painter, label);
    widen(vec2(text.size().x.max(head.x), text.size().y + head.y))
}

/// `origin` is the top left of the viewport.
pub fn paint(painter: &Painter, origin: Pos2, labels: &[PlacedLabel]) {
    for placed in labels {
        if let Some([from, to]) = placed.leader.map(|ends| ends.map(|end| origin + narrow(end))) {
            painter.line_segment([from, to], (3.5, theme::PANEL));
            painter.line_segment([from, to], (1.5, theme::TEXT));
            painter.circle(to, 2.4, theme::TEXT, (1.0, theme::PANEL));
        }
    }
    for PlacedLabel { label, rect, .. } in labels {
        let rect = egui::Rect::from_center_size(origin + narrow(rect.center), narrow(rect.half * 2.0));
        let (Words { title, text, head }, color) = (Words::of(painter, label), theme::color(label.color));
        let mut corner = rect.min + narrow(label.padding());
        match label.kind {
            LabelKind::Badge => {
                painter.circle(rect.center(), rect.width() / 2.0, color, (1.0, theme::PANEL));
                corner = rect.center() - text.size() / 2.0;
            }
            LabelKind::Number => _ = painter.rect_filled(rect, 3.0, theme::PANEL.with_opacity(0.85)),
            LabelKind::Note | LabelKind::Name => {
                let opacity = if label.kind == LabelKind::Name { 0.92 } else { 0.98 };
                painter.rect_filled(rect, 4.0, theme::PANEL.with_opacity(opacity));
                painter.rect_filled(rect.with_max_x(rect.left() + 4.0), 2.0, color);
                corner.x += 1.5;
            }
        }
        painter.galley(corner + vec2(0.0, head.y), text, theme::TEXT);
        let Some(title) = title else { continue };
        for (at, die) in (0_u8..).zip(&label.dice) {
            let corner = corner + vec2(title.size().x + 8.0 + f32::from(at) * (DIE + DIE_GAP), 1.0);
            let ((fill, pips), rect) =
                (theme::die(die.hit), egui::Rect::from_min_size(corner, Vec2::splat(DIE)));
            widgets::paint_die(painter, rect, (die.face, die.sides), fill, pips);
        }
        painter.galley(corner, title, theme::GOLD);
    }
}
