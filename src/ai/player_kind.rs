//! The kinds of player, and their names on the command line and in saves.

use std::str::FromStr;

use super::captain::{Captain, Character, Temperament};
use super::general::{Effort, General};
use super::prelude::*;
use super::{Computer, Hurry, Tactics, baseline, random, recruit};
use crate::rules::names::{self, UnknownName};

/// A level that can have a temperament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Captain,
    General,
    Marshal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Human,
    Recruit,
    Captain,
    General,
    Marshal,
    /// Made by `with_temperament`, so never `Steady`.
    Tempered(Level, Temperament),
    Random,
    Rush,
    Hold,
    Flanker,
    Grabber,
}

impl PlayerKind {
    const NAMES: [(&str, Self); 19] = [
        ("human", Self::Human),
        ("recruit", Self::Recruit),
        ("captain", Self::Captain),
        ("general", Self::General),
        ("marshal", Self::Marshal),
        ("random", Self::Random),
        ("rush", Self::Rush),
        ("hold", Self::Hold),
        ("flanker", Self::Flanker),
        ("grabber", Self::Grabber),
        ("cautious-captain", Self::Tempered(Level::Captain, Temperament::Cautious)),
        ("rash-captain", Self::Tempered(Level::Captain, Temperament::Rash)),
        ("horseman-captain", Self::Tempered(Level::Captain, Temperament::Horseman)),
        ("cautious-general", Self::Tempered(Level::General, Temperament::Cautious)),
        ("rash-general", Self::Tempered(Level::General, Temperament::Rash)),
        ("horseman-general", Self::Tempered(Level::General, Temperament::Horseman)),
        ("cautious-marshal", Self::Tempered(Level::Marshal, Temperament::Cautious)),
        ("rash-marshal", Self::Tempered(Level::Marshal, Temperament::Rash)),
        ("horseman-marshal", Self::Tempered(Level::Marshal, Temperament::Horseman)),
    ];
    pub const SOLO: [Self; 2] = [Self::Human, Self::Captain];

    /// Parses the players named in a save. An unknown name becomes the captain.
    pub fn pair(names: &[String; 2]) -> [Self; 2] {
        names.each_ref().map(|name| name.parse().unwrap_or(Self::Captain))
    }

    /// Parses two names, such as `human,captain`.
    pub fn parse_pair(text: &str) -> anyhow::Result<[Self; 2]> {
        let Some((red, blue)) = text.split_once(',') else {
            anyhow::bail!("name Red's player and Blue's, such as human,captain")
        };
        Ok([red.parse()?, blue.parse()?])
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|known| known.1 == self).map_or("captain", |known| known.0)
    }

    fn level(self) -> Option<(Level, Temperament)> {
        match self {
            Self::Captain => Some((Level::Captain, Temperament::Steady)),
            Self::General => Some((Level::General, Temperament::Steady)),
            Self::Marshal => Some((Level::Marshal, Temperament::Steady)),
            Self::Tempered(level, temperament) => Some((level, temperament)),
            _ => None,
        }
    }

    /// The same level with this temperament. A player that cannot have one is unchanged.
    pub fn with_temperament(self, temperament: Temperament) -> Self {
        match self.level() {
            None => self,
            Some((level, _)) if temperament != Temperament::Steady => Self::Tempered(level, temperament),
            Some((level, _)) => [Self::Captain, Self::General, Self::Marshal][level as usize],
        }
    }

    /// Whether it simulates its choices, and so takes time over them.
    pub fn searches(self) -> bool {
        self.level().is_some_and(|(level, _)| level != Level::Captain)
    }

    /// `None` for a human. The player has a separate random generator, so it cannot see the battle's dice.
    pub fn computer(self, side: Side, seed: u64) -> Option<Computer> {
        let (seed, hurry) = (!seed.rotate_left(1 + side as u32), Hurry::default());
        let tactics: Box<dyn Tactics> = match self {
            Self::Human => return None,
            Self::Recruit => Box::new(recruit::Recruit::new(seed)),
            Self::Random => Box::new(random::Random::new(seed)),
            Self::Rush => Box::new(baseline::Rush),
            Self::Hold => Box::new(baseline::Hold),
            Self::Flanker => Box::new(Captain::new(Character::Flanker, seed)),
            Self::Grabber => Box::new(Captain::new(Character::Grabber, seed)),
            Self::Captain | Self::General | Self::Marshal | Self::Tempered(..) => {
                let (level, temperament) = self.level()?;
                let captain = Captain::new(Character::Of(temperament), seed);
                match level {
                    Level::Captain => Box::new(captain),
                    Level::General => Box::new(General::new(captain, Effort::GENERAL, hurry.clone(), seed)),
                    Level::Marshal => Box::new(General::new(captain, Effort::MARSHAL, hurry.clone(), seed)),
                }
            }
        };
        Some(Computer::new(tactics, hurry))
    }
}

impl FromStr for PlayerKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::find("player", name, Self::NAMES)
    }
}
