//! Log text and display for `battle::modules::mixed_units`.

use crate::battle::modules::mixed_units::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Rearranged { unit, to_the_rear } = *self;
        narrator.remark(
            &[unit],
            if to_the_rear {
                "send the missile men to the rear, out of the fight"
            } else {
                "bring the missile men back to their places"
            },
        )
    }

    fn seconds(&self) -> f32 {
        0.6
    }
}
