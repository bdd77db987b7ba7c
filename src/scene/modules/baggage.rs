//! Log text and display for `battle::modules::baggage`.

use crate::battle::modules::baggage::Event;
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::working::{Line, list};

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Looted { unit, ref defenders } = *self;
        let found = Line::result(narrator.does(unit, "find the enemy's baggage."));
        let alarm = defenders.first().map(|_| {
            Line::result(format!(
                "{} must go to save it.",
                list(defenders.iter().map(|&it| narrator.name(it)), " and ")
            ))
        });
        narrator.card("Baggage", &[&[unit], &defenders[..]].concat(), [found].into_iter().chain(alarm))
    }

    fn seconds(&self) -> f32 {
        1.4
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("baggage", "Baggage", "Each side hides its baggage on its own edge. Looting it draws the guards off.")),
        ]
    }
}
