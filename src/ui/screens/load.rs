//! The saves, each with a picture of its table.

use crate::battle::Viewer;
use crate::scene::narration;
use crate::storage;
use crate::ui::files::FileChooser;
use crate::ui::panels::top_bar;
use crate::ui::platform::clock::SystemTime;
use crate::ui::prelude::*;
use crate::ui::saves;

const ROW: f32 = 104.0;

#[derive(Resource)]
pub struct Load {
    folder: Folder,
    files: Vec<File>,
    chooser: FileChooser,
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
    confirming: bool,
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
                let (noun, turn) = (view.options().turn_title(), view.turn());
                let when = match view.progress.outcome {
                    Some(outcome) => {
                        format!("{} in {} {turn}", narration::result(outcome), noun.to_lowercase())
                    }
                    None => format!("{}, {}", top_bar::turn_title(view), top_bar::title(view.progress.phase)),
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

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Load>(Screen::Load);
    app.add_screen(Screen::Load, |screen: &mut Load, page, _| page.go = screen.show(&mut page.ui));
}

impl Load {
    pub fn new(folder: Folder) -> Self {
        let file = |(path, time)| File { path, time, reading: None, summary: None, confirming: false };
        let (files, chooser) =
            (folder.list().into_iter().map(file).collect(), FileChooser::new(folder.saves()));
        Self { files, chooser, folder, error: None, instead: None }
    }

    fn open(&mut self, path: &Path, watch: bool) -> Option<Go> {
        match saves::load(path) {
            Ok(Go::Saved { save, path, .. }) => Some(Go::Saved { save, path, watch }),
            Ok(opened) => Some(opened),
            Err(error) => {
                (self.error, self.instead) = (Some(error.to_string()), self.folder.instead_of(path));
                None
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let page =
            Rect::from_center_size(ui.max_rect().center(), vec2(1040.0, ui.max_rect().height() - 44.0));
        let (mut go, mut deleted, mut chosen) = (None, None, None);
        widgets::vertical(ui, "load", page, |ui| {
            ui.horizontal(|ui| {
                go = Button::new("Back").key(Key::Escape).show(ui).then_some(Go::Title);
                ui.add_space(10.0);
                ui.title("Load a battle", 26.0);
            });
            ui.note(format!("Saves are kept in {}", self.folder.saves().display()));
            chosen = self.chooser.show(ui).map(|path| (path, false));
            ui.add_space(10.0);
            if let Some(error) = &self.error {
                widgets::card(ui, theme::WARNING, |ui| {
                    let (plain, detail) = error.split_once('\n').unwrap_or((error, ""));
                    forms::warning(ui, plain);
                    ui.label(RichText::new(detail).monospace().color(theme::FAINT));
                    if let Some(Go::Saved { save, .. }) = &self.instead {
                        let turn = save.game.table().turn().max(1);
                        let label = format!("Open the previous autosave, from turn {turn}");
                        if Button::new(label).primary().show(ui) {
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
                    let Some(action) = file.row(ui, self.folder.is_autosave(&file.path), place) else {
                        continue;
                    };
                    if action == Action::Delete {
                        self.error = storage::remove(&file.path)
                            .err()
                            .map(|error| format!("{} cannot be deleted: {error}", file.path.display()));
                        deleted = self.error.is_none().then(|| file.path.clone());
                        deleted.iter().for_each(|path| _ = storage::remove(&saves::previous(path)));
                        self.instead = None;
                        continue;
                    }
                    chosen = Some((file.path.clone(), action == Action::Watch));
                }
            });
        });
        self.files.retain(|file| Some(&file.path) != deleted.as_ref());
        go.or_else(|| chosen.and_then(|(path, watch)| self.open(&path, watch)))
    }
}

impl File {
    fn read(&mut self, ui: &Ui) {
        if self.summary.is_none() {
            let path = self.path.clone();
            let read = async move { Summary::of(&saves::load(&path).ok()?) };
            self.summary = check_ready(self.reading.get_or_insert_with(|| background::spawn(read)));
            ui.ctx().request_repaint();
        }
    }

    /// Draws one save. `place` is its index among the visible rows.
    fn row(&mut self, ui: &mut Ui, is_autosave: bool, place: usize) -> Option<Action> {
        self.read(ui);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, ROW), Sense::hover());
        ui.painter().rect_filled(rect, 10.0, theme::CARD);
        let inner = rect.shrink(9.0);
        let (map, rest) = inner.split_left_right_at_x(inner.left() + inner.height() * 1.62);
        let (words, buttons) = rest.shrink2(vec2(14.0, 0.0)).split_left_right_at_x(rest.right() - 370.0);
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let (title, state, is_save) = match &mut self.summary {
            Some(Some(summary)) => {
                summary.table.picture(ui, map);
                (summary.title.as_str(), summary.state.as_str(), summary.is_save)
            }
            Some(None) => (&*name, "It cannot be read. Open says why.", false),
            None => (&*name, "", false),
        };
        widgets::vertical(ui, &format!("about {}", self.path.display()), words, |ui| {
            ui.truncated(theme::heading(title, 20.0));
            ui.truncated(state);
            let kind = if is_autosave { "Autosave" } else { &name };
            ui.truncated(theme::note(format!("{kind} · {}", ago(self.time))));
        });
        let id = format!("open {}", self.path.display());
        widgets::region(ui, &id, buttons, Layout::right_to_left(Align::Center), |ui| {
            let digit = widgets::DIGITS.get(place).copied();
            let open = Button::new("Open").key(digit).fill(theme::GOLD).width(96.0).show(ui);
            let watch = Button::new("Watch").command(digit).tip("From its first move").width(120.0);
            let watch = is_save && watch.show(ui);
            // Only saves can be deleted here.
            let area = rect.intersect(ui.clip_rect());
            let delete = is_save && widgets::confirm(ui, "Delete", (100.0, 34.0), area, &mut self.confirming);
            open.then_some(Action::Open)
                .or(watch.then_some(Action::Watch))
                .or(delete.then_some(Action::Delete))
        })
    }
}
