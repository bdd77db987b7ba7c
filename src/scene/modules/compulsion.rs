//! Log text and display for `battle::modules::compulsion`.

use crate::battle::modules::compulsion::{Compulsion, Event};
use crate::rules::obedience::KNIGHTS_HOLD;
use crate::scene::event_signs::arrow;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Compelled { unit, enemy, why, die } = *self;
        let target = enemy.map_or(String::new(), |enemy| narrator.name(enemy));
        let units = [&[unit], enemy.as_slice()].concat();
        if let (Some(_), Some(die)) = (enemy, die) {
            let verb =
                if die < KNIGHTS_HOLD { &format!("charge {target} unbidden.") } else { "wait for orders." };
            let roll = Line::roll(&[die], die >= KNIGHTS_HOLD, "only a 6 holds them back");
            return narrator.card(
                "Knights' obedience",
                &units,
                [roll, Line::result(narrator.does(unit, verb))],
            );
        }
        let verb = match why {
            Compulsion::Knights | Compulsion::Example => {
                &format!("see friends going in, and go for {target} unbidden")
            }
            Compulsion::Desert => "make for the nearest edge, to go home",
            Compulsion::Baggage => "hurry to save the baggage",
            Compulsion::Chase => &format!("gallop after {target}"),
            Compulsion::Rival => &format!("must attack a rival: {target}"),
            Compulsion::Loose => &format!("are loose, and in a rage at {target}"),
        };
        narrator.remark(&units, verb)
    }

    fn seconds(&self) -> f32 {
        1.2
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Compelled { unit, die: Some(_), .. } = *self else { return Vec::new() };
        vec![prompter.by(unit, "Knights' obedience", 1, ": only a 6 holds them back")]
    }

    fn signs(&self, view: &View) -> Vec<Sign> {
        let Self::Compelled { unit, enemy, .. } = *self;
        enemy.map(|enemy| arrow(&view[unit], &view[enemy])).into_iter().collect()
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("knights", "Wilful knights", "Knights charge unordered unless they roll a 6, or the commander is with them.")),
        ]
    }
}
