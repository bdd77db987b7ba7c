//! Log text and display for `battle::modules::withdrawal`.

use super::goals;
use crate::battle::modules::withdrawal::{Event, TURNS, edge_sought};
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Ordered { side } = *self;
        let rule = format!("Whoever is still in melee after {TURNS} turns is cut off.");
        Some(Entry::new(
            Some(side),
            "Withdrawal",
            &[],
            [Line::result(self.headline(narrator.0)?), Line::note(rule)],
        ))
    }

    fn headline(&self, scenario: &Scenario) -> Option<String> {
        let Self::Ordered { side } = *self;
        Some(format!(
            "{} gives up the field, and withdraws to the {}.",
            side.title(),
            scenario.withdraws_by[side]?.name()
        ))
    }

    fn table_signs(view: &View) -> Vec<Sign> {
        Side::BOTH
            .into_iter()
            .filter_map(|side| Some(goals::exit(view, side, edge_sought(view, side)?)))
            .flatten()
            .collect()
    }
}
