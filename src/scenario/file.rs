//! A scenario as it is written, before anything is checked.

use super::prelude::*;
use crate::rules::Morale;
use crate::saved::is_default;

/// The newest scenario format that this program reads.
pub const FORMAT: u32 = 1;
/// The men to a figure in a mass battle.
pub const USUAL_SCALE: u32 = 20;
pub const SCALES: [u32; 3] = [5, 10, USUAL_SCALE];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scenario", deny_unknown_fields)]
pub struct ScenarioFile {
    #[serde(default = "first_format")]
    pub format: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: String,
    /// Whether to show a hint the first time that each rule matters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: bool,
    #[serde(default)]
    pub table: TableFile,
    pub turns: u32,
    /// The men to a figure in a mass battle. If it is given, losses are shown in men as well.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scale: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "super::source::each_once")]
    pub rules: BTreeMap<String, String>,
    /// The scenario's own troop types and creatures.
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: Vec<TroopFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Vec<FeatureFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: Vec<ObjectiveFile>,
    /// What makes command harder in the War Round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub war: Option<WarFile>,
    /// The castle and the gear, which make a skirmish a siege.
    #[serde(default, skip_serializing_if = "is_default")]
    pub siege: Option<SiegeFile>,

    pub red: ArmyFile,
    pub blue: ArmyFile,
    /// A picture of the ground. It comes last, since it is long.
    #[serde(default, skip_serializing_if = "is_default")]
    pub map: Option<map::MapFile>,
}

pub(super) fn first_format() -> u32 {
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
    /// For a door, the side that its bar is on: north (the top of the table), east, south or west.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barred: Option<String>,
    /// The hits that break a barred door.
    #[serde(default, alias = "defence", skip_serializing_if = "is_default")]
    pub defense: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
pub enum ShapeFile {
    Oval {
        at: (f64, f64),
        size: (f64, f64),
        #[serde(default, skip_serializing_if = "is_default")]
        angle: f64,
    },
    Strip {
        through: Vec<(f64, f64)>,
        width: f64,
    },
    Polygon(Vec<(f64, f64)>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub struct ObjectiveFile {
    pub name: String,
    pub at: (f64, f64),
    /// The side that has it when the battle begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: Option<String>,
    /// The name of the picture that stands beside its flag.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<String>,
}

/// A set-up zone, as two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Zone", deny_unknown_fields)]
pub struct ZoneFile {
    pub from: (f64, f64),
    pub to: (f64, f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Army", deny_unknown_fields)]
pub struct ArmyFile {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nation: Option<String>,
    /// The area in which the player may rearrange this army before the battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: Option<ZoneFile>,
    /// The fields from here to `surprised` are for rule systems other than Chainmail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noisy: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loyalty: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signals: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charms: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub surprised: bool,
    /// The edge by which it may give up the battle and leave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub withdraws: Option<String>,
    /// Its victory conditions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goals: Vec<GoalFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reinforcements: Vec<ReinforcementFile>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Vec<UnitFile>,
    /// Single figures. A scenario that has any is a man-to-man skirmish.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figures: Vec<FigureFile>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Unit", deny_unknown_fields)]
pub struct UnitFile {
    pub troops: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub figures: Option<u32>,
    /// In place of `figures`, which it is turned into when the file is read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub men: Option<u32>,
    /// The figures that are of other troop types. They stand first, from the front left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub including: Vec<PartFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub files: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Option<String>,
    #[serde(default, alias = "armour", skip_serializing_if = "is_default")]
    pub armor: Option<String>,
    /// A hero's combat class, if it differs from his troop type's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<String>,
    /// Its mount, magic arms and the like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tribe: Option<String>,
    /// The fields from here to `skill` are for rule systems other than Chainmail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grade: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub training: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initiative: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<i32>,
    /// The name of its sub-commander.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under: Option<String>,
    /// It begins hidden in cover.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The name of the reinforcements that it arrives with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<String>,
    /// The unit's center. `at` and `facing` may be left out only in an army that is not on a table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<(f64, f64)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Figure", deny_unknown_fields)]
pub struct FigureFile {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spares: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub missile: Option<String>,
    #[serde(default, alias = "armour", skip_serializing_if = "is_default")]
    pub armor: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub barded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub berserker: bool,
    /// The troop type whose pace and morale he has, if not the one that his armor suggests.
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: Option<String>,
    /// His move and his charge, if not that type's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Option<(f64, f64)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<String>,
    /// The fields from here to `griffon` are for rule systems other than Chainmail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dexterity: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_points: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub player_character: bool,
    /// His level as a cleric of the Order of the Griffon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub griffon: Option<u32>,

    /// His magic arms and other gear.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tribe: Option<String>,

    /// He begins hidden in cover.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The name of the reinforcements that he arrives with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<String>,
    /// The figure's center. `at` and `facing` may be left out only in an army that is not on a table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<(f64, f64)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<f64>,
}

/// Some figures of a mixed unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Part", deny_unknown_fields)]
pub struct PartFile {
    pub troops: String,
    pub figures: u32,
}

/// A custom troop type: a copy of the one named by `like`, with the given fields overridden.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Troop", deny_unknown_fields)]
pub struct TroopFile {
    pub name: String,
    pub like: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<String>,
    #[serde(default, alias = "armour", skip_serializing_if = "is_default")]
    pub armor: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Option<f64>,
    /// Its move and its charge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Option<(f64, f64)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<Morale>,
    /// The troop type whose picture it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<String>,
    /// Abilities to add. Each replaces any inherited one of the same kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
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

impl ScenarioFile {
    /// A scenario with no terrain and no troops.
    pub fn blank(name: &str, size: Vector, turns: u32) -> Self {
        let table = TableFile { width: size.x, depth: size.y };
        Self { format: FORMAT, name: name.to_owned(), table, turns, ..Self::default() }
    }

    pub fn size(&self) -> Vector {
        Vector::new(self.table.width, self.table.depth)
    }

    pub fn army(&self, side: Side) -> &ArmyFile {
        [&self.red, &self.blue][side]
    }

    pub fn army_mut(&mut self, side: Side) -> &mut ArmyFile {
        if side == Side::Red { &mut self.red } else { &mut self.blue }
    }

    /// Sets a rule option, replacing any existing entry for it however that is spelled.
    pub fn set_rule(&mut self, option: &str, value: &str) {
        self.rules.retain(|name, _| !names::same(name, option));
        self.rules.insert(option.to_owned(), value.to_owned());
    }

    pub fn men_to_a_figure(&self) -> u32 {
        self.scale.unwrap_or(USUAL_SCALE).max(1)
    }

    /// Turns each unit's `men` into figures.
    pub(super) fn count_figures(&mut self) {
        let scale = self.men_to_a_figure();
        Side::BOTH.into_iter().for_each(|side| self.army_mut(side).count_figures(scale));
    }

    pub fn scale(&self) -> Scale {
        let has_figures = !self.red.figures.is_empty() || !self.blue.figures.is_empty();
        if has_figures { Scale::Skirmish } else { Scale::Mass }
    }
}

impl FeatureFile {
    pub fn new(kind: TerrainKind, shape: ShapeFile) -> Self {
        Self { kind: kind.name().replace(' ', "-"), shape, barred: None, defense: None }
    }
}

impl ShapeFile {
    /// An oval's center, or any other shape's every point.
    pub fn points_mut(&mut self) -> &mut [(f64, f64)] {
        match self {
            Self::Oval { at, .. } => std::slice::from_mut(at),
            Self::Strip { through: points, .. } | Self::Polygon(points) => points,
        }
    }

    pub fn shift(&mut self, by: Vector) {
        self.points_mut().iter_mut().for_each(|point| *point = written(Vector::from(*point) + by));
    }
}

/// A position as a file stores it, rounded to the thousandth of an inch that the rules keep.
pub fn written(at: Vector) -> (f64, f64) {
    Point::from(at).vector().into()
}

/// The figures for so many men: the nearest number, and at least one for any men at all.
pub fn figures_for(men: u32, scale: u32) -> u32 {
    (men.saturating_add(scale / 2) / scale).max(men.min(1))
}
