//! A battle's data: components, orders, events, and the view of the table. No rule runs here.

mod casting;
mod causes;
mod components;
mod decision;
mod event;
mod event_rule;
mod man_to_man;
mod modules;
mod move_plan;
mod movement;
mod order;
mod progress;
mod refusal;
mod saved;
mod secrets;
mod unit;
mod unit_list;
mod unit_state;
mod view;

pub use casting::*;
pub use causes::*;
pub use components::*;
pub use decision::*;
pub use event::*;
pub use man_to_man::*;
pub use modules::*;
pub use move_plan::*;
pub use movement::*;
pub use order::*;
pub use progress::*;
pub use refusal::*;
pub use secrets::*;
pub use unit::*;
pub use unit_list::*;
pub use unit_state::*;
pub use view::*;

/// Imports shared by all of `battle`.
pub(super) mod prelude {
    pub use bevy::ecs::prelude::{
        Bundle, Commands, Component, Entity, Has, In, Or, Query, Res, ResMut, Resource, With, Without, World,
    };

    pub use super::*;
    pub use crate::geometry::{Angle, Point, Pose, Rect, TOLERANCE, Template, Vector, within};
    pub use crate::rules::checks::{Check, CheckRoll};
    pub use crate::rules::fantasy::Spell;
    pub use crate::rules::man_to_man::{Mark, Role};
    pub use crate::rules::melee::Aspect;
    pub use crate::rules::{
        Ability, Command, Dice, Fatigue, Formation, Inches, MissileKind, Modifier, Options, Reason, Rule,
        TerrainKind,
    };
    pub use crate::scenario::{Layout, Scenario, Side, UnitId};
}
