//! Log entries for attacks on men who have hit points, and for healing.

use crate::rules::variants::armor::{Attack, AttackRoll, Damage, TO_HIT};
use crate::scene::prelude::*;

/// "sword against chain: hits on 14 or more on a d20, for d6 damage".
pub fn attack(attack: &Attack) -> String {
    let damage = match attack.damage {
        Damage::Rolled { sides, reduction: 0 } => format!("for d{sides} damage"),
        Damage::Rolled { sides, reduction } => format!("for d{sides} damage less {reduction}"),
        Damage::Penetrating { sides, value, fixed } => {
            format!("then must roll over {value} on a d{sides} for {fixed} damage")
        }
    };
    let dents = attack.ablates.map_or(String::new(), |(bare, left)| {
        format!("; from {bare} it wears the armor, which has {left} left")
    });
    let (arm, armor, plus) = (attack.arm.title(), attack.body_armor.title(), modifiers(&attack.modifiers));
    format!("{arm} against {armor}: hits on {} or more on a d20{plus}, {damage}{dents}", attack.needs)
}

fn dice(roll: &AttackRoll) -> impl Iterator<Item = Line> {
    let (taken, damage) = (roll.damage_taken(), roll.attack.damage);
    let needs = format!("needs {}, rolls {}", roll.attack.natural(), roll.to_hit);
    let to_hit = Line::die(roll.to_hit, TO_HIT, roll.hits(), needs);
    let smite = if roll.smite > 0 { format!(", with {} for the Griffon", roll.smite) } else { String::new() };
    let words = match damage {
        _ if taken.dent > 0 => format!("{} off the armor", taken.dent),
        Damage::Penetrating { value, .. } if taken.wound == 0 => format!("not over {value}"),
        Damage::Rolled { reduction: less @ 1.., .. } => format!("less {less}{smite}: {} damage", taken.wound),
        _ => format!("{} damage{smite}", taken.wound),
    };
    [to_hit].into_iter().chain(roll.die.map(|die| Line::die(die, damage.sides(), taken.wound > 0, words)))
}

impl Narrator<'_> {
    pub(in crate::scene::narration) fn wounds(&self, event: &WoundEvent) -> Option<Entry> {
        match *event {
            WoundEvent::Attacked { unit, enemy, occasion, ref roll, health } => {
                let (taken, victim) = (roll.damage_taken(), self.name(enemy));
                let result = match (health.after(taken).left, roll.attack.ablates) {
                    (0, _) if taken.wound > 0 => format!("{victim} is killed."),
                    (left, _) if taken.wound > 0 => {
                        format!("{victim} is down to {left} of {} hit points.", health.most)
                    }
                    (_, Some((_, left))) if taken.dent == left => format!("{victim}'s armor is ruined."),
                    _ if roll.die.is_some() => format!("{victim}'s armor stops it."),
                    _ => "A miss.".to_owned(),
                };
                let title = occasion.map_or(format!("{} strikes", self.name(unit)), |occasion| {
                    occasion_title(occasion).to_owned()
                });
                let verb = if occasion.is_some() { "shoot" } else { "strike" };
                let cause = self.does(unit, &format!("{verb} at {victim}"));
                let who = occasion.map(|_| Line::note(&cause));
                let lines = who.into_iter().chain([Line::note(attack(&roll.attack))]).chain(dice(roll));
                let entry =
                    self.caused(&cause, title, &[unit, enemy], lines.chain([Line::result(result)]))?;
                let part =
                    if taken.wound > 0 || taken.dent > 0 { MeleePart::Result } else { MeleePart::Miss };
                Some(if occasion.is_some() { entry } else { entry.in_melee(part) })
            }
            WoundEvent::Healed { unit, patient, points, health } => {
                let whom = if patient == unit { "himself".to_owned() } else { self.name(patient) };
                let points = count(points, "point", "points");
                let verb = format!("heal {whom} by {points}, to {} of {}.", health.left, health.most);
                self.card("Healing", &[unit, patient], [Line::result(self.does(unit, &verb))])
            }
        }
    }
}
