//! Log text and display for `battle::modules::weather`.

use crate::battle::modules::weather::Event;
use crate::rules::weather::Sky;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Weather { die: Some(die), sky } = *self else {
            let mud = "From now on moves are halved, and there is no road bonus or impetus.";
            return narrator.card("Mud", &[], [Line::result(mud)]);
        };
        let effect = match sky {
            Sky::Hot => ": each move and each round tires as two",
            Sky::HardRain => ": three turns of it will make mud",
            _ => "",
        };
        let roll = Line::roll(&[die], false, "The die is read on the weather table");
        narrator.card("Weather", &[], [roll, Line::result(format!("{}{effect}.", sky.title()))])
    }

    fn seconds(&self) -> f32 {
        0.0
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Weather { die: Some(_), .. } = self else { return Vec::new() };
        vec![prompter.open("Weather", 1, "One die, on the weather table".to_owned())]
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("The field", ("weather", "Weather", "Rolled in turn 1, and then in every even turn. Heat tires, and three turns of hard rain make mud.")),
            ("The field", ("season", "Season", "Excess heat comes only in summer.")),
        ]
    }
}
