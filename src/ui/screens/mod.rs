//! A file for each screen.

pub mod battle;
mod handover;
pub mod house_rules;
pub mod keys;
pub mod lab;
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
use std::sync::Arc;

use crate::ai::PlayerKind;
use crate::lesson::Lesson;
use crate::record::{Game, Save};
use crate::scenario::Scenario;

/// Where a screen sends the player.
pub enum Go {
    Title,
    Picker,
    Load,
    Battle(Box<Game>, [PlayerKind; 2]),
    Lab,
    /// A finished battle, to be watched from its beginning.
    Replay(Box<Game>, [PlayerKind; 2]),
    Lessons,
    Lesson(Box<Lesson>),
    /// To be played on, or to `watch` from its beginning.
    Saved {
        save: Box<Save>,
        path: PathBuf,
        watch: bool,
    },
    /// These four open over the screen that is up. The rules may open at an article.
    Rules(Option<usize>),
    Settings,
    Keys,
    /// For this battle.
    HouseRules(Arc<Scenario>),
    Quit,
}
