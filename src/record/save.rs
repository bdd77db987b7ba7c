//! The save file.

use std::hash::Hasher;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use fnv::FnvHasher;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::edition::EDITION;
use super::real_dice::RealDice;
use super::undo::Undo;
use super::{EarlierPlay, Explanation, Game, Rewind, catch_panic, migrations, overwrite_file};
use crate::battle::{Battle, BattleEvent, Order, Snapshot};
use crate::rules::Rulebook;
use crate::scenario::source::{FileError, SAVE_HEADING, Source, dialect};
use crate::scenario::{Scenario, ScenarioFile};

const FORMAT: u32 = 2;
const DAMAGED: &str = "this save has been cut short, edited or damaged, and cannot be opened";

/// A game to store, or one that has been read back.
pub struct Save {
    pub game: Game,
    /// The names of Red's player and Blue's.
    pub players: [String; 2],
    pub stamp: Stamp,
}

/// A save's checksum, used to tell whether the file has been rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

/// The result of opening a file that may be a scenario or a save.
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

/// The data in a save. It is a copy, so it can be written while play continues.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    /// The edition of the rules that the battle was last played under.
    edition: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<u64>,
    players: [String; 2],
    pub(super) seed: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    script: Vec<u8>,
    pub(super) scenario: ScenarioFile,
    pub(super) rules: Arc<Rulebook>,
    pub(super) orders: Vec<Order>,
    pub(super) events: Vec<BattleEvent>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rewinds: Vec<Rewind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<Explanation>,
    /// The moves that can be taken back, each as the number of orders before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undo: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier: Option<EarlierPlay>,
    pub(super) turn_start: Snapshot,
    pub(super) position: Snapshot,
}

/// Ignores white space, so that converting line endings does not invalidate a save.
pub fn checksum(text: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    text.split_ascii_whitespace().for_each(|word| hasher.write(word.as_bytes()));
    hasher.finish()
}

/// Reads a numeric field from the first lines of a save, even if the rest cannot be parsed.
pub fn heading<T: std::str::FromStr>(text: &str, field: &str) -> Option<T> {
    let mut lines = text.lines().take(8);
    let value =
        lines.find_map(|line| line.trim_start().strip_prefix(field)?.trim_start().strip_prefix(':'))?;
    value.split(',').next()?.trim().parse().ok()
}

impl Stamp {
    pub fn of_text(text: &str) -> Self {
        Self(heading(text, "checksum").unwrap_or_default())
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        crate::storage::open(path).ok()?.0.take(256).read_to_end(&mut head).ok()?;
        heading(&String::from_utf8_lossy(&head), "checksum").map(Self)
    }
}

/// Reads a scenario or a save, whichever it is.
pub fn open(source: &Source) -> Result<Opened, FileError> {
    let (text, first) = (source.text().trim(), source.text().lines().next().unwrap_or_default());
    let has_format = heading::<u32>(text, "save_format").is_some();
    if first == SAVE_HEADING || SAVE_HEADING.starts_with(text) || has_format {
        let read = catch_panic(|| Save::read(source)).unwrap_or_else(|_| Err(source.fault(DAMAGED)));
        read.map(|save| Opened::Save(Box::new(save)))
    } else {
        Scenario::load(source).map(|scenario| Opened::Scenario(Box::new(scenario)))
    }
}

impl Save {
    fn read(source: &Source) -> Result<Self, FileError> {
        let format = heading::<u32>(source.text(), "save_format").unwrap_or(1);
        if !(1..=FORMAT).contains(&format) {
            let start = source.text().find("save_format").unwrap_or(0);
            let cause = format!(
                "this is save format {format}, and this Sand Table reads formats 1 to {FORMAT}; a newer one may have written it"
            );
            return Err(source.error(start..start + "save_format".len(), &cause));
        }
        let damaged = |error: FileError| error.introduced(DAMAGED);
        let envelope: Envelope<&RawValue> = source.parse().map_err(damaged)?;
        let blame = |value, cause: &str| source.error(source.span(value), cause);
        let contents = match format {
            1 => migrations::read_format_1(envelope.battle.get_ron())
                .map_err(|error| damaged(blame(envelope.battle, &error.code.to_string())))?,
            _ => source.parse::<Envelope<Contents>>().map_err(damaged)?.battle,
        };
        // A loaded position is not validated again, so reject a save that has been edited.
        let stamp = Stamp(checksum(envelope.battle.get_ron()));
        if envelope.checksum.into_rust::<u64>().ok() != Some(stamp.0) {
            let cause = "this save has been changed or damaged since it was written";
            return Err(blame(envelope.checksum, cause));
        }

        let players = contents.players.clone();
        let game = contents.into_game().map_err(|cause| blame(envelope.battle, &cause))?;
        Ok(Self { game, players, stamp })
    }

    pub fn write(game: &Game, players: [&str; 2], path: &Path) -> Result<(), FileError> {
        Contents::of(game, players).write(path).map(drop)
    }
}

impl Contents {
    pub fn into_game(mut self) -> Result<Game, String> {
        let scenario =
            Arc::new(Scenario::new(self.scenario, self.rules).map_err(|problem| problem.to_string())?);

        if !self.position.belongs_to(&scenario) {
            return Err("the position does not belong to the scenario".to_owned());
        }
        if self.edition != EDITION {
            let (edition, events, orders) = (self.edition, self.events.len(), self.orders.len());
            self.earlier = Some(EarlierPlay { edition, events, orders, position: self.position.clone() });
            self.undo.clear();
        }
        Ok(Game {
            battle: Battle::resume(scenario, &self.position),
            id: self.id,
            seed: self.seed,
            script: self.script,
            orders: self.orders,
            events: self.events,
            turn_start: self.turn_start,
            earlier: self.earlier,
            undo: Undo::loaded(self.undo),
            rewinds: self.rewinds,
            remarks: self.remarks,
            asking: RealDice::Never,
            unasked: 0,
        })
    }

    pub fn of(game: &Game, players: [&str; 2]) -> Self {
        let scenario = &game.view().scenario;
        Self {
            edition: EDITION,
            id: game.id,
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
            undo: game.undo.moves(),
            earlier: game.earlier.clone(),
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

    /// Writes the save, replacing any file at `path`.
    pub fn write(&self, path: &Path) -> Result<Stamp, FileError> {
        let text =
            self.text().map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        overwrite_file(path, text.as_bytes()).map(|()| Stamp::of_text(&text))
    }
}
