//! What every battle has: the turn, movement, fire, melee, morale and victory. It calls the battle's scale through
//! [`scale::ScaleRules`] and the modules through [`hooks::Hooks`], and names none of them.

pub mod agenda;
pub mod check;
pub mod commander;
pub mod draft;
pub mod fatigue;
pub mod fire;
pub mod hooks;
pub mod losses;
pub mod melee;
pub mod morale;
pub mod movement;
pub mod pace;
pub mod placing;
pub mod playback;
pub mod referee;
mod saved;
pub mod scale;
pub mod secrets;
pub mod special_move;
pub mod turn;
pub mod victory;
pub mod wounds;

/// Imports shared by all rule systems.
pub(super) mod prelude {
    pub(crate) use super::agenda::steps;
    pub use super::agenda::{ModuleStep, Pair, Step, to_steps};
    pub use super::check::Plan;
    pub use super::fatigue::Effort;
    pub use super::fire::{Aim, Shooting};
    pub use super::hooks::{GivingWay, Hooks, LineOfFire, ModuleRules, Modules};
    pub use super::losses::Casualties;
    pub use super::morale::{fleeing::Break, morale_check};
    pub use super::movement::{Mover, Travel};
    pub use super::playback::Rebuild;
    pub use super::referee::{Referee, Roller, Units};
    pub use crate::battle::state::prelude::*;
    pub use crate::rules::melee::{Fighter, Pool};
    pub use crate::rules::missile::Volley;
    pub use crate::rules::morale::MoraleResult;
    pub(crate) use crate::rules::options::options;
    pub use crate::rules::options::{Extra, Sequence};
}
