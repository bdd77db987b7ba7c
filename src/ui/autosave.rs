//! Each battle's own autosave, written at every phase while play goes on.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::saves::Folder;
use crate::ai::PlayerKind;
use crate::battle::Phase;
use crate::record::{Contents, Game};
use crate::scenario::source::FileError;

/// The turn, the phase, whether the battle is over, and how often it has been taken back.
type Stage = (u32, Phase, bool, usize);

pub struct Autosave {
    folder: Folder,
    path: Option<PathBuf>,
    /// A battle that has only been looked at is not worth keeping.
    pub begun: bool,
    kept: Option<Stage>,
    writing: Option<JoinHandle<Result<(), FileError>>>,
}

fn stage(game: &Game) -> Stage {
    let progress = &game.table().progress;
    (progress.turn, progress.phase, progress.outcome.is_some(), game.rewinds().len())
}

impl Autosave {
    /// `path` is the autosave that the battle was opened from, if it was.
    pub fn new(folder: Folder, path: Option<PathBuf>, game: &Game) -> Self {
        Self { folder, path, begun: false, kept: Some(stage(game)), writing: None }
    }

    /// Another line of the battle has taken the place of the one that is kept.
    pub fn outdate(&mut self) {
        (self.begun, self.kept) = (true, None);
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Once a frame. Gives any failure of an earlier write.
    pub fn keep(&mut self, game: &Game, players: [PlayerKind; 2]) -> Result<(), FileError> {
        let earlier =
            if self.writing.as_ref().is_some_and(JoinHandle::is_finished) { self.finish() } else { Ok(()) };
        if self.begun && self.writing.is_none() && self.kept != Some(stage(game)) {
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
        self.kept = Some(stage(game));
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
