//! The player's folder of saves.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Go;
use crate::ai::PlayerKind;
use crate::lesson::Lesson;
use crate::record::{self, Game, Opened, Save};
use crate::scenario::source::{FileError, Source};

#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// The system's place for a program's data, or else the working folder.
    pub fn usual() -> Self {
        let data =
            directories::ProjectDirs::from("", "", "sandtable").map(|folders| folders.data_dir().to_owned());
        Self(data.unwrap_or_default().join("saves"))
    }

    /// Under a new name, so that no save ever replaces another.
    pub fn save(&self, game: &Game, players: [PlayerKind; 2]) -> Result<PathBuf, FileError> {
        let title = game.view().scenario.file.name.to_lowercase().replace('\'', "");
        let words: Vec<_> =
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let title: String = words.join("-").chars().take(40).collect();
        let stem =
            format!("{}-turn-{}", if title.is_empty() { "battle" } else { &title }, game.view().turn());
        let names = [format!("{stem}.ron")].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}.ron")));
        let path = names.map(|name| self.0.join(name)).find(|path| !path.exists()).unwrap_or_default();
        Save::write(game, players.map(PlayerKind::name), &path).map(|()| path)
    }

    /// The newest first.
    pub fn list(&self) -> Vec<(PathBuf, SystemTime)> {
        let files = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let saves = files.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let mut saves: Vec<_> =
            saves.filter_map(|path| Some((path.clone(), path.metadata().ok()?.modified().ok()?))).collect();
        saves.sort_by_key(|save| std::cmp::Reverse(save.1));
        saves
    }
}

/// A scenario that has been put in the folder opens as a new battle, and a lesson in the viewer.
pub fn load(path: &Path) -> Result<Go, FileError> {
    let source = Source::read(path)?;
    if Lesson::is_in(&source) {
        return Ok(Go::Lesson(Box::new(Lesson::load(&source, &[])?)));
    }
    Ok(match record::open(&source)? {
        Opened::Save(save) => Go::Battle(Box::new(save.game), PlayerKind::pair(&save.players)),
        Opened::Scenario(scenario) => {
            Go::Battle(Box::new(Game::new(scenario.into(), rand::random())), PlayerKind::SOLO)
        }
    })
}
