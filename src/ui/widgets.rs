//! Buttons, dice and the other small things that panels are made of.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Key, KeyboardShortcut, Layout, Modifiers, Painter, Rect, Response,
    RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme;
use super::theme::Translucent;
use crate::scene::working;

/// The window's width, in points, from which every button shows its key.
const ROOMY: f32 = 1500.0;

pub const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// A button with an optional shortcut key, and a tooltip that says why it is disabled.
#[must_use]
pub struct Button {
    label: String,
    key: Option<KeyboardShortcut>,
    fill: Option<Color32>,
    barred: Option<String>,
    tip: Option<&'static str>,
    about: Option<String>,
    width: f32,
    height: f32,
    padding: f32,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            key: None,
            fill: None,
            barred: None,
            tip: None,
            about: None,
            width: 0.0,
            height: 34.0,
            padding: 20.0,
        }
    }

    pub fn key(self, key: Key) -> Self {
        Self { key: Some(KeyboardShortcut::new(Modifiers::NONE, key)), ..self }
    }

    pub fn command(self, key: Key) -> Self {
        Self { key: Some(KeyboardShortcut::new(Modifiers::COMMAND, key)), ..self }
    }

    pub fn fill(self, fill: impl Into<Option<Color32>>) -> Self {
        Self { fill: fill.into(), ..self }
    }

    pub fn lit(self, lit: bool) -> Self {
        self.fill(lit.then_some(theme::GOLD))
    }

    pub fn barred(self, why: Option<impl ToString>) -> Self {
        Self { barred: why.map(|why| why.to_string()), ..self }
    }

    pub fn tip(self, tip: &'static str) -> Self {
        Self { tip: Some(tip), ..self }
    }

    /// Adds context for a screen reader, for when several buttons have the same label.
    pub fn about(self, about: &str) -> Self {
        Self { about: Some(about.to_owned()), ..self }
    }

    /// Reduces the padding, for a crowded row.
    pub fn tight(self) -> Self {
        Self { padding: 4.0, ..self }
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        Self { width, height, ..self }
    }

    /// Whether it was clicked, or its key pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        let enabled = self.barred.is_none();
        let fill = self.fill.filter(|_| enabled);
        let ink = match fill {
            Some(theme::GOLD) => theme::PANEL,
            _ if enabled => theme::TEXT,
            _ => theme::NEUTRAL,
        };
        let size = (self.height * 0.42).max(13.5);
        let label = ui.painter().layout_no_wrap(
            self.label.clone(),
            if fill.is_some() { theme::bold(size) } else { theme::plain(size) },
            ink,
        );
        // Always reserve the width of the bold label, so that highlighting a button does not shift its neighbors.
        let widest = ui.painter().layout_no_wrap(self.label.clone(), theme::bold(size), ink).size().x;
        let key_name = self.key.map(|key| {
            ui.ctx()
                .format_shortcut(&key)
                .replace("Escape", "Esc")
                .replace("Left", "←")
                .replace("Right", "→")
                .replace("Comma", "<")
                .replace("Period", ">")
                .replace("Backspace", "⌫")
                .replace("PageUp", "PgUp")
                .replace("PageDown", "PgDn")
        });
        // In a narrow window a small button's key moves to its tooltip.
        let compact = self.width == 0.0 && ui.ctx().viewport_rect().width() < ROOMY;
        let key = key_name.clone().filter(|_| !compact);
        let key = key.map(|name| {
            ui.painter().layout_no_wrap(
                name,
                theme::plain(11.5),
                ink.with_opacity(if ink == theme::PANEL { 0.92 } else { 0.65 }),
            )
        });
        let key_width = key.as_ref().map_or(0.0, |key| key.size().x + 6.0);
        // Buttons never take focus, or Enter would press both the focused button and the one bound to Enter.
        let (rect, response) = ui.allocate_exact_size(
            vec2((widest + key_width + self.padding).max(self.width), self.height),
            Sense::CLICK,
        );
        let spoken =
            || self.about.as_ref().map_or(self.label.clone(), |about| format!("{about}: {}", self.label));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, spoken()));
        ui.painter().rect_filled(
            rect,
            7.0,
            fill.unwrap_or(if enabled { theme::BUTTON } else { theme::CARD }),
        );
        if enabled && response.hovered() {
            ui.painter().rect_filled(rect, 7.0, Color32::WHITE.with_opacity(0.03));
        }
        let left = rect.center().x - (label.size().x + key_width) / 2.0;
        if let Some(key) = key {
            ui.painter().galley(
                pos2(left + label.size().x + 6.0, rect.center().y - key.size().y / 2.0 + 1.0),
                key,
                ink,
            );
        }
        ui.painter().galley(pos2(left, rect.center().y - label.size().y / 2.0), label, ink);
        let hidden_key = key_name.filter(|_| compact).map(|name| format!("Key: {name}"));
        let tips: Vec<_> =
            self.barred.clone().or(self.tip.map(str::to_owned)).into_iter().chain(hidden_key).collect();
        let response = if tips.is_empty() { response } else { response.on_hover_text(tips.join("\n")) };
        #[cfg(test)]
        if let Some(key) = self.key.filter(|_| ui.is_enabled()) {
            super::tests::claim(ui, key, &self.label);
        }
        let pressed = self.key_pressed(ui);
        enabled && (response.clicked() || pressed)
    }

    pub fn key_pressed(&self, ui: &Ui) -> bool {
        ui.is_enabled() && self.key.is_some_and(|key| pressed(ui, key))
    }
}

/// Call at the end of each frame, so that the Enter or Escape that leaves a text field does not also press a button.
pub fn note_typing(ui: &Ui, typing: bool) {
    ui.data_mut(|data| data.insert_temp(egui::Id::new("typing"), typing));
}

pub fn is_typing(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(egui::Id::new("typing"))).unwrap_or(false)
}

/// Whether the shortcut was just pressed. Key repeats are ignored, so holding a key cannot make several decisions.
pub fn pressed(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    if is_typing(ui) && shortcut != KeyboardShortcut::new(Modifiers::COMMAND, Key::S) {
        return false;
    }
    ui.input_mut(|input| {
        let is_fresh = |event: &egui::Event| match *event {
            egui::Event::Key { key, pressed, repeat, .. } => {
                pressed && !repeat && key == shortcut.logical_key
            }
            _ => false,
        };
        let fresh = input.events.iter().any(is_fresh);
        fresh && input.consume_shortcut(&shortcut)
    })
}

/// Any die but a d6 has a numeral, on a hexagon.
pub fn paint_die(painter: &Painter, rect: Rect, (face, sides): (u8, u8), fill: Color32, pips: Color32) {
    if sides != 6 {
        let corner = |at: u8| {
            rect.center()
                + egui::Vec2::angled((f32::from(at) + 0.5) * std::f32::consts::FRAC_PI_3) * rect.width() * 0.6
        };
        painter.add(egui::Shape::convex_polygon((0..6).map(corner).collect(), fill, egui::Stroke::NONE));
        painter.text(rect.center(), Align2::CENTER_CENTER, face, theme::bold(rect.width() * 0.6), pips);
        return;
    }
    painter.rect_filled(rect, rect.width() / 5.0, fill);
    for (x, y) in working::pips(face) {
        painter.circle_filled(rect.center() + vec2(x, y) * rect.width(), rect.width() * 0.095, pips);
    }
}

pub fn die(ui: &mut Ui, face: (u8, u8), size: f32, fill: Color32, pips: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    paint_die(ui.painter(), rect, face, fill, pips);
}

/// A label on the left, and a value on the right.
pub fn row(ui: &mut Ui, words: impl Into<String>, figure: impl Into<String>) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.label(RichText::new(figure).font(theme::bold(14.5)).color(theme::GOLD));
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(words.into()));
    });
}

/// A labelled bar for a fraction from 0 to 1.
pub fn bar(ui: &mut Ui, words: &str, share: f64, color: Color32, figure: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{words} {figure}")));
    let track = Rect::from_x_y_ranges(rect.right() - 140.0..=rect.right() - 46.0, rect.shrink(2.0).y_range());
    let painter = ui.painter();
    painter.rect_filled(track, 3.0, theme::CARD);
    painter.rect_filled(
        track.with_max_x(track.left() + track.width() * share.clamp(0.0, 1.0) as f32),
        3.0,
        color,
    );
    painter.text(rect.left_center(), Align2::LEFT_CENTER, words, theme::plain(14.0), theme::TEXT);
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, figure, theme::plain(14.0), theme::TEXT);
}

/// A card with a stripe of color down its edge.
pub fn card(ui: &mut Ui, stripe: Color32, contents: impl FnOnce(&mut Ui)) -> Response {
    let margin = egui::Margin { left: 13, right: 8, top: 7, bottom: 7 };
    let frame = egui::Frame::new().fill(theme::CARD).corner_radius(6).inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
    let rect = frame.response.rect;
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 4.0), 2.0, stripe);
    frame.response
}

/// Lays out and clips `contents` to exactly this part of the window.
pub fn region<R>(
    ui: &mut Ui,
    name: &str,
    rect: Rect,
    layout: Layout,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let mut inner = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    inner.shrink_clip_rect(rect.expand(4.0));
    contents(&mut inner)
}

/// A line of text drawn on top of everything else.
pub fn banner(ui: &Ui, text: String, anchor: Align2, at: egui::Pos2, widest: f32, edge: Color32) {
    let above = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("banner")));
    let text = above.layout(text, theme::plain(14.0), theme::TEXT, widest);
    let rect = anchor.anchor_size(at, text.size());
    above.rect(rect.expand2(vec2(9.0, 6.0)), 7.0, theme::PANEL, (1.0, edge), egui::StrokeKind::Outside);
    above.galley(rect.min, text, theme::TEXT);
}

/// A modal dialog.
pub fn dialog<R>(
    ui: &Ui,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::ModalResponse<R> {
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((1.0, theme::NEUTRAL))
        .corner_radius(10)
        .inner_margin(24);
    egui::Modal::new(egui::Id::new(name)).frame(frame).backdrop_color(Color32::from_black_alpha(205)).show(
        ui.ctx(),
        |ui| {
            ui.set_width(width);
            contents(ui)
        },
    )
}

/// A clickable die. `ringed` outlines one that is changed or selected.
pub fn die_button(ui: &mut Ui, label: String, die: working::Die, size: f32, ringed: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    let (fill, pips) = theme::die(die.hit);
    paint_die(ui.painter(), rect, (die.face, die.sides), fill, pips);
    if ringed || response.hovered() {
        ui.painter().rect_stroke(rect, size / 5.0, (2.0, theme::TEXT), egui::StrokeKind::Middle);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A dialog's title and Close button. Returns whether Close was pressed.
pub fn sheet_title(ui: &mut Ui, title: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(theme::heading(title, 26.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            Button::new("Close").key(Key::Escape).show(ui)
        })
        .inner
    });
    ui.add_space(6.0);
    row.inner
}

/// A panel that floats over the table and captures its own clicks.
pub fn floating<R>(
    ui: &Ui,
    name: &str,
    anchor: Align2,
    at: egui::Pos2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(egui::Id::new(name))
        .pivot(anchor)
        .fixed_pos(at)
        .fade_in(false)
        .enabled(ui.is_enabled());
    area.show(ui.ctx(), contents).inner
}

/// A screen's header: a Back button, then `contents`. Returns whether Back was pressed.
pub fn header(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) -> bool {
    region(ui, "header", rect, Layout::left_to_right(Align::Center), |ui| {
        let back = Button::new("Back").key(Key::Escape).show(ui);
        ui.add_space(10.0);
        contents(ui);
        back
    })
}

/// A column that scrolls.
pub fn column<R>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    region(ui, name, rect, Layout::top_down(Align::Min), |ui| {
        let inside = |ui: &mut Ui| {
            ui.set_width(ui.available_width() - 10.0);
            contents(ui)
        };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, inside).inner
    })
}

/// A child `Ui` that is disabled while a dialog covers it, without egui's extra dimming.
pub fn under(ui: &mut Ui, covered: bool) -> Ui {
    let mut under = ui.new_child(if covered { UiBuilder::new().disabled() } else { UiBuilder::new() });
    under.set_opacity(1.0);
    under
}
