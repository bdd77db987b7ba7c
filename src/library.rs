//! The library's public face. Each type wraps one of the program's own, so that those stay free to change.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::ai::PlayerKind;
use crate::analysis::Match;
use crate::record::{Game, Save};
use crate::scenario::source::Source;
use crate::scenario::{self, stock};
use crate::scene::narration::{narrate, reasons};

/// A battle that is ready to be played: its table, its two armies and its rule options.
#[derive(Clone)]
pub struct Scenario(Arc<scenario::Scenario>);

/// A battle that has been played to its end.
pub struct Battle {
    game: Game,
    players: [PlayerKind; 2],
}

/// One of the two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The scenario's `red`.
    Red,
    /// The scenario's `blue`.
    Blue,
}

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Player {
    /// Makes a beginner's mistakes.
    Recruit,
    /// Has a plan, and knows the odds.
    Captain,
    /// Plays each choice out before making it, on every core.
    General,
    /// Plays each choice out many more times than the general.
    Marshal,
}

/// Why something could not be done. It prints as the cause and the place, in words that may change.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn failed(cause: impl fmt::Display) -> Error {
    Error(cause.to_string())
}

impl Scenario {
    /// One of the battles that come with the game, by the name that `sandtable list` gives it.
    pub fn stock(name: &str) -> Result<Self, Error> {
        Self::of(&stock::find(name).map_err(failed)?)
    }

    /// Reads a scenario file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::of(&Source::read(path.as_ref()).map_err(failed)?)
    }

    fn of(source: &Source) -> Result<Self, Error> {
        Ok(Self(Arc::new(scenario::Scenario::load(source).map_err(failed)?)))
    }

    /// The same battle under other rule options, each a name and a value as `--rule` takes them.
    pub fn with_rules(&self, rules: &[(&str, &str)]) -> Result<Self, Error> {
        Ok(Self(Arc::new(self.0.with_rules(rules.iter().copied()).map_err(failed)?)))
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.0.file.name
    }

    /// Plays it to the end. In any one version, the same players and seed give the same battle.
    pub fn play(&self, red: Player, blue: Player, seed: u64) -> Result<Battle, Error> {
        let players = [red, blue].map(|player| match player {
            Player::Recruit => PlayerKind::Recruit,
            Player::Captain => PlayerKind::Captain,
            Player::General => PlayerKind::General,
            Player::Marshal => PlayerKind::Marshal,
        });
        let game = Match { scenario: self.0.clone(), players }
            .play_with_reasons(seed, reasons::record)
            .map_err(failed)?;
        Ok(Battle { game, players })
    }
}

impl Battle {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<Side> {
        Some([Side::Red, Side::Blue][self.game.table().progress.outcome?.winner?])
    }

    /// How many turns it took.
    pub fn turns(&self) -> u32 {
        self.game.table().turn()
    }

    /// Each entry of its log, with every die, in words that may change.
    pub fn log(&self) -> Vec<String> {
        let scenario = &self.game.table().scenario;
        let entries = self.game.events().iter().filter_map(|event| narrate(scenario, event));
        entries.map(|entry| entry.to_string()).collect()
    }

    /// Writes a save, which `sandtable play` or `sandtable replay` opens. It takes the place of any file at `path`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Save::write(&self.game, self.players.map(PlayerKind::name), path.as_ref()).map_err(failed)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scenario").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Battle")
            .field("winner", &self.winner())
            .field("turns", &self.turns())
            .finish_non_exhaustive()
    }
}
