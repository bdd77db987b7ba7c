//! A file for each screen.

pub mod battle;
mod handover;
pub mod lessons;
pub mod load;
mod menu;
pub mod picker;
mod result;
pub mod title;

use crate::ai::PlayerKind;
use crate::lesson::Lesson;
use crate::record::Game;

/// Where a screen sends the player.
pub enum Go {
    Title,
    Picker,
    Load,
    Battle(Box<Game>, [PlayerKind; 2]),
    Lessons,
    Lesson(Box<Lesson>),
    Quit,
}
