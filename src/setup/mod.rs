//! Making a battle: terrain cards, armies bought with points, deployment, and a scenario from a battle in play.

mod buy_army;
pub mod cards;
pub mod catalog;
mod deploy;
mod goal;
mod line_up;
pub mod lists;
pub mod names;
mod neutrals;
mod position;
pub mod prices;
mod quick;
pub mod random;
mod scale;
pub mod siege;
mod story;
mod torches;
pub mod typed;

pub use deploy::{deploy, find_room};
pub use goal::Goal;
pub use line_up::line_up;
#[cfg(feature = "bench")]
pub use lists::LISTS;
pub use position::scenario_of;
pub use prices::FAIR_PRICES;
pub use quick::{Choice, Quick, Recipe};
pub use torches::give_torches;

/// Imports shared by all of `setup`.
mod prelude {
    pub use super::lists::{LISTS, List};
    pub use super::random::{Purpose, Random};
    pub use crate::geometry::Vector;
    pub use crate::rules::{Ability, Formation, Rulebook, TerrainKind};
    pub use crate::scenario::*;
}

#[cfg(test)]
mod tests;
