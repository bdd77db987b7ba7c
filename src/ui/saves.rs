//! The player's folder: saves, autosaves, scenarios, armies and settings.

use super::platform::{self, clock::SystemTime};
use super::prelude::*;
use crate::campaign::{self, Campaign, CampaignFile};
use crate::lesson::Lesson;
use crate::record::{self, LatestPlay, Opened, Save, Seen, replace_file};
use crate::scenario::Army;
use crate::scenario::source::Source;
use crate::storage;

#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

/// Converts a title to a safe file name.
pub fn stem(title: &str) -> String {
    let title = title.to_lowercase().replace('\'', "");
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(40).collect();
    // Windows reserves these names for devices.
    let is_taken = ["", "con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(char::is_numeric))
        && stem.parse::<u64>().is_err();
    if is_taken { ["battle", &stem].join("-").trim_end_matches('-').to_owned() } else { stem }
}

fn battle_stem(game: &Game) -> String {
    stem(&game.table().scenario.file.name)
}

pub fn unused_name(folder: &Path, stem: &str) -> PathBuf {
    let names = [format!("{stem}.ron")].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}.ron")));
    names.map(|name| folder.join(name)).find(|path| !storage::exists(path)).unwrap_or_default()
}

/// Copies a file, with its permissions, using the first of `extension(1)`, `extension(2)`, ... that is not taken.
pub fn back_up(path: &Path, extension: fn(u32) -> String) -> Result<(), FileError> {
    let copy = (1..).map(|copy| path.with_extension(extension(copy))).find(|copy| !storage::exists(copy));
    let copied = storage::copy(path, &copy.unwrap_or_default());
    copied.map_err(|error| FileError::new(path, format!("cannot be copied: {error}")))
}

/// Reads how far a battle has been played. A missing file means not at all.
pub fn read_furthest(path: &Path) -> LatestPlay {
    Source::read(path).and_then(|source| source.parse()).unwrap_or_default()
}

pub fn note_furthest(path: &Path, seen: Seen) -> Result<(), FileError> {
    let before = read_furthest(path);
    if before.after(seen) == before {
        return Ok(());
    }
    let text = ron::to_string(&before.after(seen)).map_err(|error| FileError::new(path, error))?;
    replace_file(path, text.as_bytes())
}

/// The `.ron` files in `folders`, newest first.
pub fn files_in(folders: &[PathBuf]) -> Vec<(PathBuf, SystemTime)> {
    let files = folders.iter().flat_map(|folder| storage::list(folder));
    let saves =
        files.filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")));
    let mut saves: Vec<_> =
        saves.filter_map(|path| Some((path.clone(), storage::modified(&path)?))).collect();
    saves.sort_by_key(|save| std::cmp::Reverse(save.1));
    saves
}

pub fn read_all<T>(
    folder: PathBuf,
    load: fn(&Source) -> Result<T, FileError>,
) -> Vec<(PathBuf, Result<T, FileError>)> {
    let paths = files_in(&[folder]).into_iter().map(|file| file.0);
    paths.map(|path| (path.clone(), Source::read(&path).and_then(|source| load(&source)))).collect()
}

impl Folder {
    pub fn usual() -> Self {
        Self(platform::data_folder())
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn scenarios(&self) -> PathBuf {
        self.0.join("scenarios")
    }

    pub fn armies(&self) -> PathBuf {
        self.0.join("armies")
    }

    pub fn lessons(&self) -> PathBuf {
        self.0.join("lessons")
    }

    pub fn campaigns(&self) -> PathBuf {
        self.0.join("campaigns")
    }

    pub fn campaign_saves(&self) -> PathBuf {
        self.0.join("campaign-saves")
    }

    pub fn new_campaign_save(&self, campaign: &Campaign) -> PathBuf {
        unused_name(
            &self.campaign_saves(),
            &format!("{}-{:08x}", stem(&campaign.file.name), rand::random::<u32>()),
        )
    }

    pub fn recovery(&self) -> PathBuf {
        self.0.join("recovery")
    }

    /// The file that says how far this battle has been played, in any of its saves.
    pub fn furthest(&self, game: &mut Game) -> PathBuf {
        self.0.join("played").join(format!("{}-{:016x}.ron", battle_stem(game), game.id()))
    }

    /// The player's scenarios with their paths, newest first.
    pub fn own_scenarios(&self) -> Vec<(PathBuf, Result<Scenario, FileError>)> {
        read_all(self.scenarios(), Scenario::load)
    }

    pub fn own_armies(&self) -> Vec<(PathBuf, Result<Army, FileError>)> {
        read_all(self.armies(), Army::load)
    }

    fn autosaves(&self) -> PathBuf {
        self.0.join("autosaves")
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        path.starts_with(self.autosaves()) && path.extension().is_some_and(|extension| extension == "ron")
    }

    /// Saves under a new name, so that no save is overwritten.
    pub fn save(&self, game: &Game, players: [PlayerKind; 2]) -> Result<PathBuf, FileError> {
        let path = unused_name(&self.saves(), &format!("{}-turn-{}", battle_stem(game), game.view().turn()));
        Save::write(game, players.map(PlayerKind::name), &path).map(|()| path)
    }

    /// An autosave path that no other battle or window is using.
    pub fn new_autosave(&self, game: &Game) -> PathBuf {
        unused_name(&self.autosaves(), &format!("{}-{:08x}", battle_stem(game), rand::random::<u32>()))
    }

    /// All saves and autosaves, newest first.
    pub fn list(&self) -> Vec<(PathBuf, SystemTime)> {
        files_in(&[self.saves(), self.autosaves()])
    }

    /// A fallback for a save that cannot be opened: its previous version, or else the battle's latest autosave.
    pub fn instead_of(&self, path: &Path) -> Option<Go> {
        let battle = |path: &Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            name.split_once("-turn-").or(name.rsplit_once('-')).map(|(battle, _)| battle.to_owned())
        };
        let autosaves = files_in(&[self.autosaves()]).into_iter().map(|file| file.0);
        let autosaves = autosaves.filter(|other| battle(path).is_some() && battle(other) == battle(path));
        let mut fallbacks = [previous(path)].into_iter().chain(autosaves);
        fallbacks.find_map(|path| load(&path).ok().filter(|go| matches!(go, Go::Saved { .. })))
    }

    /// The last battle or campaign played, unless it is over, and whether it is a fallback for a damaged save.
    pub fn unfinished(&self) -> Option<(Go, bool)> {
        let read = |(path, _): (PathBuf, _)| {
            load(&path).map_or_else(|_| self.instead_of(&path).map(|go| (go, true)), |go| Some((go, false)))
        };
        let files = files_in(&[self.saves(), self.autosaves(), self.campaign_saves()]);
        let is_over = |go: &Go| match go {
            Go::Saved { save, .. } => Some(save.game.table().progress.outcome.is_some()),
            Go::Campaign(opening) => Some(opening.campaign.winner.is_some()),
            _ => None,
        };
        files
            .into_iter()
            .filter_map(read)
            .find(|go| is_over(&go.0).is_some())
            .filter(|go| is_over(&go.0) == Some(false))
    }
}

/// The path of an autosave's previous version.
pub fn previous(autosave: &Path) -> PathBuf {
    autosave.with_extension("ron.previous")
}

/// Opens a file: a save is resumed, a scenario starts a new battle, and a lesson opens in the viewer.
pub fn load(path: &Path) -> Result<Go, FileError> {
    let source = Source::read(path)?;
    if campaign::save::Save::is_in(&source) {
        return Ok(Go::saved_campaign(campaign::save::Save::read(&source)?, Some(path.to_owned())));
    } else if CampaignFile::is_in(&source) {
        return Ok(Go::Campaigns(Some(Box::new(CampaignFile::load(&source)?))));
    } else if Lesson::is_in(&source) {
        return Ok(Go::Lesson(Box::new(Lesson::open(&source, &[])?.0)));
    }
    Ok(match record::open(&source)? {
        Opened::Save(save) => Go::Saved { save, path: path.to_owned(), watch: false },
        Opened::Scenario(scenario) => Go::new_battle(scenario, PlayerKind::SOLO),
    })
}
