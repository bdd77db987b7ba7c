//! Running a battle: its world, its steps, and the list of its modules.

mod battle;
pub mod modules;
mod playback;
mod saved;
mod settle;
mod snapshot;
pub mod trial;

pub use battle::{Battle, Stalled};
pub use snapshot::Snapshot;
