//! A battle in its own ECS world. It posts a [`Decision`], takes an [`Order`], and reports
//! [`BattleEvent`]s; [`check`] is the only way in.
//!
//! The layers are `state`, `core`, `scale`, `modules`, `odds` and `engine`. Each uses only those before it.

pub mod core;
mod engine;
pub mod modules;
pub mod odds;
pub mod scale;
mod state;

pub use core::check::{Plan, check};
pub use core::morale::charge_check::when_charged;
pub(crate) use engine::modules::with_modules;
pub use engine::{Battle, Snapshot, Stalled, trial};
pub use state::*;

#[cfg(test)]
pub mod tests;
