//! The saves, each with a picture of its table.

use std::path::PathBuf;
use std::time::SystemTime;

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};
use bevy_egui::egui::{Align, Key, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::Go;
use crate::ai::PlayerKind;
use crate::battle::View;
use crate::battle::Viewer;
use crate::scenario::Side;
use crate::scene::narration;
use crate::scene::working::count;
use crate::ui::panels::rail;
use crate::ui::saves::{self, Folder};
use crate::ui::table::{Atlas, Backdrop};
use crate::ui::widgets::{self, Button};
use crate::ui::{forms, theme};

const ROW: f32 = 104.0;

pub struct Load {
    folder: Folder,
    files: Vec<File>,
    error: Option<String>,
    /// What is offered in place of a save that would not open.
    instead: Option<Go>,
}

struct File {
    path: PathBuf,
    time: SystemTime,
    /// Loads the save on a background thread when its row first becomes visible.
    reading: Option<Task<Option<Summary>>>,
    /// `Some(None)` if the save cannot be read.
    summary: Option<Option<Summary>>,
    /// Whether Delete has been clicked once and awaits confirmation.
    doomed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Open,
    Watch,
    Delete,
}

struct Summary {
    title: String,
    state: String,
    table: Backdrop,
    is_save: bool,
}

pub fn ago(time: SystemTime) -> String {
    let minutes = (time.elapsed().unwrap_or_default().as_secs() / 60) as u32;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => count(minutes, "minute ago", "minutes ago"),
        60..1440 => count(minutes / 60, "hour ago", "hours ago"),
        _ => count(minutes / 1440, "day ago", "days ago"),
    }
}

impl Summary {
    fn of(go: &Go) -> Option<Self> {
        let summary = |view: &View, title: &str, state: String| Self {
            title: title.to_owned(),
            state,
            table: Backdrop::new(view.seen_by(Viewer::Both)),
            is_save: matches!(go, Go::Saved { .. }),
        };
        Some(match go {
            Go::Saved { save, .. } => {
                let (view, players) = (save.game.table(), PlayerKind::pair(&save.players));
                let file = &view.scenario.file;
                let who = ["the computer on both sides", "against the computer", "hotseat"]
                    [players.iter().filter(|&&kind| kind == PlayerKind::Human).count()];
                let when = match view.progress.outcome {
                    Some(outcome) => format!(
                        "{} in {} {}",
                        narration::result(outcome),
                        view.options().turn_title().to_lowercase(),
                        view.turn()
                    ),
                    None => format!(
                        "{} {} of {}, {}",
                        view.options().turn_title(),
                        view.turn().max(1),
                        file.turns,
                        rail::title(view.progress.phase)
                    ),
                };
                summary(view, &file.name, format!("{when} · {who}"))
            }
            Go::Battle(game, _) => {
                summary(game.table(), &game.table().scenario.file.name, "A scenario".to_owned())
            }
            Go::Lesson(lesson) => {
                summary(&lesson.parts[0].recording.opening, &lesson.name, "A lesson".to_owned())
            }
            _ => return None,
        })
    }
}

impl Load {
    pub fn new(folder: Folder) -> Self {
        let files = folder.list().into_iter().map(|(path, time)| File {
            path,
            time,
            reading: None,
            summary: None,
            doomed: false,
        });
        Self { files: files.collect(), folder, error: None, instead: None }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &mut Atlas) -> Option<Go> {
        let page =
            Rect::from_center_size(ui.max_rect().center(), vec2(1040.0, ui.max_rect().height() - 44.0));
        let (mut go, mut deleted) = (None, None);
        widgets::region(ui, "load", page, Layout::top_down(Align::Min), |ui| {
            ui.horizontal(|ui| {
                go = Button::new("Back").key(Key::Escape).show(ui).then_some(Go::Title);
                ui.add_space(10.0);
                ui.label(theme::heading("Load a battle", 26.0));
            });
            ui.label(theme::note(format!("Saves are kept in {}", self.folder.saves().display())));
            ui.add_space(10.0);
            if let Some(error) = &self.error {
                widgets::card(ui, theme::WARNING, |ui| {
                    let (plain, detail) = error.split_once('\n').unwrap_or((error, ""));
                    forms::warning(ui, plain);
                    ui.label(RichText::new(detail).monospace().color(theme::FAINT));
                    if let Some(Go::Saved { save, .. }) = &self.instead {
                        let label = format!(
                            "Open the previous autosave, from turn {}",
                            save.game.table().turn().max(1)
                        );
                        if Button::new(label).key(Key::Enter).fill(theme::GOLD).show(ui) {
                            go = self.instead.take();
                        }
                    }
                });
            }
            if self.files.is_empty() {
                ui.label("Nothing has been saved yet. A battle is saved as soon as you give an order in it.");
            }
            ui.spacing_mut().item_spacing.y = 10.0;
            ScrollArea::vertical().show_rows(ui, ROW, self.files.len(), |ui, in_sight| {
                for (place, file) in self.files[in_sight].iter_mut().enumerate() {
                    let Some(action) = file.row(ui, atlas, self.folder.is_autosave(&file.path), place) else {
                        continue;
                    };
                    if action == Action::Delete {
                        self.error = std::fs::remove_file(&file.path)
                            .err()
                            .map(|error| format!("{} cannot be deleted: {error}", file.path.display()));
                        deleted = self.error.is_none().then(|| file.path.clone());
                        deleted.iter().for_each(|path| _ = std::fs::remove_file(saves::previous(path)));
                        self.instead = None;
                        continue;
                    }
                    let watch = action == Action::Watch;
                    match saves::load(&file.path) {
                        Ok(Go::Saved { save, path, .. }) => go = Some(Go::Saved { save, path, watch }),
                        Ok(opened) => go = Some(opened),
                        Err(error) => {
                            (self.error, self.instead) =
                                (Some(error.to_string()), self.folder.instead_of(&file.path))
                        }
                    }
                }
            });
        });
        self.files.retain(|file| Some(&file.path) != deleted.as_ref());
        go
    }
}

impl File {
    fn read(&mut self, ui: &Ui) {
        if self.summary.is_none() {
            let path = self.path.clone();
            let read = async move { Summary::of(&saves::load(&path).ok()?) };
            self.summary = check_ready(
                self.reading
                    .get_or_insert_with(|| AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(read)),
            );
            ui.ctx().request_repaint();
        }
    }

    /// Draws one save. `place` is its index among the visible rows.
    fn row(&mut self, ui: &mut Ui, atlas: &mut Atlas, is_autosave: bool, place: usize) -> Option<Action> {
        self.read(ui);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, ROW), Sense::hover());
        ui.painter().rect_filled(rect, 10.0, theme::CARD);
        let inner = rect.shrink(9.0);
        let (map, rest) = inner.split_left_right_at_x(inner.left() + inner.height() * 1.62);
        let (words, buttons) = rest.shrink2(vec2(14.0, 0.0)).split_left_right_at_x(rest.right() - 370.0);
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let (title, state, is_save) = match &mut self.summary {
            Some(Some(summary)) => {
                summary.table.picture(ui, map, atlas);
                (summary.title.as_str(), summary.state.as_str(), summary.is_save)
            }
            Some(None) => (&*name, "It cannot be read. Open says why.", false),
            None => (&*name, "", false),
        };
        widgets::region(
            ui,
            &format!("about {}", self.path.display()),
            words,
            Layout::top_down(Align::Min),
            |ui| {
                ui.add(Label::new(theme::heading(title, 20.0)).truncate());
                ui.add(Label::new(state).truncate());
                ui.add(
                    Label::new(theme::note(format!(
                        "{} · {}",
                        if is_autosave { "Autosave" } else { &name },
                        ago(self.time)
                    )))
                    .truncate(),
                );
            },
        );
        widgets::region(
            ui,
            &format!("open {}", self.path.display()),
            buttons,
            Layout::right_to_left(Align::Center),
            |ui| {
                let digit = widgets::DIGITS.get(place).copied();
                let open = digit
                    .into_iter()
                    .fold(Button::new("Open").fill(theme::GOLD).size(96.0, 34.0), Button::key)
                    .show(ui);
                let watch = digit
                    .into_iter()
                    .fold(Button::new("Watch").tip("From its first move").size(120.0, 34.0), Button::command);
                let watch = is_save && watch.show(ui);
                // Only saves can be deleted here, and deleting takes two clicks.
                let (label, fill) =
                    if self.doomed { ("For good?", Some(theme::side(Side::Red))) } else { ("Delete", None) };
                let delete = is_save && Button::new(label).fill(fill).size(100.0, 34.0).show(ui);
                let confirmed = delete && self.doomed;
                self.doomed =
                    delete || (self.doomed && ui.rect_contains_pointer(rect.intersect(ui.clip_rect())));
                [(open, Action::Open), (watch, Action::Watch), (confirmed, Action::Delete)]
                    .into_iter()
                    .find(|chosen| chosen.0)
                    .map(|chosen| chosen.1)
            },
        )
    }
}
