//! What people write: scenario and army files, their validation, and the battles that ship with the game.

pub mod army;
mod custom;
mod feature;
mod figure_names;
mod file;
mod gear;
mod ground;
mod landscape;
mod layout;
mod ledges;
mod load;
mod mettle;
mod misgivings;
mod model;
mod outline;
mod problem;
pub mod ranges;
mod recruit;
mod reserves;
mod single;
pub mod source;
pub mod stock;
mod survey;
mod unit;
mod validate;
mod writing;
mod zone;

pub use army::Army;
pub use feature::Bar;
pub use figure_names::title_of_one;
#[cfg(test)]
pub use file::TableFile;
pub use file::{
    ArmyFile, FeatureFile, FigureFile, ObjectiveFile, ScenarioFile, ShapeFile, UnitFile, written,
};
pub use gear::gear_names;
pub use ground::{Feature, Ground};
pub use landscape::{Landscape, Patch};
pub use layout::Layout;
pub use mettle::{Host, Mettle};
pub use misgivings::points;
pub use model::{Muster, Scale, Scenario, Side, UnitId};
pub use problem::{Place, Problem};
pub use recruit::Recruit;
pub use reserves::Reserve;
pub use single::{Look, Single};
pub use survey::{PROPS, Survey, TABLE_SIDE, TURNS};
pub use unit::UNIT_FIGURES;
pub use zone::Zone;

#[cfg(test)]
mod tests;
