//! The lesson's name and summary, and its parts.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Modifiers, TextEdit};

use super::LessonEditor;
use crate::lesson::draft::MOST_SIDE_BY_SIDE;
use crate::ui::prelude::*;

/// A click selects the whole name, which begins as the battle's and is usually replaced. Returns whether Enter has ended the typing.
pub fn name_field(ui: &mut Ui, name: &mut String) -> bool {
    let label = ui.label(theme::note("Name").size(13.5));
    let field = TextEdit::singleline(name).id_salt("name").char_limit(60).font(theme::serif(17.0));
    let field = field.desired_width((ui.available_width() - 30.0).min(460.0));
    let mut field = field.background_color(theme::BUTTON).margin(vec2(8.0, 5.0)).show(ui);
    let response = field.response.response.labelled_by(label.id);
    if response.gained_focus() {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()));
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), response.id);
    }
    response.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

impl LessonEditor {
    /// Above the beats, if there are several parts: a drop-down list of them.
    pub(super) fn part_list(&mut self, ui: &mut Ui) {
        let (parts, now) = (&self.file.value.parts, self.place().0);
        if parts.len() == 1 {
            return;
        }
        let label = format!("Part {} of {}", now + 1, parts.len());
        let choices = parts.iter().enumerate().map(|(at, part)| (format!("{}. {}", at + 1, part.title), at));
        if let Some(part) = forms::list(ui, &label, &parts[now].title, choices) {
            self.select((part, 0));
        }
    }

    pub(super) fn lesson_tab(&mut self, ui: &mut Ui) {
        let (at, draft) = (self.place().0, &mut self.file.value);
        forms::paragraph(ui, "Summary, for the list of lessons and the page", &mut draft.summary);
        let parts = draft.parts.len();
        forms::section(ui, &format!("Part {} of {parts}", at + 1));
        ui.push_id(at, |ui| forms::text(ui, "Title", &mut draft.parts[at].title));
        let only = (parts == 1).then_some("There is only one part");
        let too_many = format!("Up to {MOST_SIDE_BY_SIDE} parts can be side by side");
        let why_not =
            only.or((parts > MOST_SIDE_BY_SIDE).then_some(&too_many)).filter(|_| !draft.side_by_side);
        let button = |label| Button::new(label).size(ui.available_width(), 30.0);
        let together =
            button("Show the parts side by side").tip("In the game. A GIF or a page shows them in turn.");
        let remove = button("Remove this part").disabled(only);
        draft.side_by_side ^= together.selected(draft.side_by_side).disabled(why_not).show(ui);
        if remove.show(ui) {
            draft.parts.remove(at);
            self.outcome = None;
        }
        self.replay();
    }
}
