//! Log text and display for `battle::modules::individual_initiative`.

use crate::battle::modules::individual_initiative::{Event, Roll, Stage};
use crate::scene::order_of_action::by_his_die;
use crate::scene::prelude::*;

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
                Some(Entry::new(*free, "Surprise", &[], lines.chain([Line::result(result)])))
            }
            Self::Rolled { throws, order } => {
                let line = |roll: &Roll| {
                    let mut text = format!("{} scores {}", narrator.name(roll.unit), roll.score());
                    if roll.bonus != 0 {
                        text += &format!(" ({} Dexterity)", signed(roll.bonus));
                    }
                    Line::roll(&[roll.die], roll.bonus > 0, text)
                };
                let mut lines = Vec::new();
                for (at, throw) in throws.iter().enumerate() {
                    lines.extend((at > 0).then(|| Line::note("A tie, so these roll again")));
                    lines.extend(throw.iter().map(line));
                }
                let tied = order.iter().any(|place| place.units.len() > 1);
                lines.extend(tied.then(|| Line::note("Those who tie act together")));
                let places = order.iter().map(|place| narrator.names(&place.units, " with "));
                lines.push(Line::result(format!("They act in this order: {}.", list(places, ", "))));
                narrator.card("Individual initiative", &[], lines)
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
            Self::Rolled { ref throws, .. } => {
                let call = |roll: &Roll| prompter.by(roll.unit, "Initiative", 1, ": the highest acts first");
                throws.iter().flatten().map(call).collect()
            }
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
                    facts.set(format!("{name}.roll{again}"), roll.die);
                    facts.set(format!("{name}.score{again}"), roll.score())
                })
            }),
            _ => facts,
        };
    }

    fn turns(&self, view: &View) -> Vec<Turn> {
        let Self::Go { stage: Stage::Movement, units } = self else { return Vec::new() };
        units.iter().map(|&unit| Turn::of(view, unit, "move", &by_his_die(view, unit))).collect()
    }
}
