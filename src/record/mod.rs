//! A battle with its history: undo, saves and replays.

mod game;
mod real_dice;
mod reel;
mod save;
mod timeline;

pub use game::{Divergence, Game, Remark, Rewind, Unfolding};
pub use real_dice::Trial;
pub use reel::{Frame, Recorder, Reel};
pub use save::{Contents, Opened, Save, open, replace_file};
pub use timeline::Timeline;

#[cfg(test)]
mod tests;
