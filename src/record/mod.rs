//! A battle with its history: undo, saves and replays.

mod game;
mod reel;
mod save;

pub use game::Game;
pub use reel::{Frame, Recorder, Reel};
pub use save::{Opened, Save, open, replace_file};

#[cfg(test)]
mod tests;
