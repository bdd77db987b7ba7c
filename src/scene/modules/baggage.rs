//! The words of `battle::modules::baggage`.

use crate::battle::modules::baggage::Event;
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
}
