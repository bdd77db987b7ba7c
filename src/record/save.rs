//! The save file.

use std::hash::Hasher;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use fnv::FnvHasher;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::real_dice::Asking;
use super::{Game, Remark, Rewind};
use crate::battle::{Battle, BattleEvent, Order, Snapshot};
use crate::rules::Rulebook;
use crate::scenario::source::{FileError, Source, dialect};
use crate::scenario::{Scenario, ScenarioFile};

const FORMAT: u32 = 1;

/// A game to store, or one that has been read back.
pub struct Save {
    pub game: Game,
    /// The names of Red's player and Blue's.
    pub players: [String; 2],
}

/// What a file turned out to hold.
pub enum Opened {
    Scenario(Box<Scenario>),
    Save(Box<Save>),
}

#[derive(Deserialize)]
#[serde(rename = "Save", bound(deserialize = "'de: 'a, B: Deserialize<'de>"))]
struct Envelope<'a, B> {
    save_format: &'a RawValue,
    checksum: &'a RawValue,
    battle: B,
}

/// All that a save holds, apart from the battle so that it can be written while play goes on.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    players: [String; 2],
    seed: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    script: Vec<u8>,
    scenario: ScenarioFile,
    rules: Arc<Rulebook>,
    orders: Vec<Order>,
    events: Vec<BattleEvent>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rewinds: Vec<Rewind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<Remark>,
    turn_start: Snapshot,
    position: Snapshot,
}

/// White space is left out, so that a change of line ends does no harm.
fn checksum(text: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    text.split_ascii_whitespace().for_each(|word| hasher.write(word.as_bytes()));
    hasher.finish()
}

/// Reads a scenario or a save, whichever it is.
pub fn open(source: &Source) -> Result<Opened, FileError> {
    if source.text().lines().take(8).any(|line| line.trim_start().starts_with("save_format")) {
        Save::read(source).map(|save| Opened::Save(Box::new(save)))
    } else {
        Scenario::load(source).map(|scenario| Opened::Scenario(Box::new(scenario)))
    }
}

impl Save {
    fn read(source: &Source) -> Result<Self, FileError> {
        let envelope: Envelope<&RawValue> = source.parse()?;
        let blame = |value, cause: &str| source.error(source.span(value), cause);
        if envelope.save_format.into_rust::<u32>().ok() != Some(FORMAT) {
            let cause =
                format!("this Sand Table reads save format {FORMAT}; a newer one may have written this save");
            return Err(blame(envelope.save_format, &cause));
        }
        let contents = source.parse::<Envelope<Contents>>()?.battle;
        // A position is trusted once it is loaded, so one that has been edited is not loaded at all.
        if envelope.checksum.into_rust::<u64>().ok() != Some(checksum(envelope.battle.get_ron())) {
            return Err(blame(
                envelope.checksum,
                "this save has been changed or damaged since it was written",
            ));
        }
        let scenario = Scenario::new(contents.scenario, contents.rules);
        let scenario = Arc::new(scenario.map_err(|problem| blame(envelope.battle, &problem.to_string()))?);
        if !contents.position.belongs_to(&scenario) {
            return Err(blame(envelope.battle, "the position does not belong to the scenario"));
        }
        let Contents {
            players, seed, script, orders, events, rewinds, remarks, turn_start, position, ..
        } = contents;
        let battle = Battle::resume(scenario, &position);
        Ok(Self {
            game: Game {
                battle,
                seed,
                script,
                orders,
                events,
                turn_start,
                marks: Vec::new(),
                rewinds,
                remarks,
                asking: Asking::Never,
            },
            players,
        })
    }

    pub fn write(game: &Game, players: [&str; 2], path: &Path) -> Result<(), FileError> {
        Contents::of(game, players).write(path)
    }
}

impl Contents {
    pub fn of(game: &Game, players: [&str; 2]) -> Self {
        let scenario = &game.view().scenario;
        Self {
            players: players.map(str::to_owned),
            seed: game.seed,
            script: game.script.clone(),
            // Every option is written out, so that a change of default cannot change this battle.
            scenario: ScenarioFile { rules: scenario.options.named(), ..scenario.file.clone() },
            rules: scenario.rulebook.clone(),
            orders: game.orders.clone(),
            events: game.events.clone(),
            rewinds: game.rewinds.clone(),
            remarks: game.remarks.clone(),
            turn_start: game.turn_start.clone(),
            position: game.battle.snapshot(),
        }
    }

    pub(super) fn text(&self) -> Result<String, ron::Error> {
        let battle = dialect().to_string_pretty(self, PrettyConfig::new().depth_limit(3).indentor(" "))?;
        let checksum = checksum(&battle);
        Ok(format!(
            "// A Sand Table save.\n(\nsave_format: {FORMAT},\nchecksum: {checksum},\nbattle: {battle},\n)\n"
        ))
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let text =
            self.text().map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        replace_file(path, text.as_bytes())
    }
}

/// Replaces the file whole, or leaves it as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let attempt = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made as any other file is, since a temporary one is otherwise readable by its owner alone.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| FileError::new(path, format!("cannot be written: {error}")))
}
