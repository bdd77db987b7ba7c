//! A battle with its history: undo, saves and replays.

mod edition;
mod failure;
mod files;
mod game;
#[cfg(test)]
mod layout;
mod migrations;
mod real_dice;
mod recording;
mod reloading;
mod save;
mod saved;
mod timeline;
mod undo;

pub use edition::EarlierPlay;
pub use failure::catch_panic;
pub use files::{overwrite_file, replace_file};
pub use game::{Divergence, Explanation, Game, Rewind, Steppable};
pub use real_dice::PendingRoll;
pub use recording::{Frame, Recorder, Recording};
pub use reloading::{LatestPlay, Seen};
pub use save::{Contents, Opened, Save, Stamp, checksum, heading, open};
pub use timeline::Timeline;

#[cfg(test)]
mod tests;

#[cfg(test)]
mod released;
