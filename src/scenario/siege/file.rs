//! A siege as it is written.

use crate::saved::is_default;
use crate::scenario::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Siege", deny_unknown_fields)]
pub struct SiegeFile {
    pub attacker: String,
    /// The turns of engine fire before the first turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bombardment: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub causeways: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shafts: u32,
    /// How many of the shafts are real mines.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mines: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counter_mines: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cauldrons: u32,
    pub castle: Vec<StructureFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear: Vec<GearFile>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Structure", deny_unknown_fields)]
pub struct StructureFile {
    pub kind: String,
    /// Its center.
    pub at: (f64, f64),
    /// The way that its outer face looks.
    pub facing: f64,
    /// Inches along its outer face.
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: Option<f64>,
    /// Whether a section has a stair behind its middle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stair: bool,
    #[serde(default, alias = "defence", skip_serializing_if = "is_default")]
    pub defense: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rocks: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Gear", deny_unknown_fields)]
pub struct GearFile {
    pub kind: String,
    /// Its center.
    pub at: (f64, f64),
    pub facing: f64,
    /// Its owner, if not the attacker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<String>,
}
