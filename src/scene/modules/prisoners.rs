//! Log text and display for `battle::modules::prisoners`.

use crate::battle::modules::prisoners::Event;
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::working::{Line, count};

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Prisoners { unit, enemy, dice, taken, guards, killed } = *self;
        let roll = dice.map(|dice| {
            Line::roll(&dice, taken > 0, format!("the winner's {}, the loser's {}", dice[0], dice[1]))
        });
        let result = match (taken, killed) {
            (0, _) => narrator.does(unit, "take nobody."),
            (_, true) => {
                narrator.does(unit, &format!("give no quarter to {taken} of {}.", narrator.name(enemy)))
            }
            _ => narrator.does(
                unit,
                &format!(
                    "take {taken} of {}, and send {} off with them.",
                    narrator.name(enemy),
                    count(guards, "guard", "guards")
                ),
            ),
        };
        narrator.card("Prisoners", &[unit, enemy], roll.into_iter().chain([Line::result(result)]))
    }

    fn seconds(&self) -> f32 {
        1.4
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Prisoners { unit, dice: Some(_), .. } => {
                vec![prompter.by(unit, "Prisoners", 2, ": their die, then the loser's".to_owned())]
            }
            _ => Vec::new(),
        }
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("prisoners", "Prisoners", "A beaten unit loses prisoners, and the winner must spare guards for them.")),
        ]
    }
}
