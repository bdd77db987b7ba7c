//! The Open dialog for scenarios and armies, and the steps for leaving the current document.

use std::ops::ControlFlow;

use crate::ui::document::Editable;
use crate::ui::files::FileChooser;
use crate::ui::prelude::*;
use crate::ui::saves;

#[derive(Clone)]
pub enum Entry {
    File(PathBuf),
    Stock(&'static str),
}

pub struct OpenDialog {
    title: &'static str,
    folder: PathBuf,
    entries: Vec<(String, Entry)>,
    chooser: FileChooser,
}

impl OpenDialog {
    /// Returns `None` while the dialog is open, and then the chosen entry, if any.
    fn show(&mut self, ui: &Ui) -> Option<Option<Entry>> {
        let mut chosen = None;
        let close = widgets::titled_dialog(ui, "open", self.title, 700.0, |ui| {
            ui.note(format!("Yours are kept in {}", self.folder.display()));
            chosen = self.chooser.show(ui).map(Entry::File);
            ScrollArea::vertical().max_height(460.0).min_scrolled_height(460.0).show(ui, |ui| {
                for (heading, own) in [("Your own", true), ("A copy of a stock battle", false)] {
                    let is_listed = |entry: &&(String, Entry)| matches!(entry.1, Entry::File(_)) == own;
                    let entries: Vec<_> = self.entries.iter().filter(is_listed).collect();
                    if own || !entries.is_empty() {
                        forms::section(ui, heading);
                    }
                    if own && entries.is_empty() {
                        ui.label("You have not saved any yet.");
                    }
                    ui.horizontal_wrapped(|ui| {
                        for (title, entry) in entries {
                            if Button::new(title).size(if own { 684.0 } else { 222.0 }, 32.0).show(ui) {
                                chosen = Some(entry.clone());
                            }
                        }
                    });
                }
            });
        });
        (close || chosen.is_some()).then_some(chosen)
    }
}

/// Where to go after leaving a document. `N` is the input for creating a new one.
pub enum Next<N> {
    Title,
    New(N),
    Open(Entry),
}

pub enum Leaving<N> {
    Choosing(OpenDialog),
    /// Leaving for this destination, after a prompt about any unsaved changes.
    For(Next<N>),
}

impl<N> Leaving<N> {
    /// Opens the dialog on the player's files of type `T`, and on `stock`.
    pub fn to_open<T: Editable>(
        title: &'static str,
        folder: &Folder,
        stock: impl IntoIterator<Item = (String, Entry)>,
    ) -> Self {
        let own = saves::read_all(T::folder(folder), T::parse).into_iter().map(|(path, read)| {
            let file = path.file_name().unwrap_or_default().display();
            let label =
                read.map_or(format!("{file}, which cannot be read"), |it| format!("{} ({file})", it.title()));
            (label, Entry::File(path))
        });
        let (folder, entries) = (T::folder(folder), own.chain(stock).collect());
        Self::Choosing(OpenDialog { title, chooser: FileChooser::new(folder.clone()), folder, entries })
    }

    /// Returns `Continue` while a dialog is open, then `Break` with the destination, or `None` if the player stays.
    pub fn show(
        self,
        ui: &Ui,
        may_leave: impl FnOnce() -> Option<bool>,
    ) -> ControlFlow<Option<Next<N>>, Self> {
        match self {
            Self::Choosing(mut open_dialog) => match open_dialog.show(ui) {
                None => ControlFlow::Continue(Self::Choosing(open_dialog)),
                Some(Some(entry)) => ControlFlow::Continue(Self::For(Next::Open(entry))),
                Some(None) => ControlFlow::Break(None),
            },
            Self::For(next) => match may_leave() {
                None => ControlFlow::Continue(Self::For(next)),
                Some(leaves) => ControlFlow::Break(leaves.then_some(next)),
            },
        }
    }
}
