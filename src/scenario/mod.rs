//! What people write: the scenario file, its validation, and the battles that ship with the game.

mod custom;
mod file;
mod gear;
mod ground;
mod landscape;
mod layout;
mod mettle;
mod misgivings;
mod model;
mod reserves;
mod single;
pub mod source;
pub mod stock;
mod validate;

pub use file::ScenarioFile;
#[cfg(any(test, feature = "bench"))]
pub use file::ShapeFile;
#[cfg(test)]
pub use file::{FeatureFile, FigureFile, ObjectiveFile, TableFile, UnitFile};
pub use gear::outfit;
pub use ground::{Feature, Ground};
pub use landscape::{Landscape, Patch};
pub use layout::Layout;
pub use mettle::{Host, Mettle};
pub use model::{Muster, Scenario, Side, UnitId};
pub use reserves::Reserve;
pub use single::{Look, Single};

#[cfg(test)]
mod tests;
