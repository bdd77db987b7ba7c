//! Graphics and text for positions and events.

pub mod abilities;
pub mod banners;
pub mod blow_working;
pub mod calls;
pub mod display;
pub mod doors;
pub mod event_signs;
pub mod facts;
pub mod figures;
pub mod grade_working;
pub mod grammar;
pub mod ground;
pub mod house_rules;
pub mod joust;
pub mod modules;
pub mod motion;
pub mod narration;
pub mod order_of_action;
pub mod reach;
pub mod reference;
mod scale;
pub mod signs;
mod single;
pub mod sounds;
pub mod turn_summary;
pub mod variant_signs;
pub mod working;

/// Imports shared by the files of `scene`, other than `ground`.
mod prelude {
    pub use super::calls::{Call, RollPrompter};
    pub use super::facts::Facts;
    pub use super::house_rules::HouseRule;
    pub use super::modules::Words;
    pub use super::narration::variants::signed;
    pub use super::narration::{Entry, MeleePart, Narrator, name, occasion_title};
    pub use super::order_of_action::Turn;
    pub use super::signs::{Ink, Sign};
    pub use super::working::{self, Line, count, list, modifiers, on_die, or_more, percent};
    pub use crate::battle::{BattleEvent, BlastKind, FireTiming, Gait, Unit, View, WoundEvent};
    pub use crate::geometry::{Angle, Pose, Rect, Vector};
    pub use crate::rules::checks::{Check, CheckRoll};
    pub use crate::rules::{Ability, Inches, Options, TerrainKind, Troop};
    pub use crate::scenario::{Scenario, Side, UnitId};
}
