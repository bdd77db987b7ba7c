//! Where each part of the screen goes: in a window, and on a phone held either way.

use crate::ui::prelude::*;

/// A larger window has a margin.
const LARGEST: bevy_egui::egui::Vec2 = vec2(1700.0, 1000.0);
const BUTTON_HEIGHT: f32 = 40.0;
const SIDEBAR: f32 = 340.0;
/// The height that the controls need.
const CONTROLS: f32 = 330.0;
/// Controls that are this wide are in two columns.
const TWO_COLUMNS: f32 = 760.0;

pub struct Areas {
    pub header: Rect,
    pub stage: Rect,
    pub controls: Rect,
    pub buttons: Rect,
    /// Without one, the scores follow the controls.
    pub sidebar: Option<Rect>,
}

impl Areas {
    pub fn of(ui: &Ui) -> Self {
        let is_on_a_phone = widgets::is_on_a_phone(ui);
        let (margin, header) = if is_on_a_phone { (10.0, 48.0) } else { (27.0, 64.0) };
        let window = Rect::from_center_size(ui.max_rect().center(), ui.max_rect().size().min(LARGEST));
        let page = window.shrink2(vec2(margin, 0.0)).with_max_y(window.bottom() - margin / 2.0);
        let (mut header, body) = page.split_top_bottom_at_y(page.top() + header);
        let top = |rect: Rect, height: f32| {
            let (top, rest) = rect.split_top_bottom_at_y(rect.top() + height);
            (top, rest.with_min_y(rest.top() + 8.0))
        };
        let (stage, rest, sidebar) = if !is_on_a_phone {
            let (main, sidebar) = body.split_left_right_at_x(body.right() - SIDEBAR);
            let main = main.with_max_x(main.right() - 20.0);
            let (stage, rest) =
                top(main, (main.height() - CONTROLS - 60.0).min(main.width() * 0.42).max(120.0));
            (stage, rest, Some(sidebar))
        } else if body.width() > 640.0 && body.width() > body.height() {
            let (left, rest) = body.split_left_right_at_x(body.right() - 370.0);
            let left = left.with_max_x(left.right() - 10.0);
            let (stage, sidebar) = top(left, (left.width() * 0.52).min(left.height() * 0.6));
            header.max.x = left.right();
            (stage, rest.with_min_y(page.top() + 5.0), Some(sidebar))
        } else {
            let (stage, rest) = top(body, (body.width() * 0.5).min(body.height() * 0.3));
            (stage, rest, None)
        };
        let (controls, buttons) = top(rest, rest.height() - 52.0);
        Self { header, stage, controls, buttons, sidebar }
    }
}

/// Shows `first` and `second` side by side if there is room, and otherwise one above the other.
pub fn two_columns<T>(
    ui: &mut Ui,
    shared: &mut T,
    first: impl FnOnce(&mut Ui, &mut T),
    second: impl FnOnce(&mut Ui, &mut T),
) {
    if ui.available_width() < TWO_COLUMNS {
        first(ui, shared);
        return second(ui, shared);
    }
    let spacing = ui.spacing().item_spacing;
    ui.spacing_mut().item_spacing.x = 20.0;
    ui.columns(2, |columns| {
        columns.iter_mut().for_each(|column| column.spacing_mut().item_spacing = spacing);
        // A column would otherwise justify its text.
        columns[0].vertical(|ui| first(ui, shared));
        columns[1].vertical(|ui| second(ui, shared));
    });
}

pub fn main_button(ui: &Ui, label: impl Into<String>) -> Button {
    Button::new(label).primary().size(if widgets::is_on_a_phone(ui) { 110.0 } else { 220.0 }, BUTTON_HEIGHT)
}

pub fn side_button(ui: &Ui, label: &str, key: Key) -> Button {
    let button = Button::new(label).key(key);
    if widgets::is_on_a_phone(ui) { button.height(34.0) } else { button.size(140.0, BUTTON_HEIGHT) }
}

pub fn button_row<R>(ui: &mut Ui, areas: &Areas, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    widgets::region(ui, "buttons", areas.buttons, Layout::right_to_left(Align::Center), buttons)
}

/// Shows the controls, and the sidebar beside or under them. Each `name` is scrolled separately.
pub fn panels<T>(
    ui: &mut Ui,
    (areas, name): (&Areas, &str),
    shared: &mut T,
    controls: impl FnOnce(&mut Ui, &mut T),
    sidebar: impl Fn(&mut Ui, &T),
) {
    widgets::column(ui, name, areas.controls, |ui| {
        controls(ui, shared);
        if areas.sidebar.is_none() {
            ui.add_space(10.0);
            sidebar(ui, shared);
        }
    });
    if let Some(rect) = areas.sidebar {
        widgets::column(ui, "sidebar", rect, |ui| sidebar(ui, shared));
    }
}
