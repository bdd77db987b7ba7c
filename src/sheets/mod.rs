//! Sheets to print, for playing a battle on a real table: its map, its rosters and the rule tables that it needs.

mod boxes;
mod briefing;
mod castle;
mod drawing;
mod entry;
mod font;
mod grid;
mod map;
mod pages;
mod pdf;
mod roster;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::battle::Battle;
use crate::rules::{Dice, Rulebook};
use crate::scenario::map::Jpeg;
use crate::scenario::{Army, ScenarioFile, Validator};
pub use pdf::{HEADING, Paper};
use prelude::*;

/// Imports shared by the files of `sheets`.
mod prelude {
    pub use super::boxes::Boxes;
    pub use super::drawing::{Drawing, Ink, Mark, circle, point};
    pub use super::entry::Entry;
    pub use super::font::{Face, Style};
    pub use super::pages::{HEIGHT, Pages, WIDTH};
    pub use crate::battle::{Unit, View, Viewer};
    pub use crate::geometry::Vector;
    pub use crate::rules::names::capital;
    pub use crate::rules::{Ability, Options, TerrainKind, Troop};
    pub use crate::scenario::{Scenario, Side, points};
    pub use crate::scene::working::{count, list};
}

pub struct Sheets {
    title: String,
    pages: Vec<Drawing>,
    /// The scenario's own picture of its ground, made pale and gray.
    picture: Option<Jpeg>,
}

fn opening(scenario: Arc<Scenario>) -> View {
    Battle::new(scenario, Dice::seeded(0)).table().clone()
}

impl Sheets {
    /// The set-up. With no `side` the sheets are the referee's, and show the secrets of both.
    pub fn of_scenario(scenario: Arc<Scenario>, side: Option<Side>) -> Self {
        Self::of_table(&opening(scenario), side.map_or(Viewer::Referee, Viewer::Side))
    }

    /// A battle as it stands. With no `side` they show only what both players know, until the battle is over.
    pub fn of_battle(table: &View, side: Option<Side>) -> Self {
        let is_over = table.progress.outcome.is_some();
        Self::of_table(table, if is_over { Viewer::Referee } else { side.map_or(Viewer::Both, Viewer::Side) })
    }

    fn of_table(table: &View, viewer: Viewer) -> Self {
        let (view, mut pages) = (&table.seen_by(viewer), Pages::default());
        let (scenario, entries) = (&view.scenario, Entry::all(view));
        let title = if scenario.file.name.trim().is_empty() { "A battle" } else { &scenario.file.name };
        let picture = scenario.map().and_then(|map| map.picture.for_print());
        briefing::opening(&mut pages, title, view, viewer);
        let closer_maps = map::add(&mut pages, view, &entries, picture.is_some());
        briefing::conditions(&mut pages, view);
        for map in closer_maps {
            pages.gap(8.0);
            pages.add(map);
        }
        // Where the rosters have secrets, each has its own page, so that it can be handed to its player.
        let has_secrets = Side::BOTH.into_iter().any(|side| view.has_secrets_of(side));
        let is_private = has_secrets && viewer == Viewer::Referee && view.progress.outcome.is_none();
        for side in Side::BOTH {
            if is_private {
                pages.new_page();
            }
            roster::add(&mut pages, view, &entries, side, true);
        }
        if is_private {
            pages.new_page();
        }
        castle::add(&mut pages, view, viewer);
        tables::add(&mut pages, view, &entries);
        Self { title: title.to_owned(), pages: pages.finish(title), picture }
    }

    /// A roster, and the tables that the army needs against any enemy.
    pub fn of_army(army: &Army, options: &Options) -> Result<Self, String> {
        let mut file =
            ScenarioFile { rules: options.changes(), ..ScenarioFile::blank("", Vector::splat(96.0), 1) };
        army.enlist(&mut file, Side::Red);
        let validator = Validator::off_the_table(file, Rulebook::stock(), army.scale());
        if let Some(problem) = validator.problems.first() {
            return Err(problem.to_string());
        }
        let (view, mut pages) = (&opening(Arc::new(validator.scenario)), Pages::default());
        let title = if army.troops.name.trim().is_empty() { "An army" } else { &army.troops.name };
        let entries = Entry::all(view);
        roster::add(&mut pages, view, &entries, Side::Red, false);
        tables::add(&mut pages, view, &entries);
        Ok(Self { title: title.to_owned(), pages: pages.finish(title), picture: None })
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    /// Whether some text has letters that are not in the fonts. They print as empty boxes.
    pub fn lacks_letters(&self) -> bool {
        let lacks =
            |(_, mark): (_, &Mark)| matches!(mark, Mark::Text { text, .. } if !Face::Regular.has_all(text));
        self.pages.iter().flat_map(Drawing::each_mark).any(lacks)
    }

    pub fn pdf(&self, paper: Paper) -> Result<Vec<u8>, String> {
        pdf::write(&self.title, &self.pages, self.picture.as_ref(), paper)
    }
}
