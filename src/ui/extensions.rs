//! Short forms of the egui calls that every screen makes.

use bevy_egui::egui::{Align, Label, Layout, Rect, Response, Sense, Ui, WidgetText, vec2};

use super::theme;

pub trait UiExt {
    fn title(&mut self, text: impl Into<String>, size: f32);
    fn note(&mut self, text: impl Into<String>);
    fn small_note(&mut self, text: impl Into<String>);
    /// A label that is cut short instead of wrapping.
    fn truncated(&mut self, text: impl Into<WidgetText>) -> Response;
    /// Takes the full width, for something that is painted.
    fn allocate_row(&mut self, height: f32) -> (Rect, Response);
    fn left_to_right<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R;
    fn right_to_left<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R;
}

impl UiExt for Ui {
    fn title(&mut self, text: impl Into<String>, size: f32) {
        self.label(theme::heading(text, size));
    }

    fn note(&mut self, text: impl Into<String>) {
        self.label(theme::note(text));
    }

    fn small_note(&mut self, text: impl Into<String>) {
        self.label(theme::note(text).size(12.0));
    }

    fn truncated(&mut self, text: impl Into<WidgetText>) -> Response {
        self.add(Label::new(text).truncate())
    }

    fn allocate_row(&mut self, height: f32) -> (Rect, Response) {
        self.allocate_exact_size(vec2(self.available_width(), height), Sense::hover())
    }

    fn left_to_right<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.with_layout(Layout::left_to_right(Align::Center), contents).inner
    }

    fn right_to_left<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.with_layout(Layout::right_to_left(Align::Center), contents).inner
    }
}
