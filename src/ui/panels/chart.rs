//! Charts: strength by turn, a share with its interval, and lines.

use bevy_egui::egui::Response;
use egui_plot::{
    AxisHints, Bar, BarChart, GridInput, GridMark, HoverPosition, Legend, Line, MarkerShape, Plot,
    PlotBounds, PlotUi, Points, Span,
};

use crate::analysis::Share;
use crate::ui::prelude::*;

/// A plot that fills `rect`, and cannot be panned or zoomed. `row` is the space allocated for it.
fn show_in<'a>(
    ui: &mut Ui,
    row: &Response,
    rect: Rect,
    plot: Plot<'a>,
    items: impl FnOnce(&mut PlotUi<'a>) + 'a,
) {
    let plot = plot.id(row.id.with("plot")).width(rect.width()).height(rect.height()).sense(Sense::hover());
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.allow_axis_zoom_drag(false).allow_double_click_reset(false);
    let plot = plot.show_background(false).show_crosshair(false).grid_color(theme::NEUTRAL).grid_fade(0.0);
    widgets::vertical(ui, "chart", rect, |ui| _ = plot.show(ui, items));
}

/// An axis that labels every mark that has room.
fn axis<'a>(hints: AxisHints<'a>, thickness: f32, words: impl Fn(f64) -> String + 'a) -> Vec<AxisHints<'a>> {
    let hints =
        hints.min_thickness(thickness).label_spacing(1.0..=2.0).formatter(move |mark, _| words(mark.value));
    vec![hints.tick_label_font(theme::plain(12.0)).tick_label_color(theme::FAINT)]
}

/// Marks from 0 to `last`, `step` apart.
fn marks(last: f64, step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |_| {
        (0..=(last / step) as u32)
            .map(|at| GridMark { value: f64::from(at) * step, step_size: step })
            .collect()
    }
}

/// The name of the line under the pointer, and the point's place along it and its value.
fn pointed<'a>(hover: &HoverPosition<'a>) -> Option<(&'a str, usize, f64)> {
    match *hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some((plot_name, position.x as usize, position.y))
        }
        HoverPosition::Elsewhere { .. } => None,
    }
}

fn points(values: impl Iterator<Item = f64>) -> Vec<[f64; 2]> {
    values.enumerate().map(|(at, value)| [at as f64, value]).collect()
}

/// Charts strength by turn, with circles for Red and squares for Blue. `now` is a turn to highlight.
pub fn strength(ui: &mut Ui, shares: &[[f64; 2]], height: f32, now: Option<u32>) {
    let (rect, response) = ui.allocate_row(height);
    let (last, turns) = (shares.last().copied().unwrap_or([1.0; 2]), shares.len().saturating_sub(1).max(1));
    let words = format!("Strength by turn, ending at Red {} and Blue {}", percent(last[0]), percent(last[1]));
    widgets::describe(&response, WidgetType::Label, &words);
    let (end, step) = (turns as f64, turns.div_ceil(8) as f64);
    let turn_title = |turn: f64| if turn == 0.0 { "turn".to_owned() } else { turn.to_string() };
    let plot = Plot::new("strength")
        .custom_x_axes(axis(AxisHints::new_x(), 16.0, turn_title))
        .custom_y_axes(axis(AxisHints::new_y(), 44.0, percent))
        .x_grid_spacer(marks(end, step))
        .y_grid_spacer(marks(1.0, 0.5))
        .show_grid([false, true])
        .label_formatter(|hover| {
            let (side, turn, share) = pointed(hover)?;
            let when = if turn == 0 { "at the start".to_owned() } else { format!("after turn {turn}") };
            Some(format!("{side}: {} {when}", percent(share)))
        });
    show_in(ui, &response, rect, plot, move |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([-0.03 * end, -0.1], [1.04 * end, 1.12]));
        if let Some(turn) = now.map(f64::from).filter(|turn| (1.0..=end).contains(turn)) {
            plot.span(
                Span::new("", turn - 1.0..=turn).fill(theme::TEXT.with_opacity(0.04)).border_width(0.0),
            );
        }
        for (side, shape, radius) in
            [(Side::Blue, MarkerShape::Square, 6.0), (Side::Red, MarkerShape::Circle, 3.5)]
        {
            let color = theme::side(side).lerp_to_gamma(theme::TEXT, 0.2);
            let points = points(shares.iter().map(|both| both[side]));
            plot.line(Line::new(side.title(), points.clone()).color(color).width(2.5));
            if turns <= 30 {
                plot.points(Points::new(side.title(), points).color(color).shape(shape).radius(radius));
            }
        }
    });
}

pub fn share(ui: &mut Ui, words: &str, share: Share, color: Color32) {
    interval(ui, words, [share.low, share.rate, share.high], color, &percent(share.rate));
}

/// A full-width labelled bar with a confidence interval. `shares` is the lower bound, the value and the upper bound.
pub fn interval(ui: &mut Ui, words: &str, shares: [f64; 3], color: Color32, figure: &str) {
    let (rect, response) = ui.allocate_row(20.0);
    widgets::describe(&response, WidgetType::Label, format!("{words} {figure}"));
    let left = rect.left() + (rect.width() * 0.37).max(84.0);
    let track =
        Rect::from_x_y_ranges(left..=(rect.right() - 52.0).max(left + 1.0), rect.shrink(2.0).y_range());
    let [low, value, high] = shares.map(|share| share.clamp(0.0, 1.0));
    let plot = Plot::new("interval").show_axes(false).show_grid(false).show_x(false).show_y(false);
    show_in(ui, &response, track, plot, move |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, -0.5], [1.0, 0.5]));
        let bar = |length, fill| Bar::new(0.0, length).width(1.0).fill(fill).stroke((0.0, fill));
        plot.bar_chart(BarChart::new("", vec![bar(1.0, theme::BUTTON), bar(value, color)]).horizontal());
        let whiskers = [[[low, 0.0], [high, 0.0]], [[low, -0.3], [low, 0.3]], [[high, -0.3], [high, 0.3]]];
        for ends in whiskers.into_iter().filter(|_| high > low) {
            plot.line(Line::new("", ends.to_vec()).color(theme::TEXT).width(1.5));
        }
    });
    let (painter, end) = (ui.painter(), rect.right_center() - vec2(8.0, 0.0));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, words, theme::plain(14.0), theme::TEXT);
    painter.text(end, Align2::RIGHT_CENTER, figure, theme::plain(14.0), theme::TEXT);
}

/// A line chart with a legend. Each line has its own color and marker.
pub fn lines(ui: &mut Ui, title: &str, along: &[String], lines: &[(&str, Vec<f64>)]) {
    const STYLES: [(Color32, MarkerShape, &str); 5] = [
        (theme::GOLD, MarkerShape::Circle, "●"),
        (theme::WARNING, MarkerShape::Square, "■"),
        (Color32::from_rgb(0x8f, 0xc4, 0xff), MarkerShape::Up, "▲"),
        (theme::TEXT, MarkerShape::Cross, "✕"),
        (theme::MAGIC, MarkerShape::Diamond, "◆"),
    ];
    /// The share of the chart's width that is left for the legend.
    const LEGEND: f64 = 0.24;
    ui.title(title, 17.0);
    let (rect, response) = ui.allocate_row(330.0);
    widgets::describe(&response, WidgetType::Label, format!("A chart: {title}"));
    let most = (lines.iter().flat_map(|line| &line.1).copied().fold(0.5, f64::max) * 2.0).ceil() / 2.0;
    let last = (along.len().max(2) - 1) as f64;
    let name_at = move |place: usize| along.get(place).map_or("", String::as_str);
    let plot = Plot::new("lines")
        .custom_x_axes(axis(AxisHints::new_x(), 34.0, move |place| {
            name_at(place as usize).replace(" and", "\nand")
        }))
        .custom_y_axes(axis(AxisHints::new_y(), 40.0, |value| format!("{value:.1}")))
        .x_grid_spacer(marks(last, 1.0))
        .y_grid_spacer(marks(most, 0.5))
        .show_grid([false, true])
        .legend(Legend::default().follow_insertion_order(true).background_alpha(1.0))
        .label_formatter(move |hover| {
            pointed(hover).map(|(line, place, value)| format!("{line}, {}: {value:.2}", name_at(place)))
        });
    show_in(ui, &response, rect, plot, move |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [-0.4, -0.03 * most],
            [last / (1.0 - LEGEND), 1.05 * most],
        ));
        for ((name, values), (color, shape, mark)) in lines.iter().zip(STYLES) {
            let (name, points) =
                (format!("{mark} {}", name.replace('-', " ")), points(values.iter().copied()));
            plot.line(Line::new(&name, points.clone()).color(color).width(if mark == "●" {
                4.0
            } else {
                2.0
            }));
            plot.points(Points::new(name, points).color(color).shape(shape).radius(5.5));
        }
    });
}
