//! Log text and display for `battle::modules::wagons`.

use crate::battle::modules::wagons::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Taken { wagon, by } = *self;
        let sentence =
            narrator.does(by, &format!("reach {}, which no friend is touching.", narrator.name(wagon)));
        narrator.card("A wagon is taken", &[by, wagon], [Line::result(sentence)])
    }
}
