//! A file for each screen.

pub mod battle;
mod handover;
pub mod keys;
pub mod lessons;
pub mod load;
mod menu;
pub mod picker;
mod result;
mod review;
pub mod rules;
pub mod settings;
mod timeline;
pub mod title;

use std::path::PathBuf;

use crate::ai::PlayerKind;
use crate::lesson::Lesson;
use crate::record::{Game, Save};

/// Where a screen sends the player.
pub enum Go {
    Title,
    Picker,
    Load,
    Battle(Box<Game>, [PlayerKind; 2]),
    Lessons,
    Lesson(Box<Lesson>),
    /// To be played on, or to `watch` from its beginning.
    Saved {
        save: Box<Save>,
        path: PathBuf,
        watch: bool,
    },
    /// These three open over the screen that is up. The rules may open at an article.
    Rules(Option<usize>),
    Settings,
    Keys,
    Quit,
}
