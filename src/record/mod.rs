//! A battle with its history: undo, saves and replays.

mod game;
mod save;

pub use game::Game;
pub use save::{Opened, Save, open};

#[cfg(test)]
mod tests;
