use bevy_egui::egui::{Align, Key, Label, Layout, Rect, RichText, Ui, vec2};

use super::Go;
use super::picker::Category;
use super::recovered::Recovered;
use crate::ui::saves::Folder;
use crate::ui::table::{Atlas, Backdrop};
use crate::ui::theme::{self, Translucent};
use crate::ui::widgets::{self, Button};

const PANEL: (f32, f32) = (460.0, 612.0);
const WIDTH: f32 = 372.0;
/// The height of the Continue section.
const CONTINUE: f32 = 80.0;

pub struct Title {
    /// The battle that was played last, unless it is over.
    unfinished: Option<Go>,
    /// Whether `unfinished` is an earlier save, used because the latest is damaged.
    earlier: bool,
    recovered: Recovered,
}

impl Title {
    pub fn new(folder: &Folder) -> Self {
        let (unfinished, earlier) = folder.unfinished().unzip();
        Self { unfinished, earlier: earlier.unwrap_or(false), recovered: Recovered::find(folder) }
    }

    pub fn show(&mut self, ui: &mut Ui, stock: &mut [Backdrop], atlas: &mut Atlas) -> Option<Go> {
        let window = ui.max_rect();
        if let Some(backdrop) = stock
            .iter_mut()
            .filter(|battle| {
                battle.view.scenario.scale.window().category == Category::Battles
                    && battle.view.ground().size.x < 100.0
            })
            .max_by_key(|battle| battle.view.ground().features.len())
        {
            backdrop.picture(ui, window, atlas);
        }
        let panel = Rect::from_center_size(
            window.center(),
            vec2(PANEL.0, PANEL.1 + if self.unfinished.is_some() { CONTINUE } else { 0.0 }),
        );
        ui.painter().rect_filled(panel.translate(vec2(5.0, 7.0)), 14.0, theme::PANEL.with_opacity(0.35));
        ui.painter().rect_filled(panel, 14.0, theme::PANEL);
        ui.painter().rect_stroke(
            panel.shrink(8.0),
            9.0,
            (1.0, theme::GOLD.with_opacity(0.6)),
            bevy_egui::egui::StrokeKind::Inside,
        );
        let recovered = self.recovered.show(ui, panel);
        widgets::region(ui, "title", panel.shrink(36.0), Layout::top_down(Align::Center), |ui| {
            ui.label(theme::heading("Sand Table", 54.0));
            ui.label(
                RichText::new("Medieval and fantasy battles,\nby the rules of Chainmail")
                    .size(17.0)
                    .color(theme::GOLD),
            );
            ui.add_space(22.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            let button = |label| Button::new(label).size(WIDTH, 44.0);
            let mut go = None;
            let mut first = button("New battle").key(Key::Enter).fill(theme::GOLD);
            if let Some(Go::Saved { save, .. }) = &self.unfinished {
                let view = save.game.table();
                let turn = view.options().turn_title().to_lowercase();
                let which = format!("{}, {turn} {}", view.scenario.file.name, view.turn().max(1));
                if button("Continue").key(Key::Enter).fill(theme::GOLD).show(ui) {
                    go = self.unfinished.take();
                }
                let warning = theme::note("The last save is damaged: this is the autosave before it.")
                    .color(theme::WARNING);
                ui.add(Label::new(if self.earlier { warning } else { theme::note(which) }).truncate());
                first = button("New battle").key(Key::N);
            }
            let rows = [
                vec![(first, Go::Picker)],
                vec![(button("Quick battle").key(Key::K), Go::Quick(None))],
                vec![
                    (button("Army builder").key(Key::A), Go::Builder),
                    (button("Table editor").key(Key::T), Go::Editor(None)),
                ],
                vec![
                    (button("Lessons").key(Key::E), Go::Lessons),
                    (button("The rules lab").key(Key::B), Go::Lab),
                ],
                vec![(button("Load a battle").key(Key::L), Go::Load)],
                vec![
                    (button("Rules").key(Key::F1), Go::Rules(None)),
                    (button("Settings").key(Key::O), Go::Settings),
                ],
            ];
            for row in rows {
                let width = (WIDTH + 8.0) / row.len() as f32 - 8.0;
                ui.allocate_ui_with_layout(vec2(WIDTH, 44.0), Layout::left_to_right(Align::Center), |ui| {
                    for (button, to) in row {
                        if button.size(width, 44.0).show(ui) {
                            go = Some(to);
                        }
                    }
                });
            }
            let quit = button("Quit").command(Key::Q).show(ui);
            ui.add_space(16.0);
            ui.label(theme::note("An unofficial aid. Chainmail belongs to its owners.").size(12.0));
            go.or(recovered).or(quit.then_some(Go::Quit))
        })
    }
}
