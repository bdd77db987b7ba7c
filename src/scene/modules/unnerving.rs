//! Log text and display for `battle::modules::unnerving`.

use crate::battle::modules::unnerving::{Event, Shock};
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Unnerved { unit, why, ref roll } = *self;
        let why = match why {
            Shock::Leader => "the leader is dead",
            Shock::Spell => "a spell has struck their side",
            Shock::Monster => "a first meeting with a fantastic foe",
        };
        let result = narrator.does(unit, if roll.passed() { "stay." } else { "flee the field." });
        narrator.caused(
            &format!("A morale check for {}: {why}", narrator.name(unit)),
            "Unnerved",
            &[unit],
            working::checked(format!("{}: {why}", narrator.name(unit)), roll, result),
        )
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Unnerved { unit, ref roll, .. } = *self;
        vec![prompter.check(unit, "Unnerved", &roll.check)]
    }

    fn facts(&self, _view: &View, facts: &mut Facts) {
        let Self::Unnerved { ref roll, .. } = *self;
        facts.check(roll);
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("Swap the rules", ("unnerving-checks", "Unnerving checks", "With Chainmail's morale, hirelings also check at a leader's death, a spell, or their first monster.")),
        ]
    }
}
