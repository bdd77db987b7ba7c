//! Form fields for the army builder and the table editor.

pub mod army;
pub mod catalog;
mod character;
pub mod entrance;
mod mixed;
pub mod recruit;
pub mod story;

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, ComboBox, DragValue, TextEdit};

use crate::rules::names;
pub use crate::rules::names::capital;
use crate::ui::prelude::*;

/// The width of a field's label.
const LABEL: f32 = 104.0;
const ROW: f32 = 28.0;

pub const SCALES: [(&str, Scale); 2] = [("Mass battle", Scale::Mass), ("Skirmish, 1:1", Scale::Skirmish)];

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(theme::heading(title, 16.0).color(theme::GOLD));
}

pub fn warning(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(sentence(words)).size(13.5).color(theme::WARNING));
}

/// Formats a validation message as a sentence for display.
pub fn sentence(words: &str) -> String {
    let stop = if words.ends_with(['.', '?']) { "" } else { "." };
    capital(&words.replace('`', "")) + stop
}

/// Formats a hyphenated name from a file for display.
pub fn title(name: &str) -> String {
    capital(&name.replace('-', " ").replace("two ", "two-").replace("sword+", "sword +"))
}

fn labelled(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> egui::Response) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (ROW, 3.0);
        let named =
            ui.allocate_ui_with_layout(vec2(LABEL, ROW), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(vec2(LABEL, ROW));
                ui.label(theme::note(label).size(13.5))
            });
        field(ui).labelled_by(named.inner.id);
    });
}

fn typed(edit: TextEdit<'_>) -> TextEdit<'_> {
    edit.desired_width(f32::INFINITY).background_color(theme::BUTTON).margin(vec2(8.0, 5.0))
}

pub fn text(ui: &mut Ui, label: &str, value: &mut String) {
    labelled(ui, label, |ui| ui.add(typed(TextEdit::singleline(value).id_salt(label).char_limit(60))));
}

/// A one-line field. Returns whether Enter was pressed in it. `wants_focus` is asked with that answer.
fn line(
    ui: &mut Ui,
    label: &str,
    edit: TextEdit,
    wants_focus: impl FnOnce(&Ui, &egui::Response, bool) -> bool,
) -> bool {
    let mut is_entered = false;
    labelled(ui, label, |ui| {
        let field = ui.add(typed(edit.id_salt(label)));
        is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if wants_focus(ui, &field, is_entered) {
            field.request_focus();
        }
        field
    });
    is_entered
}

/// A field for one line that is used at once. Returns whether a line was entered, after which it keeps the focus.
pub fn command_line(ui: &mut Ui, label: &str, value: &mut String, hint: &str) -> bool {
    let is_blank = value.trim().is_empty();
    let edit = TextEdit::singleline(value).hint_text(theme::note(hint).size(13.0)).char_limit(80);
    line(ui, label, edit, |_, _, is_entered| is_entered && !is_blank) && !value.trim().is_empty()
}

/// A text field for a value that Enter confirms. Returns whether it did. An `eager` one takes the keys if no other has.
pub fn entered(ui: &mut Ui, label: &str, value: &mut String, eager: bool) -> bool {
    line(ui, label, TextEdit::singleline(value).char_limit(1000), |ui, field, _| {
        eager && !field.lost_focus() && ui.memory(|memory| memory.focused().is_none())
    })
}

/// A text field that shows `usual` as its placeholder. Empty text is stored as `None`.
pub fn optional_text(ui: &mut Ui, label: &str, value: &mut Option<String>, usual: &str) {
    let mut words = value.clone().unwrap_or_default();
    let edit = TextEdit::singleline(&mut words).id_salt(label).hint_text(theme::note(usual).size(14.5));
    labelled(ui, label, |ui| ui.add(typed(edit.char_limit(60))));
    if words != value.as_deref().unwrap_or_default() {
        *value = Some(words).filter(|words| !words.is_empty());
    }
}

pub fn paragraph(ui: &mut Ui, label: &str, value: &mut String) {
    let named = ui.label(theme::note(label).size(13.5));
    ui.add(typed(TextEdit::multiline(value).id_salt(label).desired_rows(4).char_limit(5000)))
        .labelled_by(named.id);
}

/// A number field that can be typed, dragged or stepped with buttons. Returns whether it changed.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    step: f64,
) -> bool {
    let (was, low, high) = (value.to_f64(), range.start().to_f64(), range.end().to_f64());
    labelled(ui, label, |ui| {
        let nudge = |ui: &mut Ui, value: &mut T, sign: &str, by: f64, end: f64| {
            let stuck = (was == end).then(|| format!("It is from {low} to {high}"));
            if Button::new(sign).about(label).disabled(stuck).size(32.0, ROW).show(ui) {
                *value = T::from_f64((was + by).max(low).min(high));
            }
        };
        ui.spacing_mut().item_spacing.x = 3.0;
        nudge(ui, value, "−", -step, low);
        // The value updates on each keystroke, so ignore one below the minimum: it may be only partly typed.
        let parse = |text: &str| {
            let number: f64 = text.trim().replace(',', ".").parse().ok()?;
            (number.is_finite() && number >= low).then_some(number)
        };
        let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(step / 8.0);
        let field = field.custom_parser(parse).custom_formatter(|number, _| points(number));
        let field = ui.add_sized([92.0, ROW], field);
        nudge(ui, value, "+", step, high);
        field
    });
    let changed = value.to_f64().total_cmp(&was).is_ne();
    if changed {
        *value = T::from_f64((value.to_f64() * 100.0).round() / 100.0);
    }
    changed
}

/// A number field that shows `usual` while `value` is `None`.
pub fn optional_number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: T,
    range: RangeInclusive<T>,
) -> bool {
    let mut shown = value.unwrap_or(usual);
    let changed = number(ui, label, &mut shown, range, 1.0);
    if changed {
        *value = Some(shown).filter(|&shown| shown != usual);
    }
    changed
}

/// A drop-down list. Returns the choice, if one is made.
pub fn list<T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    choices: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let mut chosen = None;
    labelled(ui, label, |ui| {
        let list = ComboBox::from_id_salt(label).selected_text(shown).width(ui.available_width());
        let entries = |ui: &mut Ui| {
            for (title, value) in choices {
                if ui.selectable_label(false, title).clicked() {
                    chosen = Some(value);
                }
            }
        };
        list.height(460.0).truncate().show_ui(ui, entries).response
    });
    chosen
}

/// A drop-down list whose first choice is `None`, labelled `none`.
pub fn optional_list<T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    none: &str,
    choices: impl IntoIterator<Item = (String, T)>,
) -> Option<Option<T>> {
    let choices = choices.into_iter().map(|(title, value)| (title, Some(value)));
    list(ui, label, shown, [(none.to_owned(), None)].into_iter().chain(choices))
}

/// A drop-down list of the `known` names, plus `None` labelled `none`. Returns whether a choice was made.
pub fn named<'a>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<String>,
    none: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> bool {
    let choices = known.into_iter().map(|name| (title(name), name.to_owned()));
    let chosen = optional_list(ui, label, &value.as_deref().map_or(none.to_owned(), title), none, choices);
    chosen.map(|chosen| *value = chosen).is_some()
}

/// A row of buttons with one selected. Returns whether the selection changed.
pub fn segments<T: PartialEq + Copy>(ui: &mut Ui, about: &str, value: &mut T, choices: &[(&str, T)]) -> bool {
    let (was, count) = (*value, choices.len() as f32);
    let room = ui.available_width() - 3.0 * (count - 1.0);
    let needed = |label: &str| {
        ui.painter().layout_no_wrap(label.to_owned(), theme::bold(13.5), theme::TEXT).size().x + 4.0
    };
    let mut widths: Vec<_> = choices.iter().map(|choice| needed(choice.0)).collect();
    // The buttons are equal if every label fits that. Otherwise each has what it needs, and a share of the rest.
    let (are_equal, spare) =
        (widths.iter().all(|&width| width <= room / count), room - widths.iter().sum::<f32>());
    widths
        .iter_mut()
        .for_each(|width| *width = if are_equal { room / count } else { *width + spare / count }.floor());
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (&(label, choice), width) in choices.iter().zip(widths) {
            if Button::new(label).about(about).selected(was == choice).size(width, 30.0).tight().show(ui) {
                *value = choice;
            }
        }
    });
    *value != was
}

/// A toggle button. Returns whether it changed.
pub fn switch(ui: &mut Ui, label: &str, value: &mut bool) -> bool {
    let clicked = Button::new(label).selected(*value).height(ROW).show(ui);
    *value ^= clicked;
    clicked
}

/// Shows the remove and copy buttons. Returns whether each was pressed.
pub fn remove_or_copy(ui: &mut Ui) -> (bool, bool) {
    let row = ui.horizontal(|ui| {
        let copy = Button::new("Another like it").command(Key::D).height(30.0).show(ui);
        (Button::new("Remove").key(Key::Delete).height(30.0).show(ui), copy)
    });
    row.inner
}

pub fn has(all: &[String], name: &str) -> bool {
    all.iter().any(|own| names::same(own, name))
}
