//! Each army's strength, turn by turn.

use bevy_egui::egui::{Align2, Rect, Sense, Shape, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::scenario::Side;
use crate::scene::working::percent;
use crate::ui::theme;

/// Red is marked with rounds and Blue with squares. `now` is a turn to pick out.
pub fn strength(ui: &mut Ui, shares: &[[f64; 2]], height: f32, now: Option<u32>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (last, turns) = (shares.last().copied().unwrap_or([1.0; 2]), shares.len().saturating_sub(1).max(1));
    let words = format!("Strength by turn, ending at Red {} and Blue {}", percent(last[0]), percent(last[1]));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
    let plot = Rect::from_min_max(rect.min + vec2(40.0, 8.0), rect.max - vec2(10.0, 20.0));
    let at = |turn: usize, share: f64| plot.lerp_inside(vec2(turn as f32 / turns as f32, 1.0 - share as f32));
    let (painter, font) = (ui.painter(), theme::plain(11.5));
    if let Some(turn) = now.map(|turn| turn as usize).filter(|turn| (1..=turns).contains(turn)) {
        painter.rect_filled(Rect::from_min_max(at(turn - 1, 1.0), at(turn, 0.0)), 0.0, theme::BUTTON);
    }
    for share in [0.0, 0.5, 1.0] {
        painter.line_segment([at(0, share), at(turns, share)], (1.0, theme::NEUTRAL));
        painter.text(
            at(0, share) - vec2(7.0, 0.0),
            Align2::RIGHT_CENTER,
            percent(share),
            font.clone(),
            theme::FAINT,
        );
    }
    for turn in (0..=turns).step_by(turns.div_ceil(12)) {
        let words = if turn == 0 { "turn".to_owned() } else { turn.to_string() };
        let left = if turn == 0 { 14.0 } else { 0.0 };
        painter.text(
            pos2(at(turn, 0.0).x - left, rect.bottom()),
            Align2::CENTER_BOTTOM,
            words,
            font.clone(),
            theme::FAINT,
        );
    }
    for side in [Side::Blue, Side::Red] {
        let color = theme::side(side).lerp_to_gamma(theme::TEXT, 0.2);
        let points: Vec<_> = shares.iter().enumerate().map(|(turn, both)| at(turn, both[side])).collect();
        painter.add(Shape::line(points.clone(), (2.5, color)));
        for point in points.into_iter().filter(|_| turns <= 30) {
            let (size, rounding) = if side == Side::Red { (7.0, 3.5) } else { (9.0, 0.0) };
            painter.rect_filled(Rect::from_center_size(point, vec2(size, size)), rounding, color);
        }
    }
}
