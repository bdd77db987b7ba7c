use super::signed;
use crate::battle::individual::{Event, Roll};
use crate::scenario::Side;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::working::{Line, list};

impl Narrator<'_> {
    pub(in crate::scene::narration) fn individual(&self, event: &Event) -> Option<Entry> {
        match event {
            Event::Surprise { dice, free } => {
                let most = self.0.rulebook.variants.initiative.surprised_on;
                let rolls = Side::BOTH.map(|side| {
                    let how = match dice[side] <= most {
                        true if self.0.army_ratings[side.other()].noisy => {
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
                self.card("Surprise", &[], lines.chain([Line::result(result)]))
                    .map(|entry| Entry { side: *free, ..entry })
            }
            Event::Rolled { throws, order } => {
                let line = |roll: &Roll| {
                    let bonus = if roll.bonus == 0 {
                        String::new()
                    } else {
                        format!(" ({} Dexterity)", signed(roll.bonus))
                    };
                    Line::roll(
                        &[roll.die],
                        roll.bonus > 0,
                        format!("{}: {}{bonus}", self.name(roll.unit), roll.score()),
                    )
                };
                let throws = throws.iter().enumerate().flat_map(|(at, throw)| {
                    (at > 0)
                        .then(|| Line::note("A tie, so these roll again"))
                        .into_iter()
                        .chain(throw.iter().map(line))
                });
                let places =
                    order.iter().map(|place| list(place.units.iter().map(|&unit| self.name(unit)), " with "));
                let tied = order
                    .iter()
                    .any(|place| place.units.len() > 1)
                    .then(|| Line::note("Those who tie act together"));
                let result = Line::result(format!("In order: {}.", list(places, ", ")));
                self.card("Individual initiative", &[], throws.chain(tied).chain([result]))
            }
            Event::Go { .. } => None,
            &Event::CastsInMelee(unit) => {
                self.remark(&[unit], "are in melee, which under individual initiative stops no spell")
            }
        }
    }
}
