//! A scenario or an army that is being worked on: its undo, its file, and not losing it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Key, RichText, Ui};

use super::saves::{self, Folder};
use super::theme;
use super::widgets::{self, Button};
use crate::record::replace_file;
use crate::scenario::source::{FileError, Source};
use crate::scenario::{Army, ScenarioFile};

const MOST_UNDONE: usize = 200;

pub trait Written: Clone + PartialEq {
    fn title(&self) -> &str;
    fn folder(folder: &Folder) -> PathBuf;
    fn parse(source: &Source) -> Result<Self, FileError>;
    fn written(&self) -> Result<String, ron::Error>;
}

impl Written for ScenarioFile {
    fn title(&self) -> &str {
        &self.name
    }

    fn folder(folder: &Folder) -> PathBuf {
        folder.scenarios()
    }

    fn parse(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn written(&self) -> Result<String, ron::Error> {
        self.text()
    }
}

impl Written for Army {
    fn title(&self) -> &str {
        &self.troops.name
    }

    fn folder(folder: &Folder) -> PathBuf {
        folder.armies()
    }

    fn parse(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn written(&self) -> Result<String, ron::Error> {
        self.text()
    }
}

pub struct Document<T> {
    pub value: T,
    /// As of the last frame.
    last: T,
    /// As it was opened or last saved.
    kept: T,
    pub path: Option<PathBuf>,
    undo: Vec<T>,
    redo: Vec<T>,
    /// The drag or the typing that is going on, all of which is undone as one.
    gesture: Option<Option<egui::Id>>,
    /// How the last save or opening went, and whether that was badly.
    pub notice: Option<(String, bool)>,
    folder: Folder,
}

impl<T: Written> Document<T> {
    pub fn new(value: T, folder: Folder) -> Self {
        Self {
            last: value.clone(),
            kept: value.clone(),
            value,
            path: None,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            notice: None,
            folder,
        }
    }

    pub fn open(path: &Path, folder: Folder) -> Result<Self, FileError> {
        Ok(Self { path: Some(path.to_owned()), ..Self::new(T::parse(&Source::read(path)?)?, folder) })
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn is_changed(&self) -> bool {
        differs(&self.value, &self.kept)
    }

    /// At the end of each frame. Gives whether it differs from the last.
    pub fn settle(&mut self, ui: &Ui) -> bool {
        let typing = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        let (pressed, held) = ui.input(|input| {
            (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released())
        });
        self.gesture.take_if(|field| pressed || *field != typing || (typing.is_none() && !held));
        let changed = differs(&self.value, &self.last);
        if changed {
            let before = std::mem::replace(&mut self.last, self.value.clone());
            self.undo.extend(self.gesture.replace(typing).is_none().then_some(before));
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDONE));
            (self.redo, self.notice) = (Vec::new(), None);
        }
        changed
    }

    /// Undo, Redo and Save, from the right. Gives whether it has gone back or forward.
    pub fn buttons(&mut self, ui: &mut Ui) -> bool {
        let saved = (self.path.is_some() && !self.is_changed()).then_some("It is saved as it stands");
        if Button::new("Save").command(Key::S).barred(saved).show(ui) {
            self.save();
        }
        let redo = Button::new("Redo")
            .command(Key::Y)
            .barred(self.redo.is_empty().then_some("Nothing has been undone"))
            .show(ui);
        let undo = Button::new("Undo")
            .command(Key::Z)
            .barred(self.undo.is_empty().then_some("Nothing has been changed"))
            .show(ui);
        let (from, to) =
            if undo { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        let Some(value) = from.pop_if(|_| undo || redo) else { return false };
        to.push(std::mem::replace(&mut self.value, value.clone()));
        (self.last, self.gesture, self.notice) = (value, None, None);
        true
    }

    fn write(&self, path: &Path) -> Result<(), FileError> {
        let text = self
            .value
            .written()
            .map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        // Comments, and anything changed by hand since it was opened, would otherwise be lost.
        if let Some(by_hand) = std::fs::read(path)
            .ok()
            .filter(|old| self.kept.written().is_ok_and(|ours| ours.as_bytes() != old))
        {
            let mut copies = (1..).map(|copy| path.with_extension(format!("ron.{copy}.bak")));
            replace_file(&copies.find(|copy| !copy.exists()).unwrap_or_default(), &by_hand)?;
        }
        replace_file(path, text.as_bytes())
    }

    /// Gives whether it could be.
    pub fn save(&mut self) -> bool {
        let path = self.path.clone().unwrap_or_else(|| {
            saves::unused_name(&T::folder(&self.folder), &saves::stem(self.value.title()))
        });
        let failure = self.write(&path).err();
        self.notice =
            Some(failure.as_ref().map_or((format!("Saved as {}", path.display()), false), |error| {
                (format!("It is not saved. {error}"), true)
            }));
        if failure.is_none() {
            (self.path, self.kept) = (Some(path), self.value.clone());
        }
        failure.is_none()
    }

    /// For when nobody can be asked: any changes go into a file of their own. Gives the file that now has it all.
    pub fn set_aside(&mut self) -> Result<Option<PathBuf>, FileError> {
        if !self.is_changed() {
            return Ok(self.path.clone());
        }
        let path =
            saves::unused_name(&T::folder(&self.folder), &(saves::stem(self.value.title()) + "-unsaved"));
        self.write(&path)?;
        self.kept = self.value.clone();
        Ok(Some(path))
    }

    /// Asks about any changes. Gives whether to leave it, once that is decided.
    pub fn may_be_left(&mut self, ui: &Ui) -> Option<bool> {
        if !self.is_changed() {
            return Some(true);
        }
        let sheet = widgets::sheet(ui, "unsaved", 520.0, |ui| {
            ui.label(theme::heading(format!("Save \"{}\"?", self.value.title()), 22.0));
            ui.label("It has changes that are not saved.");
            self.show_notice(ui);
            ui.add_space(10.0);
            let row = ui.horizontal(|ui| {
                let save =
                    Button::new("Save it").key(Key::Enter).fill(theme::GOLD).size(150.0, 36.0).show(ui)
                        && self.save();
                let discard = Button::new("Discard the changes").key(Key::D).size(200.0, 36.0).show(ui);
                let stay = Button::new("Stay").key(Key::Escape).size(120.0, 36.0).show(ui);
                (save || discard || stay).then_some(!stay)
            });
            row.inner
        });
        sheet.inner
    }

    pub fn show_notice(&self, ui: &mut Ui) {
        if let Some((words, bad)) = &self.notice {
            ui.label(RichText::new(words).size(13.5).color(if *bad { theme::WARNING } else { theme::GOLD }));
        }
    }

    /// Its name, for the head of the screen.
    pub fn heading(&self, ui: &mut Ui, screen: &str) {
        ui.label(theme::heading(screen, 22.0));
        let state = if self.is_changed() { " (not saved)" } else { "" };
        ui.add(egui::Label::new(theme::note(format!("{}{state}", self.value.title())).size(15.0)).truncate());
    }
}

/// By `!=` alone, one with a NaN written in it would differ from itself.
fn differs<T: Written>(a: &T, b: &T) -> bool {
    a != b && a.written().ok() != b.written().ok()
}

/// Each file of a kind, with its title if that can be read.
pub fn titles<T: Written>(folder: &Folder) -> impl Iterator<Item = (PathBuf, Option<String>)> + use<T> {
    saves::read_all(T::folder(folder), T::parse)
        .into_iter()
        .map(|(path, read)| (path, read.ok().map(|it| it.title().to_owned())))
}
