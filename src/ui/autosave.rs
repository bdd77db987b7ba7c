//! Each battle's autosave, written in the background at every phase and whenever the game waits for a player.

use super::background::JoinHandle;
use super::prelude::*;
use super::saves;
use crate::battle::Phase;
use crate::campaign::Campaign;
use crate::record::{Contents, Stamp, replace_file};
use crate::storage::{self, is_read_only};

/// The turn, the phase and, while waiting for a human player, the counts of decisions and events.
type Checkpoint = (u32, Phase, Option<(u64, usize)>);

/// A file's path, and its checksum when this window last read or wrote it.
pub type KeptAt = (PathBuf, Stamp);

/// The file to write to again, unless another window has written to it since, or it has been made read-only.
pub fn own_file(kept_at: Option<KeptAt>) -> Option<PathBuf> {
    kept_at
        .filter(|(path, stamp)| Stamp::of_file(path) == Some(*stamp) && !is_read_only(path))
        .map(|own| own.0)
}

pub struct Autosave {
    folder: Folder,
    kept_at: Option<KeptAt>,
    /// The campaign that the battle belongs to, whose save then holds it.
    pub campaign: Option<Arc<Campaign>>,
    /// See [`Folder::furthest`].
    furthest: PathBuf,
    /// Whether play has begun. A battle that was only opened is not autosaved.
    pub begun: bool,
    kept: Option<Checkpoint>,
    writing: Option<JoinHandle<Result<(PathBuf, Stamp), FileError>>>,
}

impl Autosave {
    /// `kept_at` is the autosave that the battle was opened from, if it was.
    pub fn new(folder: Folder, game: &mut Game, kept_at: Option<(PathBuf, Stamp)>) -> Self {
        Self {
            furthest: folder.furthest(game),
            folder,
            kept_at,
            campaign: None,
            begun: false,
            kept: None,
            writing: None,
        }
    }

    /// The autosave's path. Waits for any write in progress.
    pub fn path(&mut self) -> Option<&Path> {
        let _ = self.finish();
        self.kept_at.as_ref().map(|kept| kept.0.as_path())
    }

    /// Waits for any write in progress, and makes no more.
    pub fn stop(&mut self) -> Option<KeptAt> {
        let _ = self.finish();
        self.begun = false;
        self.kept_at.clone()
    }

    /// Forces a new autosave, after play has branched from an earlier point.
    pub fn outdate(&mut self) {
        (self.begun, self.kept) = (true, None);
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Call once per frame. `waiting` is the decision count while the game waits for a human player. Returns any error
    /// from an earlier write.
    pub fn keep(
        &mut self,
        game: &Game,
        players: [PlayerKind; 2],
        waiting: Option<u64>,
    ) -> Result<(), FileError> {
        let progress = &game.table().progress;
        let checkpoint =
            (progress.turn, progress.phase, waiting.map(|decisions| (decisions, game.events().len())));
        let earlier =
            if self.writing.as_ref().is_some_and(JoinHandle::is_finished) { self.finish() } else { Ok(()) };
        let new_phase = self.kept.is_none_or(|kept| (kept.0, kept.1) != (checkpoint.0, checkpoint.1));
        let due = new_phase || (waiting.is_some() && self.kept != Some(checkpoint));
        if self.begun && self.writing.is_none() && due {
            self.kept = Some(checkpoint);
            self.begin(game, players);
        }
        earlier
    }

    /// Saves now and waits for the write. Call it when leaving the battle.
    pub fn flush(&mut self, game: &Game, players: [PlayerKind; 2]) -> Result<(), FileError> {
        // An earlier write's error can be ignored, since this write replaces it.
        let _ = self.finish();
        if self.begun {
            self.begin(game, players);
        }
        self.finish()
    }

    fn begin(&mut self, game: &Game, players: [PlayerKind; 2]) {
        let (own, campaign) = (own_file(self.kept_at.clone()), self.campaign.clone());
        let fresh = campaign
            .as_ref()
            .map_or_else(|| self.folder.new_autosave(game), |it| self.folder.new_campaign_save(it));
        let contents = Contents::of(game, players.map(PlayerKind::name));
        let (furthest, seen) = (self.furthest.clone(), game.seen());
        self.writing = Some(background::spawn_thread(move || {
            if let Some((path, Ok(last))) = own.as_ref().map(|path| (path, storage::read(path))) {
                // Ignore errors: a failed backup must not prevent the autosave.
                let _ = replace_file(&saves::previous(path), &last);
            }
            let path = own.unwrap_or(fresh);
            let written = match campaign {
                Some(campaign) => campaign.write(Some(&contents), &path),
                None => contents.write(&path),
            };
            let written = written.map(|stamp| (path, stamp));
            // Ignore errors: at worst, the log will not record that an earlier save was reloaded.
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
