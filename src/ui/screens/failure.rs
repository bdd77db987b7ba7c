//! What is shown if the program fails: what went wrong, and where the player's work is.

use crate::ui::prelude::*;

#[derive(Resource)]
pub struct Failure {
    pub cause: String,
    /// The file where the open battle, army or table was saved.
    pub kept: Option<PathBuf>,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Failure>(Screen::Failed);
    app.add_screen(Screen::Failed, |screen: &mut Failure, page, _| page.go = screen.show(&page.ui));
}

impl Failure {
    pub fn show(&self, ui: &Ui) -> Option<Go> {
        let dialog = widgets::dialog(ui, "failure", 720.0, |ui| {
            ui.title("Something has gone wrong", 26.0);
            ui.label("It is a fault in Sand Table, and not anything that you did.");
            if let Some(path) = &self.kept {
                let words = format!("What you had until just before it is kept in {}", path.display());
                ui.colored_label(theme::GOLD, words);
                ui.label("It can be opened again, and is the thing to send with a report of the fault.");
            }
            let cause: String = self.cause.chars().take(400).collect();
            ui.label(RichText::new(cause).monospace().color(theme::FAINT));
            ui.add_space(8.0);
            Button::new("Go on").primary().size(160.0, 36.0).show(ui)
        });
        dialog.inner.then_some(Go::Title)
    }
}
