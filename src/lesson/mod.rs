//! Lessons: scripted or recorded orders, dice and captions over a real battle.

mod beats;
mod changes;
pub mod draft;
mod event_names;
mod facts;
mod file;
mod highlights;
mod labels;
mod load;
mod log_captions;
mod recorded;
mod scenarios;
mod script;
mod siege;
pub mod stock;

/// Imports shared by the files of `lesson`.
mod prelude {
    pub use std::sync::Arc;

    pub use crate::battle::{BattleEvent, Decision, Gait, Order, Phase, Question, View};
    pub use crate::geometry::Vector;
    pub use crate::record::{Frame, Recorder, Recording};
    pub use crate::rules::{Dice, names};
    pub use crate::scenario::source::Source;
    pub use crate::scenario::{Scenario, Side, UnitId};
    pub use crate::scene::narration::{Entry, narrate};
    pub use crate::scene::working::list;
}

pub use beats::{Beat, Part};
pub use changes::{Arms, Changes};
pub use file::Highlight;
pub use load::Listing;

use crate::record::{Divergence, Game, Recording};

#[derive(Clone, Debug)]
pub struct Lesson {
    pub name: String,
    pub summary: String,
    /// Whether the parts are shown together, to be compared.
    pub side_by_side: bool,
    /// Each is a battle of its own. There is at least one, with at least one beat.
    pub parts: Vec<Part>,
}

impl Lesson {
    /// A battle so far: its briefing, and then a beat for each entry of its log.
    pub fn of_battle(game: &Game) -> Result<Self, Divergence> {
        let file = &game.table().scenario.file;
        let parts = vec![Part::of_battle(Recording::of_game(game)?)];
        Ok(Self { name: file.name.clone(), summary: String::new(), side_by_side: false, parts })
    }
}

#[cfg(test)]
mod tests;

#[cfg(test)]
mod released;
