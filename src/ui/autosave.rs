//! Each battle's own autosave, written at every phase and every pause for a player, while play goes on.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::saves::{self, Folder};
use crate::ai::PlayerKind;
use crate::battle::Phase;
use crate::record::{Contents, Game, Stamp, is_read_only, replace_file};
use crate::scenario::source::FileError;

/// The turn, the phase, and while a person is being waited for, the decisions made and the events so far.
type Stage = (u32, Phase, Option<(u64, usize)>);

pub struct Autosave {
    folder: Folder,
    /// Its file, and what this window last read there or wrote.
    kept_at: Option<(PathBuf, Stamp)>,
    /// See [`Folder::furthest`].
    furthest: PathBuf,
    /// A battle that has only been looked at is not worth keeping.
    pub begun: bool,
    kept: Option<Stage>,
    writing: Option<JoinHandle<Result<(PathBuf, Stamp), FileError>>>,
}

impl Autosave {
    /// `kept_at` is the autosave that the battle was opened from, if it was.
    pub fn new(folder: Folder, game: &mut Game, kept_at: Option<(PathBuf, Stamp)>) -> Self {
        Self { furthest: folder.furthest(game), folder, kept_at, begun: false, kept: None, writing: None }
    }

    /// Once any writing is done.
    pub fn path(&mut self) -> Option<&Path> {
        let _ = self.finish();
        self.kept_at.as_ref().map(|kept| kept.0.as_path())
    }

    /// Another line of the battle has taken the place of the one that is kept.
    pub fn outdate(&mut self) {
        (self.begun, self.kept) = (true, None);
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Once a frame. `waiting` counts the decisions made, if a person is being waited for. Gives any failure of an
    /// earlier write.
    pub fn keep(
        &mut self,
        game: &Game,
        players: [PlayerKind; 2],
        waiting: Option<u64>,
    ) -> Result<(), FileError> {
        let progress = &game.table().progress;
        let stage =
            (progress.turn, progress.phase, waiting.map(|decisions| (decisions, game.events().len())));
        let earlier =
            if self.writing.as_ref().is_some_and(JoinHandle::is_finished) { self.finish() } else { Ok(()) };
        let new_phase = self.kept.is_none_or(|kept| (kept.0, kept.1) != (stage.0, stage.1));
        if self.begun
            && self.writing.is_none()
            && (new_phase || (waiting.is_some() && self.kept != Some(stage)))
        {
            self.kept = Some(stage);
            self.begin(game, players);
        }
        earlier
    }

    /// As the battle stands this moment, for when it is being left.
    pub fn flush(&mut self, game: &Game, players: [PlayerKind; 2]) -> Result<(), FileError> {
        // What an earlier write failed to keep is in this one.
        let _ = self.finish();
        if self.begun {
            self.begin(game, players);
        }
        self.finish()
    }

    fn begin(&mut self, game: &Game, players: [PlayerKind; 2]) {
        // If another window has written to the file since, it is now that window's, and this one takes a new name.
        // So it does if the file has been made read-only.
        let own = self
            .kept_at
            .clone()
            .filter(|(path, stamp)| Stamp::of_file(path) == Some(*stamp) && !is_read_only(path))
            .map(|own| own.0);
        let (fresh, contents) =
            (self.folder.new_autosave(game), Contents::of(game, players.map(PlayerKind::name)));
        let (furthest, seen) = (self.furthest.clone(), game.seen());
        self.writing = Some(std::thread::spawn(move || {
            if let Some((path, Ok(last))) = own.as_ref().map(|path| (path, std::fs::read(path))) {
                // It is only a second line of defense, so must not stand in the way of the first.
                let _ = replace_file(&saves::previous(path), &last);
            }
            let path = own.unwrap_or(fresh);
            let written = contents.write(&path).map(|stamp| (path, stamp));
            // Without it a reload goes unmarked, but the battle is safe.
            let _ = saves::note_furthest(&furthest, seen);
            written
        }));
    }

    fn finish(&mut self) -> Result<(), FileError> {
        let lost = |_| Err(FileError::new(&self.folder.0, "the autosave was cut short".to_owned()));
        if let Some(writing) = self.writing.take() {
            self.kept_at = Some(writing.join().unwrap_or_else(lost)?);
        }
        Ok(())
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
