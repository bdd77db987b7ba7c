//! Buttons, dice and the other small things that panels are made of.

use bevy_egui::egui::{
    self, Frame, Id, KeyboardShortcut, Modal, ModalResponse, Modifiers, Painter, Response, UiBuilder,
    WidgetInfo,
};

use super::prelude::*;
use super::spoken;
use crate::scene::working;

/// The window's width, in points, from which every button shows its key.
const ROOMY: f32 = 1500.0;

pub const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// egui's names for keys, and the shorter ones that buttons show.
const KEY_NAMES: [(&str, &str); 8] = [
    ("Escape", "Esc"),
    ("Left", "←"),
    ("Right", "→"),
    ("Comma", "<"),
    ("Period", ">"),
    ("Backspace", "⌫"),
    ("PageUp", "PgUp"),
    ("PageDown", "PgDn"),
];

/// A button with an optional shortcut key, and a tooltip that says why it is disabled.
#[must_use]
#[derive(Default)]
pub struct Button {
    label: String,
    key: Option<KeyboardShortcut>,
    fill: Option<Color32>,
    /// Set for a button that shows a choice.
    selected: Option<bool>,
    disabled: Option<String>,
    tip: Option<&'static str>,
    about: Option<String>,
    width: f32,
    height: f32,
    padding: f32,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), height: 34.0, padding: 20.0, ..Self::default() }
    }

    pub fn key(self, key: impl Into<Option<Key>>) -> Self {
        Self { key: key.into().map(|key| KeyboardShortcut::new(Modifiers::NONE, key)), ..self }
    }

    pub fn command(self, key: impl Into<Option<Key>>) -> Self {
        Self { key: key.into().map(|key| KeyboardShortcut::new(Modifiers::COMMAND, key)), ..self }
    }

    /// Makes it the gold button that Enter presses.
    pub fn primary(self) -> Self {
        self.fill(theme::GOLD).key(Key::Enter)
    }

    pub fn fill(self, fill: impl Into<Option<Color32>>) -> Self {
        Self { fill: fill.into(), ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), ..self.fill(selected.then_some(theme::GOLD)) }
    }

    pub fn disabled(self, why: Option<impl ToString>) -> Self {
        Self { disabled: why.map(|why| why.to_string()), ..self }
    }

    pub fn disabled_if(self, disabled: bool, why: impl ToString) -> Self {
        Self { disabled: disabled.then(|| why.to_string()), ..self }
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

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Whether it was clicked, or its key pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        let enabled = self.disabled.is_none();
        let fill = self.fill.filter(|_| enabled);
        let ink = match fill {
            Some(theme::GOLD) => theme::PANEL,
            _ if enabled => theme::TEXT,
            _ => theme::NEUTRAL,
        };
        let size = (self.height * 0.42).max(13.5);
        let font = if fill.is_some() { theme::bold(size) } else { theme::plain(size) };
        let label = ui.painter().layout_no_wrap(self.label.clone(), font, ink);
        // Always reserve the width of the bold label, so that highlighting a button does not shift its neighbors.
        let widest = ui.painter().layout_no_wrap(self.label.clone(), theme::bold(size), ink).size().x;
        let shortcut = self.key.map(|key| key.format(&egui::ModifierNames::NAMES, ui.ctx().os().is_mac()));
        let shorten =
            |name| KEY_NAMES.iter().fold(name, |name: String, (long, short)| name.replace(long, short));
        let key_name = shortcut.clone().map(shorten);
        // In a narrow window a small button's key moves to its tooltip.
        let compact = (self.width == 0.0 && ui.ctx().viewport_rect().width() < ROOMY) || is_on_a_phone(ui);
        let key = key_name.clone().filter(|_| !compact);
        let key_ink = ink.with_opacity(if ink == theme::PANEL { 0.92 } else { 0.65 });
        let key = key.map(|name| ui.painter().layout_no_wrap(name, theme::plain(11.5), key_ink));
        let key_width = key.as_ref().map_or(0.0, |key| key.size().x + 6.0);
        let width = (widest + key_width + self.padding).max(self.width);
        // Buttons never take focus, or Enter would press both the focused button and the one bound to Enter.
        let (rect, response) = ui.allocate_exact_size(vec2(width, self.height), Sense::CLICK);
        let spoken =
            || self.about.as_ref().map_or(self.label.clone(), |about| format!("{about}: {}", self.label));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, spoken()));
        ui.ctx().accesskit_node_builder(response.id, |node| {
            shortcut.into_iter().for_each(|shortcut| node.set_keyboard_shortcut(shortcut));
            self.disabled.as_deref().or(self.tip).into_iter().for_each(|words| node.set_description(words));
            self.selected.into_iter().for_each(|selected| node.set_toggled(selected.into()));
        });
        let fill = fill.unwrap_or(if enabled { theme::BUTTON } else { theme::CARD });
        ui.painter().rect_filled(rect, 7.0, fill);
        if enabled && response.hovered() {
            ui.painter().rect_filled(rect, 7.0, Color32::WHITE.with_opacity(0.03));
        }
        let left = rect.center().x - (label.size().x + key_width) / 2.0;
        if let Some(key) = key {
            let at = pos2(left + label.size().x + 6.0, rect.center().y - key.size().y / 2.0 + 1.0);
            ui.painter().galley(at, key, ink);
        }
        ui.painter().galley(pos2(left, rect.center().y - label.size().y / 2.0), label, ink);
        let hidden_key = key_name.filter(|_| compact).map(|name| format!("Key: {name}"));
        let tips: Vec<_> =
            self.disabled.clone().or(self.tip.map(str::to_owned)).into_iter().chain(hidden_key).collect();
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

/// Whether the screen has its layout for a phone. Any other layout is zoomed until it has more room than this.
pub fn is_on_a_phone(ui: &Ui) -> bool {
    let room = ui.ctx().viewport_rect().size();
    room.x < 900.0 || room.y < 510.0
}

/// Words that name keys, with Cmd in place of Ctrl on a Mac.
pub fn for_this_keyboard(ui: &Ui, words: &str) -> String {
    if ui.ctx().os().is_mac() { words.replace("Ctrl", "Cmd") } else { words.to_owned() }
}

/// Call at the end of each frame, so that the Enter or Escape that leaves a text field or a list does not also press a button.
pub fn note_typing(ui: &Ui, typing: bool) {
    ui.data_mut(|data| data.insert_temp(Id::new("typing"), typing));
}

pub fn is_typing(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::new("typing"))).unwrap_or(false)
}

pub fn key_pressed(ui: &Ui, key: Key) -> bool {
    ui.is_enabled() && pressed(ui, KeyboardShortcut::new(Modifiers::NONE, key))
}

/// Whether the shortcut was just pressed. Key repeats are ignored, so holding a key cannot make several decisions.
fn pressed(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    if is_typing(ui) && shortcut != KeyboardShortcut::new(Modifiers::COMMAND, Key::S) {
        return false;
    }
    ui.input_mut(|input| {
        let is_fresh = |event: &egui::Event| {
matches!(*event, egui::Event::Key { key, pressed: true, repeat: false, .. } if key == shortcut.logical_key)
};
input.events.iter().any(is_fresh) && input.consume_shortcut(&shortcut)
    })
}

/// Names a painted widget, for screen readers and tests.
pub fn describe(response: &Response, kind: WidgetType, words: impl AsRef<str>) {
    response.widget_info(|| WidgetInfo::labeled(kind, true, words.as_ref()));
}

/// A button that must be clicked twice, without the pointer leaving `area`. Returns whether this is the second click.
pub fn confirm(ui: &mut Ui, label: &str, size: (f32, f32), area: Rect, confirming: &mut bool) -> bool {
    let (label, fill) = if *confirming { ("For good?", Some(theme::side(Side::Red))) } else { (label, None) };
    let clicked = Button::new(label).fill(fill).size(size.0, size.1).show(ui);
    let confirmed = clicked && *confirming;
    *confirming = clicked || (*confirming && ui.rect_contains_pointer(area));
    confirmed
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
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, format!("A roll of {}", face.0)));
    paint_die(ui.painter(), rect, face, fill, pips);
}

/// A label on the left, and a value on the right.
pub fn row(ui: &mut Ui, words: impl Into<String>, figure: impl Into<String>) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.label(theme::strong(figure, 14.5).color(theme::GOLD));
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(words.into()));
    });
}

/// Paints a bar that is `share` full.
pub fn paint_bar(painter: &Painter, bar: Rect, radius: f32, share: f32, [empty, full]: [Color32; 2]) {
    painter.rect_filled(bar, radius, empty);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), radius, full);
}

pub fn percent_bar(ui: &mut Ui, words: &str, share: f64, color: Color32) {
    bar(ui, words, share, color, &percent(share));
}

/// A labelled bar for a fraction from 0 to 1.
pub fn bar(ui: &mut Ui, words: &str, share: f64, color: Color32, figure: &str) {
    let (rect, response) = ui.allocate_row(18.0);
    describe(&response, WidgetType::Label, format!("{words} {figure}"));
    let track = Rect::from_x_y_ranges(rect.right() - 140.0..=rect.right() - 46.0, rect.shrink(2.0).y_range());
    let painter = ui.painter();
    paint_bar(painter, track, 3.0, share.clamp(0.0, 1.0) as f32, [theme::CARD, color]);
    painter.text(rect.left_center(), Align2::LEFT_CENTER, words, theme::plain(14.0), theme::TEXT);
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, figure, theme::plain(14.0), theme::TEXT);
}

/// A card with a stripe of color down its edge.
pub fn card(ui: &mut Ui, stripe: Color32, contents: impl FnOnce(&mut Ui)) -> Response {
    let margin = egui::Margin { left: 13, right: 8, top: 7, bottom: 7 };
    let frame = Frame::new().fill(theme::CARD).corner_radius(6).inner_margin(margin).show(ui, |ui| {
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

/// A region that is filled from the top.
pub fn vertical<R>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    region(ui, name, rect, Layout::top_down(Align::Min), contents)
}

/// A region that is filled from the left.
pub fn horizontal<R>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    region(ui, name, rect, Layout::left_to_right(Align::Center), contents)
}

/// A line of text drawn on top of everything else.
pub fn banner(ui: &Ui, text: String, anchor: Align2, at: egui::Pos2, widest: f32, edge: Color32) {
    spoken::announce(ui.ctx(), &text);
    let above = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::new("banner")));
    let text = above.layout(
        text,
        theme::plain(14.0),
        theme::TEXT,
        widest.min(ui.ctx().viewport_rect().width() - 30.0),
    );
    let rect = anchor.anchor_size(at, text.size());
    let frame = rect.expand2(vec2(9.0, 6.0));
    super::covered::add(ui.ctx(), frame);
    above.rect(frame, 7.0, theme::PANEL, (1.0, edge), egui::StrokeKind::Outside);
    above.galley(rect.min, text, theme::TEXT);
}

/// A modal dialog. It is disabled if `ui` is, as when the rules are open over it.
pub fn dialog<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    let frame =
        Frame::new().fill(theme::PANEL).stroke((1.0, theme::NEUTRAL)).corner_radius(10).inner_margin(24);
    let modal = Modal::new(Id::new(name)).frame(frame).backdrop_color(Color32::from_black_alpha(205));
    let is_covered = !ui.is_enabled();
    modal.show(ui.ctx(), |ui| {
        if is_covered {
            ui.disable();
        }
        ui.set_width(width);
        contents(ui)
    })
}

/// A clickable die. `ringed` outlines one that is changed or selected.
pub fn die_button(ui: &mut Ui, label: String, die: working::Die, size: f32, ringed: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::CLICK);
    describe(&response, WidgetType::Button, label);
    let (fill, pips) = theme::die(die.hit);
    paint_die(ui.painter(), rect, (die.face, die.sides), fill, pips);
    if ringed || response.hovered() {
        ui.painter().rect_stroke(rect, size / 5.0, (2.0, theme::TEXT), egui::StrokeKind::Middle);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A dialog with a title and a Close button. Returns whether to close it.
pub fn titled_dialog(ui: &Ui, name: &str, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let response = dialog(ui, name, width, |ui| {
        let row = ui.horizontal(|ui| {
            ui.title(title, 26.0);
            ui.right_to_left(|ui| Button::new("Close").key(Key::Escape).show(ui))
        });
        ui.add_space(6.0);
        contents(ui);
        row.inner
    });
    response.should_close() || response.inner
}

/// A panel that floats over the table and captures its own clicks.
pub fn floating<R>(
    ui: &Ui,
    name: &str,
    anchor: Align2,
    at: egui::Pos2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(Id::new(name)).pivot(anchor).fixed_pos(at).fade_in(false);
    area.enabled(ui.is_enabled()).show(ui.ctx(), contents).inner
}

/// A screen's header: a Back button, then `contents`. Returns whether Back was pressed.
pub fn header(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) -> bool {
    horizontal(ui, "header", rect, |ui| {
        let back = Button::new("Back").key(Key::Escape).show(ui);
        ui.add_space(10.0);
        contents(ui);
        back
    })
}

/// A column that scrolls.
pub fn column<R>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    vertical(ui, name, rect, |ui| {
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
