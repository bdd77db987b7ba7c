//! The battles that ship with the game.

use super::prelude::*;
use crate::rules::names::UnknownName;

macro_rules! stock {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../scenarios/", $name, ".ron")))),+] };
}

/// The stock battles, in the picker's order. A new one goes last, since a script may read `list` by position.
const BATTLES: &[(&str, &str)] = stock![
    "first-battle",
    "the-ford",
    "wizards-field",
    "even-field",
    "five-hosts",
    "pike-and-shot",
    "ten-thousand",
    "clearing",
    "bandit-camp",
    "tower-stair",
    "road-ambush",
    "even-skirmish",
    "dragons-hoard",
    "night-raid",
    "dungeon-door",
    "horde",
    "hastings",
    "liegnitz",
    "courtrai",
    "bannockburn",
    "agincourt",
    "elder-wood",
    "brought-to-bay",
    "stockade",
    "bodenburg",
    "dwarf-wall",
    "village",
    "rearguard",
    "convoy"
];

pub const HISTORY: [&str; 5] = ["hastings", "liegnitz", "courtrai", "bannockburn", "agincourt"];

pub fn names() -> impl Iterator<Item = &'static str> {
    BATTLES.iter().map(|battle| battle.0)
}

pub fn all() -> impl Iterator<Item = (&'static str, Source)> {
    BATTLES.iter().map(|&(name, text)| (name, Source::new(name, text)))
}

pub fn find(name: &str) -> Result<Source, UnknownName> {
    names::find("file or stock battle", name, all())
}
