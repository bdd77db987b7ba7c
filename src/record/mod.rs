//! A battle with its history: undo, saves and replays.

mod failure;
mod game;
mod real_dice;
mod reel;
mod save;
mod timeline;

pub use failure::guarded;
pub use game::{Divergence, Game, Remark, Rewind, Unfolding};
pub use real_dice::Trial;
pub use reel::{Frame, Recorder, Reel};
pub use save::{Contents, Opened, Save, Stamp, open, replace_file};
pub use timeline::Timeline;

#[cfg(test)]
mod tests;

#[cfg(test)]
mod released;
