//! Log text and display for `battle::modules::magic`.

use crate::battle::modules::magic::{Event, Lapse, Stage};
use crate::rules::fantasy::CastResult;
use crate::scene::narration::magic::{casting, complexity, gist};
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Spell { unit, casting: None, .. } => narrator.remark(&[unit], "cast a spell in secret"),
            Self::Spell { unit, casting: Some(cast), stage } => {
                let (title, whose) =
                    (cast.spell.title(), format!("{}'s {}", narrator.name(unit), cast.spell.title()));
                match stage {
                    Stage::Begun => narrator.remark(&[unit], &format!("cast {}", casting(narrator.0, cast))),
                    Stage::Rolled(needs, dice) => {
                        let result = match needs.result(dice) {
                            CastResult::Now => "It works.",
                            CastResult::NextTurn => "It will work next turn, if he is not disturbed.",
                            CastResult::Never => "It fails.",
                        };
                        let total = format!("The roll comes to {}: {}", dice[0] + dice[1], complexity(needs));
                        let roll = Line::roll(&dice, needs.result(dice) != CastResult::Never, total);
                        let lines = [Line::note(whose), roll, Line::result(result)];
                        let cause = narrator.does(unit, &format!("roll to cast {title}"));
                        narrator.caused(&cause, "Spell complexity", &[unit], lines)
                    }
                    Stage::Works => narrator.card(title, &[unit], [Line::result(gist(cast.spell))]),
                    Stage::Maintained => narrator.remark(&[unit], &format!("keep up {title}")),
                    Stage::Ended(why) => {
                        let why = match why {
                            Lapse::Dropped => "is let go",
                            Lapse::Disturbed => "is broken, for he has been disturbed",
                            Lapse::Expired => "has run its course",
                            Lapse::Dispelled => "is dispelled",
                            Lapse::Undone => "comes to an end",
                        };
                        narrator.card(format!("{whose} {why}."), &[unit], [])
                    }
                }
            }
            Self::Counter { unit, caster, ref roll } => {
                let who = narrator.names(&[unit, caster], " against ");
                let result = if roll.passed() { "The spell is countered." } else { "The spell stands." };
                let cause = narrator.does(unit, &format!("try to counter {}", narrator.name(caster)));
                narrator.caused(&cause, "Counter-spell", &[unit, caster], working::checked(who, roll, result))
            }
            Self::RollOff { unit, rival, ref rolls } => {
                let rolls =
                    rolls.iter().map(|dice| Line::roll(dice, dice[0] > dice[1], list(dice, " against ")));
                let result =
                    format!("{} counters on 7, and {} on 8.", narrator.name(unit), narrator.name(rival));
                narrator.card("Two casters of one rank", &[unit, rival], rolls.chain([Line::result(result)]))
            }
        }
    }

    fn seconds(&self) -> f32 {
        match self {
            Self::Spell { stage: Stage::Maintained | Stage::Ended(_), .. } => 0.6,
            Self::Spell { .. } => 1.2,
            Self::Counter { .. } => 1.4,
            Self::RollOff { .. } => 0.0,
        }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Spell { unit, stage: Stage::Rolled(needs, _), .. } => {
                vec![prompter.by(unit, "Spell complexity", 2, &format!(": {}", complexity(needs)))]
            }
            Self::Counter { unit, ref roll, .. } => vec![prompter.check(unit, "Counter-spell", &roll.check)],
            Self::RollOff { ref rolls, .. } => {
                prompter.each("Two casters of one rank", "Red's die, then Blue's", rolls.len())
            }
            _ => Vec::new(),
        }
    }

    fn condition(view: &View, unit: &Unit) -> Option<&'static str> {
        view.progress.modules.magic.delayed.iter().any(|delayed| delayed.0 == unit.id).then_some("casting")
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("Heroes and magic", ("spell-complexity", "Spell complexity", "A spell must be rolled for, and may be delayed or fail.")),
        ]
    }
}
