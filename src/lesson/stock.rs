//! The lessons that ship with the game.

use crate::rules::names::{self, UnknownName};
use crate::scenario::source::Source;

macro_rules! stock {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../lessons/", $name, ".ron")))),+] };
}

/// The stock lessons, in the order that the window lists them.
#[rustfmt::skip]
const LESSONS: &[(&str, &str)] = stock![
    "clearing", "sword-and-pike", "high-ground", "first-or-last", "split-move", "pass-through-fire",
    "charge-continuation", "catapult-scatter", "lightning-bolt", "post-melee-morale", "surprise",
    "initiative-ties", "initiative-through-the-editions", "morale-through-the-ages", "armor-models",
    "war-round", "escalade", "breach"
];

pub fn all() -> impl Iterator<Item = (&'static str, Source)> {
    LESSONS.iter().map(|&(name, text)| (name, Source::new(name, text)))
}

pub fn find(name: &str) -> Result<Source, UnknownName> {
    names::find("file or stock lesson", name, all())
}
