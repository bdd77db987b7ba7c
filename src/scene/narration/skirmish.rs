//! Log entries for combat between single figures.

use crate::battle::{Action, Battering, Exchange};
use crate::rules::man_to_man::{Effect, Place, Stroke};
use crate::rules::melee::Aspect;
use crate::scene::prelude::*;
use crate::scene::{blow_working, doors};

impl Narrator<'_> {
    pub(super) fn skirmish(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::Locked { unit, enemy, aspect, ref roll_off } => {
                let mut verb = format!("engage {}", self.name(enemy));
                if aspect != Aspect::Front {
                    verb += &format!(" on his {}", aspect.title());
                }
                if roll_off.is_empty() {
                    return self.remark(&[unit, enemy], &verb);
                }
                let rolls = roll_off.iter().map(|&[his, other]| {
                    let text = format!("{} {his}, {} {other}", self.name(unit), self.name(enemy));
                    Line::hits([(his, his > other), (other, false)], text)
                });
                let result = Line::result(self.does(unit, &verb) + ".");
                self.card("Who attacks?", &[unit, enemy], rolls.chain([result]))
            }
            E::Berserk { unit, enemy } => self.remark_about(unit, "are berserk, and go for", enemy),
            E::Acted { unit, action } => {
                let verb = match action {
                    Action::OpenDoor => "open the door",
                    Action::BatterDoor => "batter the door",
                    Action::Mount => "mount",
                    Action::Dismount => "dismount",
                };
                self.remark(&[unit], &format!("{verb}, for half a move"))
            }
            E::Battered(battering @ Battering { unit, tool, die, left, .. }) => {
                let more = count(left, "more hit", "more hits");
                let result = match (battering.hits(), left) {
                    (_, 0) => "The door is broken down.".to_owned(),
                    (true, _) => format!("A hit. It breaks after {more}."),
                    (false, _) => format!("It holds, and breaks after {more}."),
                };
                let cause = self.does(unit, "batter the door, for half a move");
                let lines = [
                    Line::note(&cause),
                    Line::roll(&[die], battering.hits(), doors::needs(tool)),
                    Line::result(result),
                ];
                self.caused(&cause, "The barred door", &[unit], lines)
            }
            E::TooDark { unit, enemy } => self.remark(
                &[unit, enemy],
                &format!("cannot strike {}: it is too dark, and no light falls on him", self.name(enemy)),
            ),
            E::Shot { unit, target, occasion, ref roll } => {
                let victim = self.name(target) + if roll.shot.is_at_horse() { "'s horse" } else { "" };
                let result = match roll.kills() {
                    true if !roll.shot.is_at_horse() && self.is_fantastic(target) => "A hit.",
                    true => &format!("{victim} is killed."),
                    false => "A miss.",
                };
                let shot = self.does(unit, &format!("shoot at {victim}"));
                let lines = [
                    Line::note(&shot),
                    Line::note(blow_working::shot(&roll.shot)),
                    rolled(roll.dice, roll.shot.check.natural(), roll.kills()),
                    Line::result(result),
                ];
                self.caused(&shot, occasion_title(occasion), &[unit, target], lines)
            }
            E::Parries { unit, enemy, parry, blows } => {
                let lines =
                    [Line::result(self.does(unit, "parry.")), Line::note(blow_working::parry(parry, blows))];
                self.card("Parry", &[unit, enemy], lines)
            }
            E::FirstBlow(ref exchange) => self.exchange(exchange),
            E::Blow { unit, enemy, stroke, ref roll, .. } => {
                let horse = if stroke.place == Place::Horse { "'s horse" } else { "" };
                let hit = !matches!(roll.effect(), Effect::Misses | Effect::Parried);
                let result = match roll.effect() {
                    Effect::Kills if self.is_fantastic(enemy) => "A hit.".to_owned(),
                    _ => blow_working::effect(roll, &self.name(enemy)),
                };
                let needs = Line::note(blow_working::blow(&roll.blow));
                let lines = [needs, rolled(roll.dice, roll.blow.needs(), hit), Line::result(result)];
                let title = format!("{}{horse} strikes", self.name(unit));
                let entry =
                    self.caused(&format!("{title} at {}", self.name(enemy)), title, &[unit, enemy], lines)?;
                Some(entry.in_melee(if hit { MeleePart::Result } else { MeleePart::Miss }))
            }
            E::WeaponBroke { unit, weapon, draws } => {
                let next =
                    draws.map_or("has nothing left".to_owned(), |next| format!("draws his {}", next.title()));
                let weapon = format!("{}'s {}", self.name(unit), weapon.title());
                let line = format!("{weapon} is broken. He loses his remaining blows, and {next}.");
                Some(self.card("Broken weapon", &[unit], [Line::result(line)])?.in_melee(MeleePart::Result))
            }
            E::Thrown { unit, die, turns, .. } => {
                let verb = match turns {
                    0 => "land on his feet.",
                    _ => &format!("lie stunned for this turn and {} more.", count(turns, "turn", "turns")),
                };
                let roll = Line::roll(&[die], turns == 0, "A roll of 1 or 2 escapes a stunning");
                let lines = [roll, Line::result(self.does(unit, verb))];
                let entry =
                    self.caused(&self.does(unit, "are thrown from his horse"), "Thrown", &[unit], lines)?;
                Some(entry.in_melee(MeleePart::Result))
            }
            E::Recovered { unit } => self.remark(&[unit], "get to his feet"),
            E::BandCheck { ref men, dead, of, ref roll } => {
                let spec = self.0.unit(*men.first()?);
                let (side, are) = (spec.side.title(), if dead == 1 { "is" } else { "are" });
                let why = format!("{dead} of {side}'s {of} {are} dead: a check for its {}", spec.troop.title);
                let verb =
                    [["flee the field", "flees the field"], ["stay", "stays"]][usize::from(roll.passed())];
                let result = format!("{} {}.", self.names(men, ", "), verb[usize::from(men.len() == 1)]);
                let cause = format!("With {dead} of its {of} dead, {side} must check morale");
                self.caused(&cause, "Morale", men, working::checked(why, roll, result))
            }
            _ => None,
        }
    }

    fn exchange(&self, Exchange { men, round, opening, strokes }: &Exchange) -> Option<Entry> {
        let (names, first) = (men.map(|man| self.name(man)), opening.first);
        let mut lines = vec![Line::note(names.join(" against "))];
        let opens = |stroke: &&Stroke| matches!(stroke.place, Place::First(_));
        lines.push(Line::result(match (strokes.first(), strokes.iter().find(opens)) {
            (None, _) => "Both parry, and no blow is struck.".to_owned(),
            (_, Some(_)) => {
                format!("{} strikes first: {}.", names[first], blow_working::precedence(*opening))
            }
            (Some(stroke), None) => format!("{} strikes unanswered.", names[stroke.by]),
        }));
        let order = blow_working::order(strokes, *opening, names.each_ref().map(String::as_str));
        lines.extend((strokes.len() > 1).then(|| Line::note(format!("The order of blows: {order}"))));
        let lead = strokes.first().map_or(first, |stroke| stroke.by);
        let sentence = match strokes.is_empty() {
            true => format!("{} and {} both parry, and no blow is struck.", names[0], names[1]),
            false => format!("{} fights {}, and has the first blow.", names[lead], names[lead.other()]),
        };
        let entry = self.card(format!("Melee, round {round}"), &[men[lead], men[lead.other()]], lines)?;
        Some(entry.saying(sentence).in_melee(MeleePart::Opening))
    }
}

fn rolled(dice: [u8; 2], natural: i32, hit: bool) -> Line {
    Line::roll(&dice, hit, format!("{}, rolls {}", blow_working::needs(natural), dice[0] + dice[1]))
}
