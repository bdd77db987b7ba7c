//! The field in which a beat's caption is typed, and the captions that have no beat.

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::{ComboBox, Id, Modifiers, TextEdit};

use super::LessonEditor;
use crate::ui::prelude::*;

/// As many as a GIF has room for.
const MOST_LETTERS: usize = 600;
/// The most letters of a value that the list of values shows.
const VALUE_LETTERS: usize = 40;

/// Gives the field the keyboard, with the letters from `start` to `end` selected.
fn focus(ui: &Ui, id: Id, start: usize, end: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Puts `{name}` at the field's cursor, or at the end of `words`.
fn insert_value(ui: &Ui, id: Id, words: &mut String, name: &str) {
    let cursor = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let letters = words.chars().count();
    let at = cursor.map_or(letters, |range| usize::from(range.primary.index).min(letters));
    let value = format!("{{{name}}}");
    words.insert_str(words.char_indices().nth(at).map_or(words.len(), |(byte, _)| byte), &value);
    let end = at + value.chars().count();
    focus(ui, id, end, end);
}

/// A drop-down list of what the caption may quote. Returns the name that is chosen.
fn choose_value(ui: &mut Ui, values: impl FnOnce() -> Vec<(String, String)>) -> Option<String> {
    let mut chosen = None;
    ui.spacing_mut().button_padding.y = 2.0;
    let list = ComboBox::from_id_salt("values").selected_text(RichText::new("Insert a value").size(13.5));
    let shown = list.height(420.0).show_ui(ui, |ui| {
        for (name, value) in values().into_iter().filter(|(_, value)| !value.is_empty()) {
            let more = if value.chars().count() > VALUE_LETTERS { "…" } else { "" };
            if ui.selectable_label(false, format!("{{{name}}}  {value:.VALUE_LETTERS$}{more}")).clicked() {
                chosen = Some(name);
            }
        }
    });
    shown.response.on_hover_text("A value in braces follows the dice when you change them");
    chosen
}

impl LessonEditor {
    pub(super) fn caption(&mut self, ui: &mut Ui) {
        let (id, next) = (Id::new(("caption", self.place())), self.screen.viewer.next());
        let wants_keys = std::mem::take(&mut self.wants_caption) || widgets::key_pressed(ui, Key::Enter);
        let (part, played, at) = self.selected();
        let (beat, from_log) = (part.beat(at), played.log_caption(at));
        let before = beat.say.clone().unwrap_or_else(|| from_log.clone());
        let mut words = before.clone();
        if wants_keys {
            focus(ui, id, 0, words.chars().count());
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let label = ui.horizontal(|ui| {
            let label = ui.label(theme::strong("Caption", 14.0));
            ui.right_to_left(|ui| {
                if let Some(name) = choose_value(ui, || played.values(at)) {
                    insert_value(ui, id, &mut words, &name);
                }
                if beat.say.is_some() && Button::new("Use the log's words").height(24.0).show(ui) {
                    words.clone_from(&from_log);
                }
                let is_right = Button::new("It is still right").fill(theme::GOLD).height(24.0);
                if beat.written_for.is_some() && is_right.show(ui) {
                    beat.written_for = None;
                }
            });
            label.id
        });
        let has_keys = ui.memory(|memory| memory.has_focus(id));
        let is_entered = has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let field = TextEdit::multiline(&mut words).id(id).return_key(None).char_limit(MOST_LETTERS);
        let field = field.font(theme::plain(16.0)).desired_rows(3).desired_width(f32::INFINITY);
        let field = field.background_color(theme::BUTTON).margin(vec2(8.0, 5.0));
        ScrollArea::vertical().max_height(70.0).show(ui, |ui| ui.add(field).labelled_by(label.inner));
        if words != before {
            (beat.say, beat.written_for) = (Some(words.clone()).filter(|words| *words != from_log), None);
        }

        let (filled, unknown) = played.filled(at, &words);
        let (note, color) = match unknown {
            _ if beat.written_for.is_some() => {
                (format!("Check this caption. The log now says: {from_log}"), theme::WARNING)
            }
            Some(name) => {
                (format!("{{{name}}} is not a value here, so it is shown as typed."), theme::WARNING)
            }
            None if filled != words => (format!("It reads: {filled}"), theme::FAINT),
            None if has_keys => {
                ("Enter goes on to the next caption, and Esc stops typing.".to_owned(), theme::FAINT)
            }
            None => ("Press Enter, and type over these words.".to_owned(), theme::FAINT),
        };
        let mut note = LayoutJob::simple(note, theme::plain(13.0), color, ui.available_width());
        note.wrap.max_rows = 2;
        ui.label(ui.painter().layout_job(note));
        self.screen.viewer.running &= !has_keys;
        self.replay();
        match next.filter(|_| is_entered) {
            Some(next) => {
                self.select(next);
                self.wants_caption = true;
            }
            None if is_entered => ui.memory_mut(|memory| memory.surrender_focus(id)),
            None => {}
        }
    }

    pub(super) fn spare_captions(&mut self, ui: &mut Ui) {
        let (part, played, beat) = self.selected();
        if part.spare.is_empty() {
            return;
        }
        forms::section(ui, "Spare captions");
        ui.note("What these describe no longer happens. Each returns if it happens again.");
        let (mut used, mut deleted) = (None, None);
        for (at, spare) in part.spare.iter().enumerate() {
            let about = format!("Spare caption {}", at + 1);
            widgets::card(ui, theme::NEUTRAL, |ui| {
                ui.label(RichText::new(&spare.say).size(13.0));
                ui.horizontal(|ui| {
                    let mut press = |label| Button::new(label).about(&about).height(24.0).show(ui);
                    used = press("Use for this beat").then_some(at).or(used);
                    deleted = press("Delete").then_some(at).or(deleted);
                });
            });
        }
        match (used, deleted) {
            (Some(at), _) => part.use_spare(played, beat, at),
            (_, Some(at)) => _ = part.spare.remove(at),
            _ => {}
        }
        self.replay();
    }
}
