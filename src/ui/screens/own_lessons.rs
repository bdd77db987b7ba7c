//! The player's own lessons, on the Lessons screen.

use super::load::ago;
use crate::lesson::draft::Draft;
use crate::lesson::{Lesson, Listing};
use crate::scenario::source::Source;
use crate::storage;
use crate::ui::lesson::editor::Opening;
use crate::ui::platform::clock::SystemTime;
use crate::ui::prelude::*;
use crate::ui::saves;

const ROW: f32 = 96.0;
const BUTTONS: f32 = 340.0;
const HOW: &str = "Play any battle, or play-test a table of your own. Then choose Make a lesson in its menu, \
                   or mark a stretch in its timeline. Or open a stock lesson, and choose Edit a copy.";

struct File {
    path: PathBuf,
    time: SystemTime,
    /// It is read when it first comes into sight.
    about: Option<Result<About, FileError>>,
    confirming: bool,
}

struct About {
    name: String,
    summary: String,
    is_recorded: bool,
    table: Backdrop,
}

enum Action {
    Watch,
    Edit,
    Delete,
}

pub struct OwnLessons {
    folder: PathBuf,
    files: Vec<File>,
    error: Option<String>,
}

fn play(path: &Path) -> Result<Lesson, String> {
    let opened = Source::read(path).and_then(|source| Lesson::open(&source, &[]));
    opened.map(|opened| opened.0).map_err(|error| error.to_string())
}

impl OwnLessons {
    pub fn find(folder: &Folder) -> Self {
        let file = |(path, time)| File { path, time, about: None, confirming: false };
        let files = saves::files_in(&[folder.lessons()]).into_iter().map(file).collect();
        Self { folder: folder.lessons(), files, error: None }
    }

    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let mut go = None;
        if self.files.is_empty() {
            ui.title("You have not saved a lesson yet", 20.0);
            ui.label(HOW);
            let can_edit = !widgets::is_on_a_phone(ui);
            if can_edit && Button::new("Start from an empty table").primary().size(280.0, 38.0).show(ui) {
                go = Some(Go::Editor(None));
            }
        }
        ui.note(format!("They are kept in {}", self.folder.display()));
        if let Some(error) = &self.error {
            ui.label(RichText::new(error).monospace().color(theme::WARNING));
        }
        ui.spacing_mut().item_spacing.y = 10.0;
        let rows = ScrollArea::vertical().show_rows(ui, ROW, self.files.len(), |ui, in_sight| {
            in_sight.fold(None, |chosen, at| self.files[at].row(ui).map(|action| (at, action)).or(chosen))
        });
        let Some((at, action)) = rows.inner else { return go };
        let done = self.act(at, action);
        self.error = done.as_ref().err().cloned();
        done.ok().flatten()
    }

    fn act(&mut self, at: usize, action: Action) -> Result<Option<Go>, String> {
        let File { path, about, .. } = &self.files[at];
        Ok(Some(match action {
            Action::Watch => Go::Lesson(Box::new(play(path)?)),
            Action::Edit if matches!(about, Some(Ok(About { is_recorded: true, .. }))) => {
                Go::EditLesson(Opening::File(path.clone()))
            }
            Action::Edit => Go::EditLesson(Opening::New(Box::new(Draft::of_lesson(&play(path)?)?))),
            Action::Delete => {
                storage::remove(path)
                    .map_err(|error| format!("{} cannot be deleted: {error}", path.display()))?;
                self.files.remove(at);
                return Ok(None);
            }
        }))
    }
}

impl File {
    fn row(&mut self, ui: &mut Ui) -> Option<Action> {
        let about = self.about.get_or_insert_with(|| {
            let Listing { name, summary, scenario, is_recorded } = Listing::read(&Source::read(&self.path)?)?;
            Ok(About { name, summary, is_recorded, table: Backdrop::new(opening(scenario)) })
        });
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, ROW), Sense::hover());
        ui.painter().rect_filled(rect, 10.0, theme::CARD);
        // A phone has room only to watch.
        let (inner, is_on_a_phone) = (rect.shrink(9.0), widgets::is_on_a_phone(ui));
        let (map, rest) = inner.split_left_right_at_x(inner.left() + inner.height() * 1.4);
        let rest = rest.with_min_x(rest.left() + 14.0);
        let (words, buttons) =
            rest.split_left_right_at_x(rest.right() - if is_on_a_phone { 100.0 } else { BUTTONS });
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        let (name, summary, edit) = match about {
            Ok(About { name, summary, is_recorded, table }) => {
                table.whole(ui, map);
                (name.as_str(), summary.as_str(), Some(if *is_recorded { "Edit" } else { "Edit a copy" }))
            }
            Err(_) => (&*file, "It cannot be read. Watch says why.", None),
        };
        widgets::vertical(ui, &format!("about {file}"), words, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.truncated(theme::heading(name, 20.0));
            ui.truncated(summary);
            ui.truncated(theme::note(format!("{file} · {}", ago(self.time))));
        });
        widgets::region(ui, &format!("open {file}"), buttons, Layout::right_to_left(Align::Center), |ui| {
            let watch = Button::new("Watch").about(name).fill(theme::GOLD).width(96.0).show(ui);
            let edit = edit.filter(|_| !is_on_a_phone);
            let edit = edit.is_some_and(|label| Button::new(label).about(name).width(110.0).show(ui));
            let area = rect.intersect(ui.clip_rect());
            let delete =
                !is_on_a_phone && widgets::confirm(ui, "Delete", (100.0, 34.0), area, &mut self.confirming);
            watch
                .then_some(Action::Watch)
                .or(edit.then_some(Action::Edit))
                .or(delete.then_some(Action::Delete))
        })
    }
}
