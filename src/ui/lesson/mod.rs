//! The lesson viewer: a table, a caption, the order of action and what-if controls.

pub mod editor;
pub mod export;
pub mod from_battle;
pub mod new_orders;
mod order_of_action;
mod playback_buttons;
mod tables;
pub mod viewer;
mod what_if;

use crate::lesson::Lesson;
use crate::lesson::draft::Draft;
use crate::ui::notice;
use crate::ui::prelude::*;
use editor::Opening;
use export::Kind;
use viewer::Viewer;

const TOP_BAR: f32 = 54.0;
const ORDER_OF_ACTION: f32 = 96.0;
const PANEL: f32 = 290.0;
const BAR: f32 = 54.0;
/// The height of the buttons under the what-if controls.
const COPIES: f32 = 38.0;
/// The caption's height as a fraction of the window's, and its font size as a fraction of that height.
const CAPTION: f32 = 0.15;
const FONT_SHARE: f32 = 0.225;
/// The caption's largest font size on a phone.
const PHONE_FONT: f32 = 18.0;

#[derive(Resource)]
pub struct LessonScreen {
    pub viewer: Viewer,
    /// One table for each part of the lesson.
    tables: Vec<Table>,
    what_if: what_if::WhatIf,
    /// The window in the last frame. When a phone is turned, the camera finds the beat again.
    window: Rect,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((editor::plugin, export::plugin, new_orders::plugin));
    app.remove_on_exit::<LessonScreen>(Screen::Lesson);
    app.add_screen(Screen::Lesson, |screen: &mut LessonScreen, page, _| {
        page.go = screen.show(&mut page.ui);
        page.is_busy = screen.viewer.is_busy();
    });
}

impl LessonScreen {
    pub fn new(lesson: Lesson) -> Self {
        let tables = lesson.parts.iter().map(|part| Table::new(part.first_view())).collect();
        Self { viewer: Viewer::new(lesson), tables, what_if: what_if::WhatIf::default(), window: Rect::ZERO }
    }

    /// Call after the viewer's lesson has been edited.
    fn fit_to_lesson(&mut self) {
        self.viewer.fit_to_lesson();
        if self.tables.len() != self.viewer.lesson.parts.len() {
            self.tables = self.viewer.lesson.parts.iter().map(|part| Table::new(part.first_view())).collect();
            self.viewer.panning = true;
        }
    }

    fn tick(&mut self, ui: &Ui) {
        if ui.is_enabled() {
            self.viewer.tick(ui.input(|input| input.unstable_dt.min(0.2)));
        }
        self.viewer.panning |= std::mem::replace(&mut self.window, ui.max_rect()) != ui.max_rect();
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        self.tick(ui);
        if widgets::is_on_a_phone(ui) {
            return self.show_on_a_phone(ui).then_some(Go::Lessons);
        }
        let (top, panel) = self.show_lesson(ui, PANEL);
        let from_top_bar = widgets::horizontal(ui, "top bar", top, |ui| {
            let leave = self.top_bar(ui, "Lessons");
            ui.right_to_left(|ui| self.page_button(ui)).or(leave.then_some(Go::Lessons))
        });
        let (what_if, copies) = panel.split_top_bottom_at_y(panel.bottom() - COPIES);
        let taken_over =
            widgets::vertical(ui, "what if", what_if, |ui| self.what_if.show(ui, &mut self.viewer));
        let copied = widgets::horizontal(ui, "copies", copies, |ui| self.copy_buttons(ui));
        taken_over.or(copied).or(from_top_bar)
    }

    /// The lesson alone, for its editor. Returns whether the user asked to leave.
    fn show_preview(&mut self, ui: &mut Ui) -> bool {
        self.tick(ui);
        let (top, _) = self.show_lesson(ui, 0.0);
        let leave = widgets::horizontal(ui, "top bar", top, |ui| self.top_bar(ui, "Back to the editor"));
        self.viewer.panning |= leave;
        leave
    }

    /// Shows all but the top bar and a panel of this width. Returns the room for those two.
    fn show_lesson(&mut self, ui: &mut Ui, panel: f32) -> (Rect, Rect) {
        let window = ui.max_rect();
        let (top, rest) = window.split_top_bottom_at_y(window.top() + TOP_BAR);
        let (order_of_action, rest) = rest.split_top_bottom_at_y(rest.top() + ORDER_OF_ACTION);
        let (rest, bar) = rest.split_top_bottom_at_y(rest.bottom() - BAR);
        let (rest, caption) = rest.split_top_bottom_at_y(rest.bottom() - window.height() * CAPTION);
        let (tables, panel) = rest.split_left_right_at_x(rest.right() - panel);

        let bar = bar.shrink2(vec2(18.0, 0.0));
        widgets::horizontal(ui, "controls", bar, |ui| playback_buttons::show(ui, &mut self.viewer));
        order_of_action::show(ui, order_of_action.shrink2(vec2(18.0, 0.0)), &mut self.viewer);
        tables::show(ui, tables, &mut self.tables, &mut self.viewer);
        self.caption(ui, caption, 36.0, caption.height() * FONT_SHARE);
        (top.shrink2(vec2(18.0, 0.0)), panel.shrink2(vec2(14.0, 2.0)))
    }

    /// Exports the lesson with the user's changes.
    fn export(&self, ui: &Ui, kind: Kind) -> Option<Go> {
        export::start(ui, Draft::of_lesson(&self.viewer.as_shown()).as_ref(), kind)
    }

    fn page_button(&self, ui: &mut Ui) -> Option<Go> {
        // A button that does not fit is hidden, but its key still works.
        let button = Kind::Page.button().height(30.0);
        let is_asked = if ui.available_width() > 150.0 { button.show(ui) } else { button.key_pressed(ui) };
        is_asked.then(|| self.export(ui, Kind::Page))?
    }

    fn copy_buttons(&self, ui: &mut Ui) -> Option<Go> {
        let edit =
            Button::new("Edit a copy").key(Key::E).tip("Opens it in the lesson editor, with your changes");
        let edit = edit.tight().size(114.0, 30.0).show(ui);
        if Kind::Gif.button().tight().size(134.0, 30.0).show(ui) {
            return self.export(ui, Kind::Gif);
        }
        let copy = edit.then(|| Draft::of_lesson(&self.viewer.as_shown()))?;
        let copy = copy.map_err(|why| notice::post(ui.ctx(), format!("It cannot be edited: {why}."))).ok()?;
        Some(Go::EditLesson(Opening::New(Box::new(copy))))
    }

    /// The lesson with no what-if controls, and one table at a time. Returns whether the user asked to leave.
    fn show_on_a_phone(&mut self, ui: &mut Ui) -> bool {
        let window = ui.max_rect();
        let (top, rest) = window.split_top_bottom_at_y(window.top() + TOP_BAR);
        let (rest, bar) = rest.split_top_bottom_at_y(rest.bottom() - BAR);
        let (table, caption) = if window.width() > window.height() {
            rest.split_left_right_at_fraction(0.62)
        } else {
            let (strip, rest) = rest.split_top_bottom_at_y(rest.top() + ORDER_OF_ACTION);
            order_of_action::show(ui, strip.shrink2(vec2(10.0, 0.0)), &mut self.viewer);
            rest.split_top_bottom_at_fraction(0.66)
        };
        let leave = widgets::horizontal(ui, "top bar", top.shrink2(vec2(10.0, 0.0)), |ui| {
            let leave = Button::new("Lessons").key(Key::Escape).height(36.0).show(ui);
            let names = [&self.viewer.lesson.name, &self.viewer.part().title];
            let name = names.into_iter().rfind(|name| !name.is_empty()).cloned().unwrap_or_default();
            ui.truncated(theme::heading(name, 18.0));
            leave
        });
        let bar = bar.shrink2(vec2(10.0, 0.0));
        widgets::horizontal(ui, "controls", bar, |ui| playback_buttons::show(ui, &mut self.viewer));
        tables::show(ui, table, &mut self.tables, &mut self.viewer);
        self.caption(ui, caption, 12.0, PHONE_FONT);
        leave
    }

    /// Shows the top bar. Returns whether the user asked to leave.
    fn top_bar(&mut self, ui: &mut Ui, way_out: &str) -> bool {
        let leave = Button::new(way_out).key(Key::Escape).height(30.0).show(ui);
        ui.add_space(8.0);
        ui.scope(|ui| {
            ui.set_max_width(0.36 * ui.available_width());
            ui.truncated(theme::heading(&self.viewer.lesson.name, 22.0));
        });
        ui.add_space(16.0);
        let titles: Vec<_> = self.viewer.lesson.parts.iter().map(|part| part.title.clone()).collect();
        for (at, title) in titles.iter().enumerate().filter(|_| titles.len() > 1) {
            let title = if title.is_empty() { format!("Part {}", at + 1) } else { title.clone() };
            if Button::new(title).selected(at == self.viewer.at.0).height(30.0).show(ui) {
                self.viewer.go_to((at, 0));
            }
        }
        leave
    }

    /// Draws the caption in the largest font that fits, up to `font_size`.
    fn caption(&self, ui: &Ui, rect: Rect, margin: f32, font_size: f32) {
        let (beat, room) = (self.viewer.beat(), rect.shrink2(vec2(margin, 8.0)));
        ui.painter().rect_filled(rect, 0.0, theme::CARD);
        let laid = |share: f32| {
            let font = theme::plain((font_size * share).round());
            ui.painter().layout(beat.caption.clone(), font, theme::TEXT, room.width())
        };
        let fitting = [1.0, 0.85, 0.7].into_iter().map(laid).find(|words| words.size().y <= room.height());
        let words = fitting.unwrap_or_else(|| laid(0.55));
        let response = ui.interact(rect, ui.id().with("caption"), Sense::hover());
        widgets::describe(&response, WidgetType::Label, &beat.caption);
        let at = Align2::LEFT_CENTER.align_size_within_rect(words.size(), room).min;
        ui.painter_at(rect).galley(at, words, theme::TEXT);
    }
}
