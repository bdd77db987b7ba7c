//! The lesson file format.

use std::collections::BTreeMap;

use ron::value::RawValue;
use serde::Deserialize;

use crate::rules::gunpowder::Color;
use crate::scenario::ScenarioFile;

/// The newest lesson format that this program reads.
pub const FORMAT: u32 = 1;

/// Parsed twice: into values, and into raw slices of the text so that errors can point to a line.
#[derive(Deserialize)]
#[serde(
    rename = "Lesson",
    deny_unknown_fields,
    bound(deserialize = "S: Deserialize<'de>, C: Deserialize<'de>")
)]
pub struct LessonFile<S, C> {
    #[serde(default)]
    pub format: u32,
    pub name: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub stock: Option<String>,
    #[serde(default = "none")]
    pub scenario: Option<S>,
    #[serde(default)]
    pub side_by_side: bool,
    pub parts: Vec<PartFile<S, C>>,
}

fn none<T>() -> Option<T> {
    None
}

pub type Values = LessonFile<ScenarioFile, Cue>;
pub type Slices<'a> = LessonFile<&'a RawValue, &'a RawValue>;

#[derive(Deserialize)]
#[serde(
    rename = "Part",
    deny_unknown_fields,
    bound(deserialize = "S: Deserialize<'de>, C: Deserialize<'de>")
)]
pub struct PartFile<S, C> {
    #[serde(default)]
    pub title: String,
    /// Overrides the lesson's scenario.
    #[serde(default = "none")]
    pub scenario: Option<S>,
    #[serde(default, deserialize_with = "crate::scenario::source::each_once")]
    pub rules: BTreeMap<String, String>,
    /// This part branches from the first part just before the step with this mark.
    #[serde(default)]
    pub from: Option<String>,
    pub steps: Vec<C>,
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
#[derive(Clone, Copy, Debug, Deserialize)]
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
