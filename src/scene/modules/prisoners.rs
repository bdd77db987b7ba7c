//! Log text and display for `battle::modules::prisoners`.

use crate::battle::modules::prisoners::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Prisoners { unit, enemy, dice, taken, guards, killed } = *self;
        let roll = dice.map(|dice| {
            Line::roll(
                &dice,
                taken > 0,
                format!("The winner's die is {}, and the loser's {}", dice[0], dice[1]),
            )
        });
        let (loser, guards) = (narrator.name(enemy), count(guards, "guard", "guards"));
        let verb = match (taken, killed) {
            (0, _) => "take nobody.",
            (_, true) => &format!("give no quarter to {taken} of {loser}."),
            _ => &format!("take {taken} of {loser}, and send {guards} off with them."),
        };
        let result = narrator.does(unit, verb);
        narrator.card("Prisoners", &[unit, enemy], roll.into_iter().chain([Line::result(result)]))
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Prisoners { unit, dice: Some(_), .. } = *self else { return Vec::new() };
        vec![prompter.by(unit, "Prisoners", 2, ": their die, then the loser's")]
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("prisoners", "Prisoners", "A beaten unit loses prisoners, and the winner must spare guards for them.")),
        ]
    }
}
