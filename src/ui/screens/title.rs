use bevy_egui::egui::{Align, Key, Layout, Rect, RichText, Ui, vec2};

use super::Go;
use crate::ui::table::{Atlas, Diorama};
use crate::ui::theme;
use crate::ui::theme::Veil;
use crate::ui::widgets::{self, Button};

const PANEL: (f32, f32) = (460.0, 494.0);

pub fn show(ui: &mut Ui, stock: &mut [Diorama], atlas: &mut Atlas) -> Option<Go> {
    let window = ui.max_rect();
    if let Some(backdrop) = stock
        .iter_mut()
        .filter(|battle| !battle.view.scenario.is_skirmish())
        .max_by_key(|battle| battle.view.ground().features.len())
    {
        backdrop.picture(ui, window, atlas);
    }
    let panel = Rect::from_center_size(window.center(), PANEL.into());
    ui.painter().rect_filled(panel.translate(vec2(5.0, 7.0)), 14.0, theme::PANEL.veil(0.35));
    ui.painter().rect_filled(panel, 14.0, theme::PANEL);
    ui.painter().rect_stroke(
        panel.shrink(8.0),
        9.0,
        (1.0, theme::GOLD.veil(0.6)),
        bevy_egui::egui::StrokeKind::Inside,
    );
    widgets::region(ui, "title", panel.shrink(36.0), Layout::top_down(Align::Center), |ui| {
        ui.label(theme::heading("Sand Table", 54.0));
        ui.label(
            RichText::new("Medieval and fantasy battles,\nby the rules of Chainmail")
                .size(17.0)
                .color(theme::GOLD),
        );
        ui.add_space(22.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        let button = |label| Button::new(label).size(280.0, 44.0);
        let choices = [
            (button("New battle").key(Key::Enter).fill(theme::GOLD), Go::Picker),
            (button("Lessons").key(Key::E), Go::Lessons),
            (button("Load a battle").key(Key::L), Go::Load),
            (button("Quit"), Go::Quit),
        ];
        let go =
            choices.into_iter().fold(None, |chosen, (button, go)| button.show(ui).then_some(go).or(chosen));
        ui.add_space(16.0);
        ui.label(theme::note("An unofficial aid. Chainmail belongs to its owners.").size(12.0));
        go
    })
}
