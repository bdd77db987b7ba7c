//! Log entries for the creatures of the Fantasy Supplement.

use crate::battle::{DeathCause, Detachment, Exposure, Placing};
use crate::rules::ability::DiesTo;
use crate::rules::fantasy::{self, Stroke};
use crate::scene::prelude::*;

pub fn line_title(line: fantasy::Line) -> &'static str {
    match line {
        fantasy::Line::EnchantedArrow => "Enchanted arrow",
        fantasy::Line::DragonShot => "A shot at a dragon",
        fantasy::Line::Venom => "A deadly bite",
        fantasy::Line::Torch => "Fire against a treant",
        _ => "Fantasy combat",
    }
}

impl Narrator<'_> {
    pub(super) fn fantasy(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::Duel { unit, enemy, ref roll, line } => {
                let result = match line.stroke(roll) {
                    Stroke::Nothing => "No effect.".to_owned(),
                    Stroke::DrivesBack => self.does(enemy, "are driven back."),
                    Stroke::Kills => self.losses(enemy, 1) + ".",
                };
                let total = format!("The roll comes to {}, against {}", roll.total(), roll.check.needs);
                let attack = self.does(unit, &format!("attack {}", self.name(enemy)));
                let lines = [
                    Line::note(&attack),
                    Line::note(working::strike(line, &roll.check)),
                    Line::roll(&roll.dice, line.stroke(roll) != Stroke::Nothing, total),
                    Line::result(result),
                ];
                self.caused(&attack, line_title(line), &[unit, enemy], lines)
            }
            E::Hits { unit, hits, wounds, killed } => {
                let taken = format!("take {}", count(hits, "hit", "hits"));
                let tally = match self.0.unit(unit).troop.fantastic()?.dies_to {
                    DiesTo::Nothing | DiesTo::InAll(1) => return None,
                    DiesTo::AtOnce(each) | DiesTo::InAll(each) if killed > 0 => format!(", and {each} kill"),
                    DiesTo::AtOnce(each) => format!(", of the {each} at once that would kill"),
                    DiesTo::InAll(each) => format!(": {wounds} so far, of the {each} that kill"),
                };
                self.remark(&[unit], &(taken + &tally))
            }
            E::Detached { unit, figures, why: Detachment::Paralyzed } => {
                let verb =
                    format!("leave {figures} paralyzed behind, who are out of the battle but not lost");
                self.remark(&[unit], &verb)
            }
            E::Summoned { unit, exchanged: true, .. } => {
                self.remark(&[unit], "change places with an illusion. The enemy is not told which is which")
            }
            E::Summoned { unit, illusory: true, .. } => {
                self.remark(&[unit], "appear: an illusion, which the enemy takes for real")
            }
            E::Summoned { unit, .. } => self.remark(&[unit], "appear"),
            E::Placed { unit, why: Placing::Company(host), .. } => self.remark_about(unit, "keep with", host),
            E::Placed { unit, why: Placing::Landing, .. } => {
                self.remark(&[unit], "must come down, on the nearest clear ground")
            }
            E::Placed { unit, .. } => self.remark(&[unit], "are thrust out of the magic circle"),
            E::Revealed { unit, why } => match why {
                Exposure::Met => self.remark(&[unit], "are found at arm's length"),
                Exposure::Attacked => self.remark(&[unit], "can be seen, having attacked or used magic"),
                Exposure::Struck => self.remark(&[unit], "can be seen, having been struck"),
                Exposure::Detected(_) => self.remark(&[unit], "are detected"),
                Exposure::InTheOpen => self.remark(&[unit], "come into view"),
                Exposure::Double(other) => {
                    self.remark(&[unit, other], "are seen in two places, and one is an illusion")
                }
            },
            E::Vanished { unit } => self.remark(&[unit], "vanish from the enemy's sight"),
            E::Thwarted { unit, confused: true } => {
                self.remark(&[unit], "are confused: any move is reversed, and there is no charge or shot")
            }
            E::Thwarted { unit, .. } => {
                self.remark(&[unit], "cannot obey, for things are not as they seemed")
            }
            E::Bane { unit, bane, ref struck, ref saves } => {
                let (title, verb) = match bane {
                    DeathCause::Immolation => ("Immolation", "burn every ordinary figure that it touches"),
                    DeathCause::Petrifaction => ("Turned to stone", "petrify whoever touches it"),
                    DeathCause::Scalding => ("Boiling oil", "pour oil that burns as a fireball does"),
                    DeathCause::Gaze => ("A basilisk's gaze", "look at the nearest who faces it"),
                    DeathCause::Arrow => ("Enchanted arrow", "shoot, and cannot miss"),
                };
                let cause = self.does(unit, verb);
                let entry =
                    self.blast_entry(title, unit, vec![Line::note(&cause)], saves, struck, Vec::new())?;
                Some(entry.caused_by(&cause))
            }
            _ => None,
        }
    }
}
