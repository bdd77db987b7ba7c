//! A scenario as it is written, before anything is checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{Ability, Morale};

/// The newest scenario format that this program reads.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scenario", deny_unknown_fields)]
pub struct ScenarioFile {
    #[serde(default = "first_format")]
    pub format: u32,
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    /// It gives a hint the first time that each rule matters.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
    #[serde(default)]
    pub table: TableFile,
    pub turns: u32,
    #[serde(default)]
    pub rules: BTreeMap<String, String>,
    /// Troop types and creatures of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub troops: Vec<TroopFile>,
    #[serde(default)]
    pub terrain: Vec<FeatureFile>,
    #[serde(default)]
    pub objectives: Vec<ObjectiveFile>,
    /// What makes command harder in the War Round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub war: Option<WarFile>,

    pub red: ArmyFile,
    pub blue: ArmyFile,
}

fn first_format() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Table", deny_unknown_fields)]
pub struct TableFile {
    pub width: f64,
    pub depth: f64,
}

impl Default for TableFile {
    fn default() -> Self {
        Self { width: 96.0, depth: 60.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
pub struct FeatureFile {
    pub kind: String,
    pub shape: ShapeFile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
pub enum ShapeFile {
    Oval {
        at: (f64, f64),
        size: (f64, f64),
        #[serde(default)]
        angle: f64,
    },
    Strip {
        through: Vec<(f64, f64)>,
        width: f64,
    },
    Polygon(Vec<(f64, f64)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub struct ObjectiveFile {
    pub name: String,
    pub at: (f64, f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Army", deny_unknown_fields)]
pub struct ArmyFile {
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nation: Option<String>,
    /// These are for other games' systems.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub noisy: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loyalty: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub signals: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charms: Option<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub surprised: bool,

    #[serde(default)]
    pub units: Vec<UnitFile>,
    /// Single men, who make it a man-to-man skirmish.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<FigureFile>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Unit", deny_unknown_fields)]
pub struct UnitFile {
    pub troops: String,
    #[serde(default)]
    pub name: Option<String>,
    #[serde(default)]
    pub figures: Option<u32>,
    #[serde(default)]
    pub files: Option<u32>,
    #[serde(default)]
    pub formation: Option<String>,
    #[serde(default)]
    pub armor: Option<String>,
    /// A hero's, if not his row's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// Its mount, magic arms and the like.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spells: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tribe: Option<String>,
    /// These are for other games' systems.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub training: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quality: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub initiative: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<i32>,
    /// The unit's center.
    pub at: (f64, f64),
    pub facing: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Figure", deny_unknown_fields)]
pub struct FigureFile {
    pub name: String,
    #[serde(default)]
    pub weapon: Option<String>,
    #[serde(default)]
    pub spares: Vec<String>,
    #[serde(default)]
    pub missile: Option<String>,
    #[serde(default)]
    pub armor: Option<String>,
    #[serde(default)]
    pub mount: Option<String>,
    #[serde(default)]
    pub barded: bool,
    #[serde(default)]
    pub leader: bool,
    #[serde(default)]
    pub berserker: bool,
    /// The troop type whose pace and morale he has, if not the one that his armor suggests.
    #[serde(default)]
    pub troops: Option<String>,
    /// His move and his charge, if not that type's.
    #[serde(default)]
    pub pace: Option<(f64, f64)>,
    #[serde(default)]
    pub look: Option<String>,
    /// These are for other games' systems.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dexterity: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_points: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub player_character: bool,
    /// His level as a cleric of the Order of the Griffon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub griffon: Option<u32>,

    /// Its mount, magic arms and the like.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spells: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tribe: Option<String>,

    pub at: (f64, f64),
    pub facing: f64,
}

/// A troop type that is `like` another, but for whatever else is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Troop", deny_unknown_fields)]
pub struct TroopFile {
    pub name: String,
    pub like: String,
    #[serde(default)]
    pub class: Option<String>,
    #[serde(default)]
    pub armor: Option<String>,
    #[serde(default)]
    pub points: Option<f64>,
    /// Its move and its charge.
    #[serde(default)]
    pub pace: Option<(f64, f64)>,
    #[serde(default)]
    pub morale: Option<Morale>,
    /// The troop type whose picture it has.
    #[serde(default)]
    pub look: Option<String>,
    /// Each takes the place of any of the same sort.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    #[serde(default)]
    pub without: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "War", default, deny_unknown_fields)]
pub struct WarFile {
    pub terrain: i32,
    pub complications: i32,
}

impl Default for WarFile {
    fn default() -> Self {
        Self { terrain: 1, complications: 0 }
    }
}
