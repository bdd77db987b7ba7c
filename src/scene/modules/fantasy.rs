//! Log text and display for `battle::modules::fantasy`.

use crate::battle::View;
use crate::battle::modules::fantasy::Event;
use crate::battle::modules::fantasy::tribes::QUARREL;
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::event_signs::arrow;
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::signs::Sign;
use crate::scene::working::{self, Line};

const NIGHT: &str = "Those without night sight can strike or shoot only at an enemy who is lit. While unlit \
    themselves, they move at half rate and cannot charge.";

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Night => narrator.card("Night", &[], [Line::result(NIGHT)]),
            Self::Fear { unit, of, ref roll } => {
                let source = of.map_or("something unseen".to_owned(), |source| narrator.name(source));
                let who = Line::note(format!("{}, before {source}", narrator.name(unit)));
                let result =
                    narrator.does(unit, if roll.passed() { "stand firm." } else { "flee the field." });
                let units: Vec<_> = [unit].into_iter().chain(of).collect();
                narrator.card("Fear", &units, [who, working::check(roll), Line::result(result)])
            }
            Self::Tribes { unit, rival, die } => {
                let quarrel = die <= QUARREL;
                let result = if quarrel {
                    narrator.does(unit, &format!("fall on {}.", narrator.name(rival)))
                } else {
                    "They keep the peace.".to_owned()
                };
                let who = Line::note(format!(
                    "{} and {} are of different tribes",
                    narrator.name(unit),
                    narrator.name(rival)
                ));
                narrator.card(
                    "Rival orcs",
                    &[unit, rival],
                    [who, Line::roll(&[die], !quarrel, "4 or more obeys"), Line::result(result)],
                )
            }
            Self::Paralyzed { unit, by, figures, until_freed } => {
                let who = match narrator.0.unit(unit).troop.is_lone() {
                    true => narrator.does(unit, "are"),
                    false => format!(
                        "{figures} of {} {}",
                        narrator.name(unit),
                        if figures == 1 { "is" } else { "are" }
                    ),
                };
                let until = if until_freed {
                    "until an elf, a hero or a wizard comes within 1″"
                } else {
                    "for all of next turn"
                };
                narrator.card(
                    "Paralysis",
                    &[unit, by],
                    [Line::result(format!("{who} paralyzed by {}, {until}.", narrator.name(by)))],
                )
            }
            Self::Freed { unit, by: Some(by) } => {
                narrator.remark(&[unit, by], &format!("are freed from paralysis by {}", narrator.name(by)))
            }
            Self::Freed { unit, .. } => narrator.remark(&[unit], "can move again"),
        }
    }

    fn seconds(&self) -> f32 {
        match self {
            Self::Fear { .. } | Self::Tribes { .. } => 1.4,
            Self::Paralyzed { .. } => 1.2,
            Self::Freed { .. } => 0.7,
            Self::Night => 0.0,
        }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Fear { unit, ref roll, .. } => vec![prompter.check(unit, "Fear", &roll.check)],
            Self::Tribes { unit, .. } => {
                vec![prompter.by(unit, "Rival orcs", 1, ": 4 or more obeys".to_owned())]
            }
            _ => Vec::new(),
        }
    }

    fn signs(&self, view: &View) -> Vec<Sign> {
        let (Self::Fear { of: Some(unit), unit: enemy, .. } | Self::Tribes { unit, rival: enemy, .. }) =
            *self
        else {
            return Vec::new();
        };
        vec![arrow(&view[unit], &view[enemy])]
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("Fantasy folk", ("unseen-first-round", "Striking from nowhere", "Only sprites are safe in their first round of melee, or all who were invisible.")),
            ("Fantasy folk", ("orc-tribes", "Orc tribes", "Orcs are of one tribe unless the scenario names tribes, or every unit is a rival tribe.")),
            ("Heroes and magic", ("wizard-aids", "A wizard's company", "Troops with a wizard add 1 to morale, or to all their dice.")),
            ("Heroes and magic", ("fear", "Fear", "Super heroes, wizards and wraiths frighten all within their charge, or only those whom they charge.")),
        ]
    }
}
