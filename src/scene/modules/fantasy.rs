//! Log text and display for `battle::modules::fantasy`.

use crate::battle::modules::fantasy::Event;
use crate::battle::modules::fantasy::tribes::QUARREL;
use crate::scene::event_signs::arrow;
use crate::scene::prelude::*;

const NIGHT: &str = "Those without night sight can strike or shoot only at an enemy who is lit. While unlit \
    themselves, they move at half rate and cannot charge.";

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Night => narrator.card("Night", &[], [Line::result(NIGHT)]),
            Self::Fear { unit, of, ref roll } => {
                let source = of.map_or("something unseen".to_owned(), |source| narrator.name(source));
                let who = format!("{}, before {source}", narrator.name(unit));
                let result =
                    narrator.does(unit, if roll.passed() { "stand firm." } else { "flee the field." });
                let cause = narrator.does(unit, &format!("must check for fear of {source}"));
                narrator.caused(
                    &cause,
                    "Fear",
                    &[&[unit], of.as_slice()].concat(),
                    working::checked(who, roll, result),
                )
            }
            Self::Tribes { unit, rival, die } => {
                let result = match die <= QUARREL {
                    true => narrator.does(unit, &format!("fall on {}.", narrator.name(rival))),
                    false => "They keep the peace.".to_owned(),
                };
                let cause = narrator.names(&[unit, rival], " and ") + " are of different tribes";
                let roll = Line::roll(&[die], die > QUARREL, "A roll of 4 or more obeys");
                narrator.caused(
                    &cause,
                    "Rival orcs",
                    &[unit, rival],
                    [Line::note(&cause), roll, Line::result(result)],
                )
            }
            Self::Paralyzed { unit, by, figures, until_freed } => {
                let who = match figures {
                    _ if narrator.0.unit(unit).troop.is_lone() => narrator.does(unit, "are"),
                    1 => format!("1 of {} is", narrator.name(unit)),
                    _ => format!("{figures} of {} are", narrator.name(unit)),
                };
                let until = match until_freed {
                    true => "until an elf, a hero or a wizard comes within 1″",
                    false => "for all of next turn",
                };
                let result = format!("{who} paralyzed by {}, {until}.", narrator.name(by));
                narrator.card("Paralysis", &[unit, by], [Line::result(result)])
            }
            Self::Freed { unit, by: Some(by) } => {
                narrator.remark_about(unit, "are freed from paralysis by", by)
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
            Self::Tribes { unit, .. } => vec![prompter.by(unit, "Rival orcs", 1, ": 4 or more obeys")],
            _ => Vec::new(),
        }
    }

    fn signs(&self, view: &View) -> Vec<Sign> {
        match *self {
            Self::Fear { unit, of: Some(source), .. } => vec![arrow(&view[source], &view[unit])],
            Self::Tribes { unit, rival, .. } => vec![arrow(&view[unit], &view[rival])],
            _ => Vec::new(),
        }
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
