//! Log text and display for `battle::modules::weather`.

use crate::battle::modules::weather::Event;
use crate::rules::weather::Sky;
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::working::Line;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Weather { die: Some(die), sky } => {
                let effect = match sky {
                    Sky::Hot => ": each move and each round tires as two",
                    Sky::HardRain => ": three turns of it will make mud",
                    _ => "",
                };
                narrator.card(
                    "Weather",
                    &[],
                    [
                        Line::roll(&[die], false, "on the weather table"),
                        Line::result(format!("{}{effect}.", sky.title())),
                    ],
                )
            }
            Self::Weather { .. } => narrator.card(
                "Mud",
                &[],
                [Line::result("From now on moves are halved, and there is no road bonus or impetus.")],
            ),
        }
    }

    fn seconds(&self) -> f32 {
        0.0
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Weather { die: Some(_), .. } => {
                vec![prompter.open("Weather", 1, "One die, on the weather table".to_owned())]
            }
            _ => Vec::new(),
        }
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("weather", "Weather", "Rolled in turn 1, and then in every even turn. Heat tires, and three turns of hard rain make mud.")),
            ("The field", ("season", "Season", "Excess heat comes only in summer.")),
        ]
    }
}
