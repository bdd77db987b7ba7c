//! The Open dialog for scenarios and armies, and the steps for leaving the current document.

use std::ops::ControlFlow;
use std::path::PathBuf;

use bevy_egui::egui::{ScrollArea, Ui};

use crate::ui::widgets::{self, Button};
use crate::ui::{forms, theme};

#[derive(Clone)]
pub enum Entry {
    File(PathBuf),
    Stock(&'static str),
}

pub struct Opener {
    title: &'static str,
    folder: PathBuf,
    entries: Vec<(String, Entry)>,
}

impl Opener {
    /// `own` are the files in `folder`, each with its title if that can be read.
    pub fn new(
        title: &'static str,
        folder: PathBuf,
        own: impl Iterator<Item = (PathBuf, Option<String>)>,
        stock: Vec<(String, Entry)>,
    ) -> Self {
        let own = own.map(|(path, title)| {
            let file = path.file_name().unwrap_or_default().display().to_string();
            (
                title.map_or(format!("{file}, which cannot be read"), |title| format!("{title} ({file})")),
                Entry::File(path),
            )
        });
        Self { title, folder, entries: own.chain(stock).collect() }
    }

    /// Returns `None` while the dialog is open, and then the chosen entry, if any.
    fn show(&self, ui: &Ui) -> Option<Option<Entry>> {
        let sheet = widgets::dialog(ui, "open", 700.0, |ui| {
            let (close, mut chosen) = (widgets::sheet_title(ui, self.title), None);
            ui.label(theme::note(format!("Yours are kept in {}", self.folder.display())));
            ScrollArea::vertical().max_height(480.0).min_scrolled_height(480.0).show(ui, |ui| {
                for (heading, own) in [("Your own", true), ("A copy of a stock battle", false)] {
                    let entries: Vec<_> = self
                        .entries
                        .iter()
                        .filter(|entry| matches!(entry.1, Entry::File(_)) == own)
                        .collect();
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
            (close || chosen.is_some()).then_some(chosen)
        });
        let dismissed = sheet.should_close();
        sheet.inner.or(dismissed.then_some(None))
    }
}

/// Where to go after leaving a document. `N` is the input for creating a new one.
pub enum Next<N> {
    Title,
    New(N),
    Open(Entry),
}

pub enum Leaving<N> {
    Choosing(Opener),
    /// Leaving for this destination, after a prompt about any unsaved changes.
    For(Next<N>),
}

impl<N> Leaving<N> {
    /// Returns `Continue` while a dialog is open, then `Break` with the destination, or `None` if the player stays.
    pub fn show(
        self,
        ui: &Ui,
        may_leave: impl FnOnce() -> Option<bool>,
    ) -> ControlFlow<Option<Next<N>>, Self> {
        match self {
            Self::Choosing(opener) => match opener.show(ui) {
                None => ControlFlow::Continue(Self::Choosing(opener)),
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
