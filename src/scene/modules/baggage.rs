//! Log text and display for `battle::modules::baggage`.

use crate::battle::modules::baggage::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Looted { unit, ref defenders } = *self;
        let found = Line::result(narrator.does(unit, "find the enemy's baggage."));
        let guards = narrator.names(defenders, " and ");
        let alarm = defenders.first().map(|_| Line::result(format!("{guards} must go to save it.")));
        narrator.card("Baggage", &[&[unit], &defenders[..]].concat(), [found].into_iter().chain(alarm))
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("baggage", "Baggage", "Each side hides its baggage on its own edge. Looting it draws the guards off.")),
        ]
    }
}
