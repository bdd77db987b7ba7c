//! A scenario that has been checked and can be played.

use std::ops::{Index, IndexMut};

use super::prelude::*;
use crate::rules::Tables;
use crate::rules::names::named_enum;

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Side: name {
        #[default]
        Red = "red",
        Blue = "blue",
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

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

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Scale: name {
        /// One figure is twenty men, and they fight in units.
        #[default]
        Mass = "mass",
        /// One figure is one man.
        Skirmish = "skirmish",
    }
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
    /// For a mixed unit, each troop type and its figures, from the front left. `troop` is then the unit as a whole.
    pub types: Vec<(Arc<Troop>, u32)>,
    /// The sub-commander whom it is under.
    pub under: Option<UnitId>,
    pub is_sub_commander: bool,
    /// This saves searching the troop type's abilities whenever enemies are listed.
    pub is_wagon: bool,
    /// It begins hidden in cover.
    pub in_ambush: bool,
    /// The reinforcements of its side that it arrives with. It starts off the table, and counts in its army's strength.
    pub arrives: Option<usize>,
    /// A victory condition depends on it.
    pub is_named_in_a_goal: bool,
    /// The id of its first figure. The others follow.
    pub first_figure: u32,
}

impl UnitSpec {
    /// One figure with its troop type's title and armor, not yet placed.
    pub(super) fn new(side: Side, troop: Arc<Troop>) -> Self {
        Self {
            side,
            name: troop.title.clone(),
            armor: troop.armor,
            is_wagon: troop.has(Ability::Wagon),
            troop,
            figures: 1,
            files: 1,
            formation: Formation::Loose,
            pose: Pose::default(),
            single: None,
            tribe: None,
            reserve: None,
            ratings: Ratings::default(),
            types: Vec::new(),
            under: None,
            is_sub_commander: false,
            in_ambush: false,
            arrives: None,
            is_named_in_a_goal: false,
            first_figure: 0,
        }
    }
    pub fn layout(&self) -> Layout {
        Layout::new(&self.troop, self.figures, self.files)
    }

    pub fn body(&self) -> Rect {
        self.layout().body(self.pose)
    }

    /// Any terrain under `body` that this unit cannot stand in.
    pub fn barred_by(&self, ground: &Ground, body: &Rect) -> Option<TerrainKind> {
        ground.closed_under(body, self.walker())
    }

    pub fn walker(&self) -> Walker {
        Walker::of(&self.troop, self.formation != Formation::Loose)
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
    pub siege: Option<Siege>,
    /// Each side's victory conditions, and its reinforcements.
    pub goals: [Vec<Goal>; 2],
    pub withdraws_by: [Option<Edge>; 2],
    pub reinforcements: [Vec<Reinforcement>; 2],
    pub scale: Scale,
    pub units: Vec<Arc<UnitSpec>>,
    pub army_ratings: [ArmyRatings; 2],
    /// The longest range of any unit's missile weapon, in inches.
    pub longest_range: f64,
    /// Whether any Fantasy Supplement rule can apply. Other battles skip those rules.
    pub is_fantasy: bool,
    /// Whether either side can know something that the other does not, written orders aside.
    pub has_secrets: bool,
    pub has_wagons: bool,
    /// How its ground has been changed in play, and the scenario as it was before.
    pub(super) changed: Option<(TerrainChanges, Arc<Self>)>,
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

    /// Red's units and then Blue's, without the reserves.
    pub fn starting_units(&self) -> impl Iterator<Item = &UnitSpec> {
        self.units.iter().map(Arc::as_ref).filter(|unit| unit.reserve.is_none())
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &UnitSpec> {
        self.starting_units().filter(move |unit| unit.side == side)
    }

    pub fn army_name(&self, side: Side) -> &str {
        let name = &self.file.army(side).name;
        if name.is_empty() { side.title() } else { name }
    }

    pub fn points(&self, side: Side) -> f64 {
        self.army(side).map(|unit| unit.worth(unit.figures)).sum()
    }

    /// The men that these figures stand for, if the scenario gives its scale.
    pub fn men(&self, unit: UnitId, figures: u32) -> Option<u32> {
        self.file.scale.filter(|_| self.unit(unit).troop.has_ranks()).map(|scale| scale * figures)
    }

    /// The same table with every reinforcement standing where it will arrive, for the editor and for maps.
    pub fn with_all_arrived(mut self) -> Self {
        self.units
            .iter_mut()
            .filter(|unit| unit.arrives.is_some())
            .for_each(|unit| Arc::make_mut(unit).arrives = None);
        self
    }

    pub fn figures(&self) -> u32 {
        self.starting_units().map(|unit| unit.figures).sum()
    }
}
