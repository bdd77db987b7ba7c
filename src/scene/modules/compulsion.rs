//! Log text and display for `battle::modules::compulsion`.

use crate::battle::View;
use crate::battle::modules::compulsion::{Compulsion, Event};
use crate::rules::obedience::KNIGHTS_HOLD;
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::event_signs::arrow;
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::signs::Sign;
use crate::scene::working::Line;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Compelled { unit, enemy: Some(enemy), die: Some(die), .. } => {
                let result = match die < KNIGHTS_HOLD {
                    true => narrator.does(unit, &format!("charge {} unbidden.", narrator.name(enemy))),
                    false => narrator.does(unit, "wait for orders."),
                };
                narrator.card(
                    "Knights' obedience",
                    &[unit, enemy],
                    [
                        Line::roll(&[die], die >= KNIGHTS_HOLD, "only a 6 holds them back"),
                        Line::result(result),
                    ],
                )
            }
            Self::Compelled { unit, enemy, why, .. } => {
                let mark = enemy.map_or(String::new(), |enemy| narrator.name(enemy));
                let verb = match why {
                    Compulsion::Knights | Compulsion::Example => {
                        format!("see friends going in, and go for {mark} unbidden")
                    }
                    Compulsion::Desert => "make for the nearest edge, to go home".to_owned(),
                    Compulsion::Baggage => "hurry to save the baggage".to_owned(),
                    Compulsion::Chase => format!("gallop after {mark}"),
                    Compulsion::Rival => format!("must attack a rival: {mark}"),
                    Compulsion::Loose => format!("are loose, and in a rage at {mark}"),
                };
                narrator.remark(&[unit].into_iter().chain(enemy).collect::<Vec<_>>(), &verb)
            }
        }
    }

    fn seconds(&self) -> f32 {
        1.2
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Compelled { unit, die: Some(_), .. } => {
                vec![prompter.by(unit, "Knights' obedience", 1, ": only a 6 holds them back".to_owned())]
            }
            _ => Vec::new(),
        }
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
