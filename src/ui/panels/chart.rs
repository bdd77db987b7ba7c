//! Charts: strength by turn, a share with its interval, and lines.

use bevy_egui::egui::{Painter, Pos2, Shape};

use crate::analysis::Share;
use crate::ui::prelude::*;

fn axis_label(painter: &Painter, at: Pos2, anchor: Align2, words: String, size: f32) {
    painter.text(at, anchor, words, theme::plain(size), theme::FAINT);
}

/// Charts strength by turn, with circles for Red and squares for Blue. `now` is a turn to highlight.
pub fn strength(ui: &mut Ui, shares: &[[f64; 2]], height: f32, now: Option<u32>) {
    let (rect, response) = ui.allocate_row(height);
    let (last, turns) = (shares.last().copied().unwrap_or([1.0; 2]), shares.len().saturating_sub(1).max(1));
    let words = format!("Strength by turn, ending at Red {} and Blue {}", percent(last[0]), percent(last[1]));
    widgets::describe(&response, WidgetType::Label, &words);
    let plot = Rect::from_min_max(rect.min + vec2(40.0, 8.0), rect.max - vec2(10.0, 20.0));
    let at = |turn: usize, share: f64| plot.lerp_inside(vec2(turn as f32 / turns as f32, 1.0 - share as f32));
    let painter = ui.painter();
    if let Some(turn) = now.map(|turn| turn as usize).filter(|turn| (1..=turns).contains(turn)) {
        painter.rect_filled(Rect::from_min_max(at(turn - 1, 1.0), at(turn, 0.0)), 0.0, theme::BUTTON);
    }
    for share in [0.0, 0.5, 1.0] {
        painter.line_segment([at(0, share), at(turns, share)], (1.0, theme::NEUTRAL));
        axis_label(painter, at(0, share) - vec2(7.0, 0.0), Align2::RIGHT_CENTER, percent(share), 11.5);
    }
    for turn in (0..=turns).step_by(turns.div_ceil(12)) {
        let (words, left) = if turn == 0 { ("turn".to_owned(), 14.0) } else { (turn.to_string(), 0.0) };
        axis_label(painter, pos2(at(turn, 0.0).x - left, rect.bottom()), Align2::CENTER_BOTTOM, words, 11.5);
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

pub fn share(ui: &mut Ui, words: &str, share: Share, color: Color32) {
    interval(ui, words, [share.low, share.rate, share.high], color, &percent(share.rate));
}

/// A full-width labelled bar with a confidence interval. `shares` is the lower bound, the value and the upper bound.
pub fn interval(ui: &mut Ui, words: &str, shares: [f64; 3], color: Color32, figure: &str) {
    let (rect, response) = ui.allocate_row(20.0);
    widgets::describe(&response, WidgetType::Label, format!("{words} {figure}"));
    let left = rect.left() + (rect.width() * 0.34).max(84.0);
    let track = Rect::from_x_y_ranges(left..=rect.right() - 52.0, rect.shrink(2.0).y_range());
    let (painter, [low, value, high]) =
        (ui.painter(), shares.map(|share| track.left() + track.width() * share.clamp(0.0, 1.0) as f32));
    painter.rect_filled(track, 3.0, theme::BUTTON);
    painter.rect_filled(track.with_max_x(value), 3.0, color);
    if high > low {
        painter.hline(low..=high, track.center().y, (1.5, theme::TEXT));
        [low, high]
            .into_iter()
            .for_each(|end| _ = painter.vline(end, track.shrink(3.0).y_range(), (1.5, theme::TEXT)));
    }
    painter.text(rect.left_center(), Align2::LEFT_CENTER, words, theme::plain(14.0), theme::TEXT);
    let end = rect.right_center() - vec2(8.0, 0.0);
    painter.text(end, Align2::RIGHT_CENTER, figure, theme::plain(14.0), theme::TEXT);
}

/// A line chart with a legend. Each line has its own color and marker.
pub fn lines(ui: &mut Ui, title: &str, along: &[String], lines: &[(&str, Vec<f64>)]) {
    const STYLES: [(Color32, &str); 5] = [
        (theme::GOLD, "●"),
        (theme::WARNING, "■"),
        (Color32::from_rgb(0x8f, 0xc4, 0xff), "▲"),
        (theme::TEXT, "✕"),
        (theme::MAGIC, "◆"),
    ];
    ui.title(title, 17.0);
    let (rect, response) = ui.allocate_row(330.0);
    widgets::describe(&response, WidgetType::Label, format!("A chart: {title}"));
    let plot = Rect::from_min_max(rect.min + vec2(50.0, 12.0), rect.max - vec2(210.0, 42.0));
    let most = (lines.iter().flat_map(|line| &line.1).copied().fold(0.5, f64::max) * 2.0).ceil() / 2.0;
    let at = |place: usize, value: f64| {
        plot.lerp_inside(vec2(place as f32 / (along.len().max(2) - 1) as f32, 1.0 - (value / most) as f32))
    };
    let painter = ui.painter();
    for value in (0..=(most * 2.0) as u32).map(|half| f64::from(half) / 2.0) {
        painter.hline(plot.x_range(), at(0, value).y, (1.0, theme::BUTTON));
        axis_label(
            painter,
            at(0, value) - vec2(14.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("{value:.1}"),
            12.5,
        );
    }
    for (place, words) in along.iter().enumerate() {
        let words = words.replace(" and", "\nand");
        axis_label(painter, at(place, 0.0) + vec2(0.0, 8.0), Align2::CENTER_TOP, words, 12.5);
    }
    for (row, ((name, values), (color, mark))) in lines.iter().zip(STYLES).enumerate() {
        let points: Vec<_> = values.iter().enumerate().map(|(place, &value)| at(place, value)).collect();
        painter.add(Shape::line(points.clone(), (if mark == "●" { 4.0 } else { 2.0 }, color)));
        points.into_iter().for_each(|point| {
            _ = painter.text(point, Align2::CENTER_CENTER, mark, theme::plain(14.0), color)
        });
        let legend = plot.right_top() + vec2(40.0, 22.0 * row as f32);
        let words = format!("{mark} {}", name.replace('-', " "));
        painter.text(legend, Align2::LEFT_TOP, words, theme::plain(14.0), color);
    }
}
