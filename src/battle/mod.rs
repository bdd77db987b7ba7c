//! A battle in its own ECS world. It posts a [`Decision`], takes an [`Order`], and reports
//! [`BattleEvent`]s; [`check`] is the only way in.

mod agenda;
mod check;
pub mod commander;
mod components;
mod decision;
pub mod deed;
mod engine;
mod event;
mod event_rule;
pub mod fantasy;
mod fatigue;
pub mod field;
pub mod fire;
pub mod individual;
mod losses;
pub mod magic;
pub mod melee;
pub mod morale;
pub mod movement;
mod order;
mod playback;
mod referee;
mod refusal;
mod resume;
mod secrets;
mod settle;
mod simultaneous;
pub mod skirmish;
mod snapshot;
pub mod trial;
mod turn;
mod unit;
mod victory;
mod view;
pub mod war_round;

pub use check::{Plan, check};
pub use components::{Change, Fate, FigureId, FleeingKind};
pub use decision::{Decision, Offer, Question};
pub use engine::{Battle, Stalled};
pub use event::{BattleEvent, Blast, BlastKind, Blows, Exchange, Gait, Occasion, Opening, Track};
pub use losses::Detachment;
pub use morale::charge_check::{Threat, when_charged};
pub use order::{Order, Route, Shot};
pub use refusal::Refusal;
pub use secrets::{EventFilter, Viewer};
pub use snapshot::Snapshot;
pub use turn::Phase;
pub use unit::Unit;
pub use victory::{Ending, Outcome};
pub use view::{COMMAND_RANGE, View};

/// What every file of rule systems needs.
mod prelude {
    pub use bevy::ecs::prelude::*;
    pub use serde::{Deserialize, Serialize};

    pub use super::agenda::Step;
    pub use super::components::*;
    pub use super::referee::{Referee, Roller, Units};
    pub use super::{BattleEvent, Gait, Offer, Question, Refusal, Unit, View};
    pub use crate::geometry::{Angle, Pose, Rect, TOLERANCE, Vector, within};
    pub use crate::rules::melee::Aspect;
    pub use crate::rules::{Ability, Formation, Inches};
    pub use crate::scenario::{Side, UnitId};
}

#[cfg(test)]
pub mod tests;
