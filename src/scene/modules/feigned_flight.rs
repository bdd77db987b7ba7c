//! Log text and display for `battle::modules::feigned_flight`.

use crate::battle::modules::feigned_flight::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Lured { unit, by, die, most } = *self;
        let result = narrator.does(unit, if die <= most { "must give chase." } else { "are not taken in." });
        let roll = Line::roll(&[die], die > most, format!("On a roll of 1 to {most} they follow"));
        let cause = narrator.does(by, "pretend to flee");
        narrator.caused(&cause, "Feigned flight", &[unit, by], [roll, Line::result(result)])
    }

    fn seconds(&self) -> f32 {
        1.2
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Lured { unit, most, .. } = *self;
        vec![prompter.by(unit, "Feigned flight", 1, &format!(": 1 to {most} follows"))]
    }
}
