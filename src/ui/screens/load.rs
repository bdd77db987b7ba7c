use std::path::PathBuf;
use std::time::SystemTime;

use bevy_egui::egui::{Align, Key, Label, Layout, Rect, RichText, ScrollArea, Ui, vec2};

use super::Go;
use crate::scene::working::count;
use crate::ui::saves::{self, Folder};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

pub struct Load {
    folder: Folder,
    saves: Vec<(PathBuf, SystemTime)>,
    error: Option<String>,
}

fn ago(time: SystemTime) -> String {
    let minutes = (time.elapsed().unwrap_or_default().as_secs() / 60) as u32;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => count(minutes, "minute ago", "minutes ago"),
        60..1440 => count(minutes / 60, "hour ago", "hours ago"),
        _ => count(minutes / 1440, "day ago", "days ago"),
    }
}

impl Load {
    pub fn new(folder: Folder) -> Self {
        Self { saves: folder.list(), folder, error: None }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let page = Rect::from_center_size(ui.max_rect().center(), vec2(820.0, ui.max_rect().height() - 44.0));
        let mut go = None;
        widgets::region(ui, "load", page, Layout::top_down(Align::Min), |ui| {
            ui.horizontal(|ui| {
                go = Button::new("Back").key(Key::Escape).show(ui).then_some(Go::Title);
                ui.add_space(10.0);
                ui.label(theme::heading("Load a battle", 26.0));
            });
            ui.label(theme::note(format!("Saves are kept in {}", self.folder.0.display())));
            ui.add_space(10.0);
            if let Some(error) = &self.error {
                widgets::card(ui, theme::WARNING, |ui| {
                    drop(ui.label(RichText::new(error).monospace().color(theme::WARNING)))
                });
            }
            if self.saves.is_empty() {
                ui.label("Nothing has been saved yet. Save is at the top of the window during a battle.");
            }
            ScrollArea::vertical().show(ui, |ui| {
                for (path, time) in &self.saves {
                    if row(ui, &path.file_stem().unwrap_or_default().to_string_lossy(), *time) {
                        match saves::load(path) {
                            Ok(opened) => go = Some(opened),
                            Err(error) => self.error = Some(error.to_string()),
                        }
                    }
                }
            });
        });
        go
    }
}

fn row(ui: &mut Ui, name: &str, time: SystemTime) -> bool {
    let mut chosen = false;
    widgets::card(ui, theme::GOLD, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 34.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                chosen = Button::new("Open").size(100.0, 34.0).show(ui);
                ui.label(theme::note(ago(time)));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(name).size(16.0)).truncate())
                });
            },
        );
    });
    chosen
}
