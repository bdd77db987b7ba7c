//! Log text and display for `battle::modules::stakes`.

use crate::battle::modules::stakes::{Event, IMPALES};
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::working::{Die, Line};

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Planted { unit, done: true } => narrator.remark(&[unit], "have planted their stakes"),
            Self::Planted { unit, .. } => {
                narrator.remark(&[unit], "are disturbed, and must begin their stakes again")
            }
            Self::Impaled { unit, ref dice } => {
                let dice: Vec<_> =
                    dice.iter().map(|&face| Die { face, hit: face >= IMPALES, sides: 6 }).collect();
                let loss = narrator.losses(unit, dice.iter().filter(|die| die.hit).count()) + ".";
                let roll = Line { dice, ..Line::note("a die for each horse that crosses: 4+ impales it") };
                narrator.card("Stakes", &[unit], [roll, Line::result(loss)])
            }
        }
    }

    fn seconds(&self) -> f32 {
        match self {
            Self::Impaled { .. } => 1.2,
            Self::Planted { .. } => 0.0,
        }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Impaled { unit, ref dice } => {
                vec![prompter.by(unit, "Stakes", dice.len(), ": 4 or more impales a horse".to_owned())]
            }
            _ => Vec::new(),
        }
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("stakes", "Stakes", "Longbowmen may plant stakes, once a battle.")),
        ]
    }
}
