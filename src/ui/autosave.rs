//! Each battle's own autosave, written at every phase and every pause for a player, while play goes on.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::saves::Folder;
use crate::ai::PlayerKind;
use crate::battle::Phase;
use crate::record::{Contents, Game};
use crate::scenario::source::FileError;

/// The turn, the phase, and while a person is being waited for, the decisions made and the events so far.
type Stage = (u32, Phase, Option<(u64, usize)>);

pub struct Autosave {
    folder: Folder,
    path: Option<PathBuf>,
    /// A battle that has only been looked at is not worth keeping.
    pub begun: bool,
    kept: Option<Stage>,
    writing: Option<JoinHandle<Result<(), FileError>>>,
}

impl Autosave {
    /// `path` is the autosave that the battle was opened from, if it was.
    pub fn new(folder: Folder, path: Option<PathBuf>) -> Self {
        Self { folder, path, begun: false, kept: None, writing: None }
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
        let path = self.path.get_or_insert_with(|| self.folder.new_autosave(game)).clone();
        let contents = Contents::of(game, players.map(PlayerKind::name));

        self.writing = Some(std::thread::spawn(move || contents.write(&path)));
    }

    fn finish(&mut self) -> Result<(), FileError> {
        let lost = |_| Err(FileError::new(&self.folder.0, "the autosave was cut short".to_owned()));
        self.writing.take().map_or(Ok(()), |writing| writing.join().unwrap_or_else(lost))
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
