//! The lesson file format.

use std::collections::BTreeMap;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use crate::battle::Order;
use crate::rules::gunpowder::Color;
use crate::saved::is_default;
use crate::scenario::ScenarioFile;

/// The newest lesson format that this program reads. Format 2 added recorded parts and `scenario_file`.
pub const FORMAT: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub struct LessonFile {
    #[serde(default)]
    pub format: u32,
    pub name: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub stock: Option<String>,
    #[serde(default)]
    pub scenario: Option<ScenarioFile>,
    /// A path from the lesson's own folder.
    #[serde(default)]
    pub scenario_file: Option<String>,
    #[serde(default)]
    pub side_by_side: bool,
    pub parts: Vec<PartFile>,
}

/// A part is scripted, with `steps`, or recorded, with the fields after them.
#[derive(Default, Deserialize)]
#[serde(rename = "Part", default, deny_unknown_fields)]
pub struct PartFile {
    pub title: String,
    /// Either of these overrides the lesson's scenario.
    pub scenario: Option<ScenarioFile>,
    pub scenario_file: Option<String>,
    #[serde(deserialize_with = "crate::scenario::source::each_once")]
    pub rules: BTreeMap<String, String>,
    /// This part branches from the first part just before the step with this mark.
    pub from: Option<String>,
    pub steps: Vec<Cue>,

    pub beats: Vec<BeatFile>,
    pub spare: Vec<SpareCaption>,
    pub dice: Vec<Vec<u8>>,
    pub orders: Vec<Order>,
    pub as_played: Option<Play>,
}

impl PartFile {
    pub fn is_recorded(&self) -> bool {
        !(self.beats.is_empty() && self.dice.is_empty() && self.orders.is_empty())
    }
}

/// The file parsed again, into slices of its text, so that errors can point to a line.
#[derive(Default, Deserialize)]
#[serde(rename = "Lesson", default, bound(deserialize = "'de: 'a"))]
pub struct Slices<'a> {
    pub stock: Option<&'a RawValue>,
    pub scenario: Option<&'a RawValue>,
    pub scenario_file: Option<&'a RawValue>,
    pub parts: Vec<PartSlices<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Part", default, bound(deserialize = "'de: 'a"))]
pub struct PartSlices<'a> {
    pub scenario: Option<&'a RawValue>,
    pub scenario_file: Option<&'a RawValue>,
    pub from: Option<&'a RawValue>,
    pub steps: Vec<&'a RawValue>,
    pub beats: Vec<&'a RawValue>,
    pub dice: Vec<&'a RawValue>,
    pub orders: Vec<&'a RawValue>,
}

/// All that is needed to play a battle again: the dice of each roll, and the orders as a save writes them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub dice: Vec<Vec<u8>>,
    pub orders: Vec<Order>,
}

/// A beat of a recorded part. It plays the events after the beat before it, as far as the one that it is `on`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Beat", default, deny_unknown_fields)]
pub struct BeatFile {
    /// `None` for a pause, in which nothing happens.
    #[serde(skip_serializing_if = "is_default")]
    pub on: Option<EventName>,
    /// Its events happen, but are not shown.
    #[serde(skip_serializing_if = "is_default")]
    pub dropped: bool,
    /// `None` takes the caption from the log.
    #[serde(skip_serializing_if = "is_default")]
    pub say: Option<String>,
    /// What the log said when `say` was written, if it says something else now.
    #[serde(skip_serializing_if = "is_default")]
    pub written_for: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub show: Vec<Highlight>,
}

/// The `nth` event of a rule in a turn, counting from 1. Unlike an index, it survives a release that adds other events.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub struct EventName {
    pub turn: u32,
    pub rule: String,
    #[serde(default = "first", skip_serializing_if = "is_first")]
    pub nth: u32,
}

fn first() -> u32 {
    1
}

fn is_first(nth: &u32) -> bool {
    *nth == 1
}

/// A caption whose event no longer happens. It is kept for its author, and never shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Spare", default, deny_unknown_fields)]
pub struct SpareCaption {
    pub say: String,
    /// What the log said of the event.
    #[serde(skip_serializing_if = "is_default")]
    pub written_for: String,
}

/// One step of a script. Its fields take effect in the order they are declared.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Step", default, deny_unknown_fields)]
pub struct Cue {
    pub mark: Option<String>,
    pub order: Option<Command>,
    pub dice: Vec<u8>,
    /// Runs the battle until the next event of this rule.
    pub on: Option<String>,
    pub say: Option<String>,
    pub show: Vec<Highlight>,
}

/// An order, with units by name.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Order")]
pub enum Command {
    MoveFirst,
    MoveLast,
    Move(String, (f64, f64)),
    Face(String, f64),
    Charge(String, String),
    SplitMove(String, (f64, f64), String),
    Open(String),
    Mount(String),
    Dismount(String),
    PassThrough(Vec<String>),
    Shoot(Vec<(String, String)>),
    Aim(String, (f64, f64)),
    Call(String, (f64, f64), Color),
    Refuse(String),
    CounterCharge(String),
    Join(String),
    LapRound(String),
    Parry(String),
    Strike(String, String),
    Unhorse(String, String),
    StrikeHorse(String, String),
    Heal(String, String, u32),
    Harass(String),
    Attack(String, String),
    March(String, (f64, f64)),
    Hold(String),
    FallBack(String),
    Luck(String, String),
    /// Men and the piece that they use.
    Use(Vec<String>, String),
    Send(String, (f64, f64)),
    /// An engine and a structure.
    Batter(String, String),
    /// A man and a piece.
    DropRock(String, String),
    /// Men and the breach at which they build or pull down a barricade.
    Barricade(Vec<String>, String),
}

/// In the file, a unit is a name and a place is a pair of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Show")]
pub enum Highlight<Unit = String, Place = (f64, f64)> {
    Ring(Unit),
    Zone(Unit),
    Range(Unit),
    Reach(Unit),
    HalfMove(Unit),
    Distance(Unit, Unit),
    Landings(Unit, Place),
}
