//! A scenario or army being edited, with undo, saving and crash recovery.

use bevy_egui::egui;

use super::prelude::*;
use super::recovery::Recovery;
use super::{files, saves};
use crate::record::replace_file;
use crate::scenario::Army;
use crate::scenario::source::Source;
use crate::storage::{self, is_read_only};

const MOST_UNDONE: usize = 200;

pub trait Editable: Clone + PartialEq {
    fn title(&self) -> &str;
    fn folder(folder: &Folder) -> PathBuf;
    fn parse(source: &Source) -> Result<Self, FileError>;
    fn written(&self) -> Result<String, ron::Error>;
}

impl Editable for ScenarioFile {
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

impl Editable for Army {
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
    /// The value at the end of the last frame.
    last: T,
    /// The value as opened or last saved. `None` for recovered work.
    kept: Option<T>,
    pub path: Option<PathBuf>,
    undo: Vec<T>,
    redo: Vec<T>,
    /// The drag or text edit in progress, which is undone as one step.
    gesture: Option<Option<egui::Id>>,
    /// The message from the last save or open, and whether it is an error.
    pub notice: Option<(String, bool)>,
    folder: Folder,
    /// The recovery copy, which exists while there are unsaved changes.
    recovery: Option<Recovery>,
    /// Whether the value has changed since the recovery copy was written.
    recovery_is_stale: bool,
}

impl<T: Editable> Document<T> {
    pub fn new(value: T, folder: Folder) -> Self {
        Self {
            last: value.clone(),
            kept: Some(value.clone()),
            value,
            path: None,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            notice: None,
            folder,
            recovery: None,
            recovery_is_stale: false,
        }
    }

    pub fn open(path: &Path, folder: Folder) -> Result<Self, FileError> {
        Ok(Self { path: Some(path.to_owned()), ..Self::new(T::parse(&Source::read(path)?)?, folder) })
    }

    /// Opens a recovery copy. The copy is kept until the work is saved or discarded.
    pub fn recover(copy: &Path, folder: Folder) -> Result<Self, FileError> {
        let recovery = Recovery::claim(copy)?;
        let (value, path) = recovery.read()?;
        let notice = Some(("Recovered. It is not saved yet.".to_owned(), false));
        Ok(Self { path, kept: None, notice, recovery: Some(recovery), ..Self::new(value, folder) })
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn is_changed(&self) -> bool {
        self.kept.as_ref().is_none_or(|kept| differs(&self.value, kept))
    }

    /// Call at the end of each frame to record undo steps. Returns whether the value changed in this frame.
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
        self.recovery_is_stale |= changed;
        // A drag changes the value every frame, so write the recovery copy when the drag ends.
        if !ui.input(|input| input.pointer.any_down())
            && std::mem::take(&mut self.recovery_is_stale)
            && let Err(error) = self.write_recovery()
        {
            self.notice = Some((format!("No recovery copy can be kept, so save often. {error}"), true));
        }
        changed
    }

    fn write_recovery(&mut self) -> Result<(), FileError> {
        if !self.is_changed() {
            self.delete_recovery();
            return Ok(());
        }
        let text = self.text(&self.folder.recovery())?;
        let recovery = self.recovery.take().map_or_else(|| Recovery::begin::<T>(&self.folder), Ok)?;
        self.recovery.insert(recovery).write(&text, self.path.as_deref())
    }

    fn delete_recovery(&mut self) {
        self.recovery.take().into_iter().for_each(Recovery::delete);
        self.recovery_is_stale = false;
    }

    /// Keeps this document open and shows `error`, after another file has failed to open.
    pub fn stay(&mut self, error: &FileError) {
        (self.notice, self.recovery_is_stale) = (Some((error.to_string(), true)), true);
    }

    /// Shows the Undo, Redo, Save and Export buttons, right-aligned. Returns whether an undo or redo happened.
    pub fn buttons(&mut self, ui: &mut Ui) -> bool {
        if files::export_button().show(ui) {
            files::export(ui.ctx(), self.value.title(), "ron", self.value.written());
        }
        let saved = self.path.is_some() && !self.is_changed();
        if Button::new("Save").command(Key::S).disabled_if(saved, "It is saved as it stands").show(ui) {
            self.save();
        }
        let button = |label, key| Button::new(label).command(key);
        let redo =
            button("Redo", Key::Y).disabled_if(self.redo.is_empty(), "Nothing has been undone").show(ui);
        let undo =
            button("Undo", Key::Z).disabled_if(self.undo.is_empty(), "Nothing has been changed").show(ui);
        let (from, to) =
            if undo { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        let Some(value) = from.pop_if(|_| undo || redo) else { return false };
        to.push(std::mem::replace(&mut self.value, value.clone()));
        (self.last, self.gesture, self.notice) = (value, None, None);
        self.recovery_is_stale = true;
        true
    }

    fn text(&self, path: &Path) -> Result<String, FileError> {
        self.value.written().map_err(|error| FileError::new(path, format!("cannot be written: {error}")))
    }

    fn write(&mut self, path: &Path) -> Result<(), FileError> {
        let (text, ours) = (self.text(path)?, self.kept.as_ref().and_then(|kept| kept.written().ok()));
        // Back up the file first, or its comments and any outside edits would be lost.
        if storage::read(path).is_ok_and(|old| ours.is_none_or(|ours| ours.as_bytes() != old)) {
            saves::back_up(path, |copy| format!("ron.{copy}.bak"))?;
        }
        replace_file(path, text.as_bytes())?;
        self.kept = Some(self.value.clone());
        self.delete_recovery();
        Ok(())
    }

    fn unused_path(&self, suffix: &str) -> PathBuf {
        saves::unused_name(&T::folder(&self.folder), &(saves::stem(self.value.title()) + suffix))
    }

    /// Returns whether the save succeeded. If the file is read-only, saves under a new name.
    pub fn save(&mut self) -> bool {
        let read_only = self.path.clone().filter(|path| is_read_only(path));
        let path = self.path.clone().filter(|_| read_only.is_none()).unwrap_or_else(|| self.unused_path(""));
        let written = self.write(&path);
        self.notice = Some(match (&written, read_only.as_ref().and_then(|old| old.file_name())) {
            (Err(error), _) => (format!("It is not saved. {error}"), true),
            (Ok(()), Some(old)) => {
                (format!("{} is read-only, so this is saved as {}", old.display(), path.display()), false)
            }
            (Ok(()), None) => (format!("Saved as {}", path.display()), false),
        });
        if written.is_ok() {
            self.path = Some(path);
        }
        written.is_ok()
    }

    /// Saves any changes to a new file without asking. Returns the path of the file that holds the current value.
    pub fn save_unsaved_copy(&mut self) -> Result<Option<PathBuf>, FileError> {
        if !self.is_changed() {
            return Ok(self.path.clone());
        }
        let path = self.unused_path("-unsaved");
        self.write(&path)?;
        Ok(Some(path))
    }

    /// Prompts to save any changes. Returns whether to leave, or `None` while the prompt is open.
    pub fn may_be_left(&mut self, ui: &Ui) -> Option<bool> {
        if !self.is_changed() {
            return Some(true);
        }
        let dialog = widgets::dialog(ui, "unsaved", 520.0, |ui| {
            ui.title(format!("Save \"{}\"?", self.value.title()), 22.0);
            ui.label("It has changes that are not saved.");
            self.show_notice(ui);
            ui.add_space(10.0);
            let row = ui.horizontal(|ui| {
                let save = Button::new("Save it").primary().size(150.0, 36.0).show(ui) && self.save();
                let discard = Button::new("Discard the changes").key(Key::D).size(200.0, 36.0).show(ui);
                if discard {
                    self.delete_recovery();
                }
                let stay = Button::new("Stay").key(Key::Escape).size(120.0, 36.0).show(ui);
                (save || discard || stay).then_some(!stay)
            });
            row.inner
        });
        dialog.inner
    }

    pub fn show_notice(&self, ui: &mut Ui) {
        if let Some((words, bad)) = &self.notice {
            ui.label(RichText::new(words).size(13.5).color(if *bad { theme::WARNING } else { theme::GOLD }));
        }
    }

    /// Shows the screen's name and the document's title.
    pub fn heading(&self, ui: &mut Ui, screen: &str) {
        ui.title(screen, 22.0);
        let state = if self.is_changed() { " (not saved)" } else { "" };
        ui.truncated(theme::note(format!("{}{state}", self.value.title())).size(15.0));
    }
}

/// A value containing NaN differs from itself, so its text is compared instead. With a map, that is slow.
fn differs<T: Editable>(a: &T, b: &T) -> bool {
    let has_nan = a.ne(a);
    a != b && (!has_nan || a.written().ok() != b.written().ok())
}
