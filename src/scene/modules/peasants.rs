//! Log text and display for `battle::modules::peasants`.

use crate::battle::modules::peasants::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Peasants { unit, enemy, ref roll } = *self;
        let what = enemy.map_or("move".to_owned(), |enemy| format!("attack {}", narrator.name(enemy)));
        let result = narrator.does(unit, if roll.passed() { "go." } else { "stay put." });
        let cause = narrator.does(unit, &format!("are ordered to {what}, and must roll to obey"));
        narrator.caused(
            &cause,
            "Peasants",
            &[unit],
            working::checked(format!("Ordered to {what}"), roll, result),
        )
    }

    fn seconds(&self) -> f32 {
        1.2
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Peasants { unit, ref roll, .. } = *self;
        vec![prompter.check(unit, "Peasants", &roll.check)]
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("peasants", "Unwilling peasants", "Peasants must roll to move, to attack and to stand.")),
        ]
    }
}
