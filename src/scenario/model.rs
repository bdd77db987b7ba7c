//! A scenario that has been checked and can be played.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ArmyRatings, Ground, Layout, Ratings, Reserve, ScenarioFile, Single, TerrainChanges, Zone};
use crate::geometry::{Pose, Rect, Vector};
use crate::rules::{Armor, Formation, Options, Rulebook, Tables, TerrainKind, Troop};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Red,
    Blue,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub const NAMES: [(&str, Self); 2] = [("red", Self::Red), ("blue", Self::Blue)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self].0
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Red", "Blue"][self]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// One figure is twenty men, and they fight in units.
    #[default]
    Mass,
    /// One figure is one man.
    Skirmish,
}

impl Scale {
    pub const NAMES: [(&str, Self); 2] = [("mass", Self::Mass), ("skirmish", Self::Skirmish)];
}

/// A unit's index in the scenario: Red's units in the order written, then Blue's, then the reserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub u32);

impl UnitId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A unit as it is at the start of the battle.
#[derive(Clone, Debug, PartialEq)]
// Every simulation thread reads this, so align it away from the cache line of its `Arc`'s reference count.
#[repr(align(128))]
pub struct UnitSpec {
    pub side: Side,
    pub name: String,
    pub troop: Arc<Troop>,
    pub armor: Armor,
    pub figures: u32,
    pub files: u32,
    pub formation: Formation,
    pub pose: Pose,
    /// The figure's arms and look, if this is a single figure in a skirmish.
    pub single: Option<Single>,
    /// The tribe, for orcs only.
    pub tribe: Option<String>,
    /// Set for a unit that can be summoned. It starts off the table, and does not count in its army's strength.
    pub reserve: Option<Reserve>,
    pub ratings: Ratings,
}

impl UnitSpec {
    pub fn layout(&self) -> Layout {
        Layout::new(&self.troop, self.figures, self.files)
    }

    pub fn body(&self) -> Rect {
        self.layout().body(self.pose)
    }

    /// Any terrain under `body` that this unit cannot stand in.
    pub fn barred_by(&self, ground: &Ground, body: &Rect) -> Option<TerrainKind> {
        ground.closed_under(body, self.formation != Formation::Loose, self.troop.engine().is_some())
    }

    /// The base of one of its figures.
    pub fn base(&self, pose: Pose) -> Rect {
        let (width, depth) = self.troop.base();
        Rect { round: self.single.is_some(), ..Rect::new(pose, width, depth) }
    }

    pub fn scale(&self) -> Scale {
        if self.single.is_some() { Scale::Skirmish } else { Scale::Mass }
    }

    /// The unit's troop type. A single rider who is not `mounted` uses his type on foot.
    pub fn troop_when(&self, mounted: bool) -> &Troop {
        self.single.as_ref().filter(|_| !mounted).map_or(&self.troop, |single| &single.on_foot)
    }

    /// The points of this many of its figures.
    pub fn worth(&self, figures: u32) -> f64 {
        self.troop.cost(self.figures) * f64::from(figures) / f64::from(self.figures)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The scenario as written, with any options given later merged in.
    pub file: ScenarioFile,
    pub rulebook: Arc<Rulebook>,
    pub options: Options,
    pub ground: Ground,
    pub objectives: Vec<(String, Vector)>,
    /// The side that holds each objective when the battle begins.
    pub first_holders: Vec<Option<Side>>,
    /// What stands beside the objectives' flags, by the name of its picture.
    pub props: Vec<(&'static str, Vector)>,
    pub zones: Option<[Zone; 2]>,
    pub scale: Scale,
    pub units: Vec<Arc<UnitSpec>>,
    pub army_ratings: [ArmyRatings; 2],
    /// The longest range of any unit's missile weapon, in inches.
    pub longest_range: f64,
    /// Whether any Fantasy Supplement rule can apply. Other battles skip those rules.
    pub is_fantasy: bool,
    /// Whether either side can know something that the other does not, written orders aside.
    pub has_secrets: bool,
    /// How its ground has been changed in play, and the scenario as it was before.
    pub(super) with_terrain_changes: Option<(TerrainChanges, Arc<Self>)>,
}

impl Scenario {
    pub fn tables(&self) -> &Tables {
        &self.rulebook.tables
    }

    /// Whether one figure stands for one man.
    pub fn is_skirmish(&self) -> bool {
        self.scale == Scale::Skirmish
    }

    pub fn unit(&self, id: UnitId) -> &UnitSpec {
        &self.units[id.index()]
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &UnitSpec> {
        self.units.iter().map(Arc::as_ref).filter(move |unit| unit.side == side && unit.reserve.is_none())
    }

    pub fn army_name(&self, side: Side) -> &str {
        let name = &self.file.army(side).name;
        if name.is_empty() { side.title() } else { name }
    }

    pub fn points(&self, side: Side) -> f64 {
        self.army(side).map(|unit| unit.worth(unit.figures)).sum()
    }

    pub fn figures(&self) -> u32 {
        Side::BOTH.into_iter().flat_map(|side| self.army(side)).map(|unit| unit.figures).sum()
    }
}
