//! What people write: scenario and army files, their validation, and the battles that ship with the game.

pub mod army;
pub mod building;
mod custom;
mod edge;
mod feature;
mod figure_names;
mod file;
mod gear;
pub mod goal;
mod ground;
mod layout;
mod ledges;
mod load;
pub mod map;
pub mod mixed;
mod model;
mod outline;
mod problem;
pub mod ranges;
mod ratings;
mod recruit;
mod references;
pub mod reinforcement;
mod reserves;
mod saved;
pub mod siege;
mod single;
mod slips;
pub mod source;
pub mod stock;
mod terrain_changes;
mod unit;
mod validate;
mod validator;
mod warnings;
mod writing;
mod zone;

pub use army::Army;
pub use edge::Edge;
pub use feature::Bar;
pub use figure_names::title_of_one;
#[cfg(test)]
pub use file::TableFile;
pub use file::{
    ArmyFile, FeatureFile, FigureFile, ObjectiveFile, PartFile, ScenarioFile, ShapeFile, TroopFile,
    USUAL_SCALE, UnitFile, figures_for, written,
};
pub use gear::gear_names;
pub use goal::{Destination, GoalFile};
pub use ground::{Feature, Ground};
pub use layout::Layout;
pub use model::{Scale, Scenario, Side, UnitId, UnitSpec};
pub use problem::{Place, Problem};
pub use ratings::{ArmyRatings, Ratings};
pub use recruit::Recruit;
pub use reinforcement::{Reinforcement, ReinforcementFile, Trigger, TriggerFile};
pub use reserves::Reserve;
pub use siege::{Siege, SiegeFile};
pub use single::{Look, Single};
pub use terrain_changes::{Patch, TerrainChanges};
pub use unit::UNIT_FIGURES;
pub use validate::{bounded, plain_name, plain_text};
pub use validator::{PROPS, TABLE_SIDE, TURNS, Validator};
pub use warnings::points;
pub use zone::Zone;

/// Imports shared by all of `scenario`.
mod prelude {
    pub use std::collections::BTreeMap;
    pub use std::ops::RangeInclusive;
    pub use std::sync::Arc;

    pub use serde::{Deserialize, Serialize};

    pub use super::file::*;
    pub use super::goal::Goal;
    pub use super::source::{FileError, Source};
    pub(super) use super::validate::*;
    pub use super::*;
    pub use crate::geometry::{Angle, Point, Pose, Rect, Region, Vector};
    pub use crate::rules::nation::Nation;
    pub use crate::rules::{
        Ability, Armor, Class, Formation, Inches, Options, Rulebook, TerrainKind, Troop, Walker, names,
    };
}

#[cfg(test)]
mod tests;
