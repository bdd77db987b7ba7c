//! Opening and exporting files anywhere on the computer.

use bevy_egui::egui::{Context, TextEdit};

use super::platform::{IS_BROWSER, file_dialog};
use super::prelude::*;
use super::{notice, saves};

const NOTHING_CHOSEN: &str =
    "No file was chosen. If no dialog appeared, type the path or drop the file on this window.";

/// A row that asks for a file: by the system's dialog, by a typed path, or by dropping it on the window.
pub struct FileChooser {
    /// Where the dialog starts, and where a relative path starts from.
    folder: PathBuf,
    typed: String,
    dialog: Option<Task<Option<PathBuf>>>,
}

impl FileChooser {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, typed: String::new(), dialog: None }
    }

    /// Returns the file once it is chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let row = ui.horizontal(|ui| {
            let browse = Button::new("Browse…").command(Key::O).size(150.0, 30.0);
            if browse.disabled_if(self.dialog.is_some(), "The file dialog is open").show(ui) {
                self.dialog = file_dialog::open(ui.ctx(), &self.folder);
            }
            if IS_BROWSER {
                ui.note("Or drop a file on the page.");
                return false;
            }
            let label = ui.label("Path");
            let field =
                TextEdit::singleline(&mut self.typed).id_salt("path").char_limit(1000).margin(vec2(6.0, 5.0));
            let field = field.hint_text(theme::note("Type one, or drop a file on the window"));
            let field = field.background_color(theme::CARD).desired_width(ui.available_width() - 220.0);
            let entered =
                ui.add(field).labelled_by(label.id).lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
            let is_empty = self.typed.trim().is_empty();
            let open = Button::new("Open the path").command(Key::Enter).size(212.0, 30.0);
            (open.disabled_if(is_empty, "Type a path first").show(ui) || entered) && !is_empty
        });
        let typed = row.inner.then(|| resolve(&self.typed, &self.folder));
        typed.or_else(|| take_dropped(ui)).or_else(|| self.browsed(ui))
    }

    fn browsed(&mut self, ui: &Ui) -> Option<PathBuf> {
        let path = check_ready(self.dialog.as_mut()?)?;
        self.dialog = None;
        if path.is_none() {
            notice::post(ui.ctx(), NOTHING_CHOSEN);
        }
        path
    }
}

/// Understands `~`, and the quotes that file managers put round a copied path.
fn resolve(typed: &str, folder: &Path) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

/// The file that was dropped on the window in this frame. Only the first caller gets it.
pub fn take_dropped(ui: &Ui) -> Option<PathBuf> {
    let dropped = ui.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
    dropped.first().map(|file| file.path().to_owned()).or_else(file_dialog::take_opened)
}

pub fn export_button() -> Button {
    Button::new("Export…").key(Key::F12).tip(if IS_BROWSER {
        "Downloads a copy"
    } else {
        "Saves a copy in a folder of your choice"
    })
}

/// Gives the player a file of the work named `title`, and says how that went.
pub fn export(
    context: &Context,
    title: &str,
    extension: &str,
    file: Result<impl Into<Vec<u8>>, impl std::fmt::Display>,
) {
    let context = context.clone();
    let tell = move |outcome| notice::post(&context, outcome);
    match file {
        Ok(file) => file_dialog::save(format!("{}.{extension}", saves::stem(title)), file.into(), tell),
        Err(error) => tell(format!("It is not exported: {error}")),
    }
}
