//! Log text and display for `battle::modules::individual_initiative`.

use crate::battle::View;
use crate::battle::modules::individual_initiative::{Event, Roll, Stage};
use crate::scenario::Side;
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::facts::Facts;
use crate::scene::modules::Words;
use crate::scene::narration::variants::signed;
use crate::scene::narration::{Entry, Narrator, name};
use crate::scene::order_of_action::{Turn, by_his_die};
use crate::scene::working::{Line, list};

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match self {
            Self::Surprise { dice, free } => {
                let most = narrator.0.rulebook.variants.initiative.surprised_on;
                let rolls = Side::BOTH.map(|side| {
                    let how = match dice[side] <= most {
                        true if narrator.0.army_ratings[side.other()].noisy => {
                            "would be surprised, but has seen or heard them coming"
                        }
                        true => "is surprised",
                        false => "is on its guard",
                    };
                    Line::roll(&[dice[side]], dice[side] > most, format!("{} {how}", side.title()))
                });
                let result = free.map_or("Neither side has a free round.".to_owned(), |side| {
                    format!("{} has a free round, with all its attacks.", side.title())
                });
                let lines =
                    [Line::note(format!("A side is surprised on 1 to {most}"))].into_iter().chain(rolls);
                narrator
                    .card("Surprise", &[], lines.chain([Line::result(result)]))
                    .map(|entry| Entry { side: *free, ..entry })
            }
            Self::Rolled { throws, order } => {
                let line = |roll: &Roll| {
                    let bonus = if roll.bonus == 0 {
                        String::new()
                    } else {
                        format!(" ({} Dexterity)", signed(roll.bonus))
                    };
                    Line::roll(
                        &[roll.die],
                        roll.bonus > 0,
                        format!("{}: {}{bonus}", narrator.name(roll.unit), roll.score()),
                    )
                };
                let throws = throws.iter().enumerate().flat_map(|(at, throw)| {
                    (at > 0)
                        .then(|| Line::note("A tie, so these roll again"))
                        .into_iter()
                        .chain(throw.iter().map(line))
                });
                let places = order
                    .iter()
                    .map(|place| list(place.units.iter().map(|&unit| narrator.name(unit)), " with "));
                let tied = order
                    .iter()
                    .any(|place| place.units.len() > 1)
                    .then(|| Line::note("Those who tie act together"));
                let result = Line::result(format!("In order: {}.", list(places, ", ")));
                narrator.card("Individual initiative", &[], throws.chain(tied).chain([result]))
            }
            Self::Go { .. } => None,
            &Self::CastsInMelee(unit) => {
                narrator.remark(&[unit], "are in melee, which under individual initiative stops no spell")
            }
        }
    }

    fn seconds(&self) -> f32 {
        if let Self::Go { .. } = self { 0.0 } else { 1.0 }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Surprise { .. } => prompter.each("Surprise", "Red's die, then Blue's", 1),
            Self::Rolled { ref throws, .. } => throws
                .iter()
                .flatten()
                .map(|roll| prompter.by(roll.unit, "Initiative", 1, ": the highest acts first".to_owned()))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn facts(&self, view: &View, facts: &mut Facts) {
        match *self {
            Self::Surprise { dice, .. } => facts.set("red", dice[0]).set("blue", dice[1]),
            Self::Rolled { ref throws, .. } => throws.iter().enumerate().fold(facts, |facts, (at, throw)| {
                let again = if at == 0 { "" } else { "-again" };
                throw.iter().fold(facts, |facts, roll| {
                    let name = view[roll.unit].name();
                    facts
                        .set(format!("{name}.roll{again}"), roll.die)
                        .set(format!("{name}.score{again}"), roll.score())
                })
            }),
            _ => facts,
        };
    }

    fn turn(&self, view: &View) -> Option<Turn> {
        Some(match *self {
            Self::Go { stage: Stage::Movement, ref units } => Turn {
                who: format!("{}: move", list(units.iter().map(|&unit| name(&view.scenario, unit)), ", ")),
                ..Turn::of(view, units[0], "", &by_his_die(view, units[0]))
            },
            _ => return None,
        })
    }
}
