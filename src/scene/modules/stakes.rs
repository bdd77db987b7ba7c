//! Log text and display for `battle::modules::stakes`.

use crate::battle::modules::stakes::{Event, IMPALES};
use crate::scene::prelude::*;

impl Words for Event {
    fn is_at_work(_: &View, unit: &Unit) -> bool {
        unit.activity.idle && (unit.modules.stakes.planted || unit.modules.stakes.planting.is_some())
    }

    fn condition(_: &View, unit: &Unit) -> Option<&'static str> {
        unit.modules.stakes.planting.map(|_| "planting")
    }

    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Planted { unit, done: true } => narrator.remark(&[unit], "have planted their stakes"),
            Self::Planted { unit, .. } => {
                narrator.remark(&[unit], "are disturbed, and must begin their stakes again")
            }
            Self::Impaled { unit, ref dice } => {
                let dice = dice.iter().map(|&face| (face, face >= IMPALES));
                let roll = Line::hits(dice, "a die for each horse that crosses: 4+ impales it");
                let loss = narrator.losses(unit, roll.dice.iter().filter(|die| die.hit).count()) + ".";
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
        let Self::Impaled { unit, ref dice } = *self else { return Vec::new() };
        vec![prompter.by(unit, "Stakes", dice.len(), ": 4 or more impales a horse")]
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("stakes", "Stakes", "Longbowmen may plant stakes, once a battle.")),
        ]
    }
}
