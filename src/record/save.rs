//! The save file.

use std::hash::Hasher;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use fnv::FnvHasher;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::real_dice::Asking;
use super::{Game, Remark, Rewind, guarded};
use crate::battle::{Battle, BattleEvent, Order, Snapshot};
use crate::rules::Rulebook;
use crate::scenario::source::{FileError, SAVE_HEADING, Source, dialect};
use crate::scenario::{Scenario, ScenarioFile};

const FORMAT: u32 = 1;
const DAMAGED: &str = "this save has been cut short, edited or damaged, and cannot be opened";

/// A game to store, or one that has been read back.
pub struct Save {
    pub game: Game,
    /// The names of Red's player and Blue's.
    pub players: [String; 2],
    pub stamp: Stamp,
}

/// A save's checksum, which tells one writing of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

/// What a file turned out to hold.
pub enum Opened {
    Scenario(Box<Scenario>),
    Save(Box<Save>),
}

#[derive(Deserialize)]
#[serde(rename = "Save", bound(deserialize = "'de: 'a, B: Deserialize<'de>"))]
struct Envelope<'a, B> {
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

/// The number after a field at the head of a save. It can be read whatever the rest is like.
fn heading<T: std::str::FromStr>(text: &str, field: &str) -> Option<T> {
    let value = text
        .lines()
        .take(8)
        .find_map(|line| line.trim_start().strip_prefix(field)?.trim_start().strip_prefix(':'))?;
    value.split(',').next()?.trim().parse().ok()
}

impl Stamp {
    pub fn of_file(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        std::fs::File::open(path).ok()?.take(256).read_to_end(&mut head).ok()?;
        heading(&String::from_utf8_lossy(&head), "checksum").map(Self)
    }
}

/// Reads a scenario or a save, whichever it is.
pub fn open(source: &Source) -> Result<Opened, FileError> {
    let (text, first) = (source.text().trim(), source.text().lines().next().unwrap_or_default());
    if first == SAVE_HEADING
        || SAVE_HEADING.starts_with(text)
        || heading::<u32>(text, "save_format").is_some()
    {
        let read = guarded(|| Save::read(source)).unwrap_or_else(|_| Err(source.fault(DAMAGED)));
        read.map(|save| Opened::Save(Box::new(save)))
    } else {
        Scenario::load(source).map(|scenario| Opened::Scenario(Box::new(scenario)))
    }
}

impl Save {
    fn read(source: &Source) -> Result<Self, FileError> {
        if let Some(format) = heading::<u32>(source.text(), "save_format").filter(|&format| format != FORMAT)
        {
            let start = source.text().find("save_format").unwrap_or(0);
            let cause = format!(
                "this is save format {format}, and this Sand Table reads format {FORMAT}; a newer one may have written it"
            );
            return Err(source.error(start..start + "save_format".len(), &cause));
        }
        let damaged = |error: FileError| error.introduced(DAMAGED);
        let envelope: Envelope<&RawValue> = source.parse().map_err(damaged)?;
        let blame = |value, cause: &str| source.error(source.span(value), cause);
        let mut contents = source.parse::<Envelope<Contents>>().map_err(damaged)?.battle;
        // A position is trusted once it is loaded, so one that has been edited is not loaded at all.
        let stamp = Stamp(checksum(envelope.battle.get_ron()));
        if envelope.checksum.into_rust::<u64>().ok() != Some(stamp.0) {
            return Err(blame(
                envelope.checksum,
                "this save has been changed or damaged since it was written",
            ));
        }
        let scenario = Scenario::new(contents.scenario, contents.rules);
        let scenario = Arc::new(scenario.map_err(|problem| blame(envelope.battle, &problem.to_string()))?);
        contents.position.make_up_reserves(&scenario);
        contents.turn_start.make_up_reserves(&scenario);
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
                unasked: 0,
            },
            players,
            stamp,
        })
    }

    pub fn write(game: &Game, players: [&str; 2], path: &Path) -> Result<(), FileError> {
        Contents::of(game, players).write(path).map(drop)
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

    pub fn text(&self) -> Result<String, ron::Error> {
        let battle = dialect().to_string_pretty(self, PrettyConfig::new().depth_limit(3).indentor(" "))?;
        let checksum = checksum(&battle);
        Ok(format!(
            "{SAVE_HEADING}\n(\nsave_format: {FORMAT},\nchecksum: {checksum},\nbattle: {battle},\n)\n"
        ))
    }

    pub fn write(&self, path: &Path) -> Result<Stamp, FileError> {
        let text =
            self.text().map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        replace_file(path, text.as_bytes()).map(|()| Stamp(heading(&text, "checksum").unwrap_or_default()))
    }
}

/// Replaces the file whole, or leaves it as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let attempt = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made as any other file is, since a temporary one is otherwise readable by its owner alone.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        // To the bare file, so that an error does not name the temporary one.
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| FileError::new(path, format!("cannot be written: {error}")))
}
