//! Log entries for the creatures of the Fantasy Supplement.

use super::{Entry, Narrator};
use crate::battle::{BattleEvent, DeathCause, Exposure, Placing};
use crate::rules::ability::DiesTo;
use crate::rules::fantasy::{self, Stroke};
use crate::scene::working::{self, Line, count};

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
                let lines = [
                    Line::note(format!("{} at {}", self.name(unit), self.name(enemy))),
                    Line::note(working::strike(line, &roll.check)),
                    Line::roll(
                        &roll.dice,
                        line.stroke(roll) != Stroke::Nothing,
                        format!("{} against {}", roll.total(), roll.check.needs),
                    ),
                    Line::result(result),
                ];
                self.card(line_title(line), &[unit, enemy], lines)
            }
            E::Hits { unit, hits, wounds, killed } => {
                let taken = format!("take {}", count(hits, "hit", "hits"));
                let tally = match self.0.unit(unit).troop.fantastic()?.dies_to {
                    DiesTo::InAll(1) => return None,
                    DiesTo::AtOnce(each) | DiesTo::InAll(each) if killed > 0 => format!(", and {each} kill"),
                    DiesTo::AtOnce(each) => format!(", of the {each} at once that would kill"),
                    DiesTo::InAll(each) => format!(": {wounds} so far, of the {each} that kill"),
                    DiesTo::Nothing => return None,
                };
                self.remark(&[unit], &(taken + &tally))
            }
            E::Company { hero, unit, joined: true } => {
                self.remark(&[hero, unit], &format!("join {}", self.name(unit)))
            }
            E::Company { hero, unit, .. } => {
                self.remark(&[hero, unit], &format!("leave {}", self.name(unit)))
            }
            E::Placed { unit, why: Placing::Company(host), .. } => {
                self.remark(&[unit, host], &format!("keep with {}", self.name(host)))
            }
            E::Placed { unit, why: Placing::Landing, .. } => {
                self.remark(&[unit], "must come down, on the nearest clear ground")
            }
            E::Placed { unit, .. } => self.remark(&[unit], "are thrust out of the magic circle"),
            E::Revealed { unit, why } => {
                let how = match why {
                    Exposure::Met => "are found at arm's length".to_owned(),
                    Exposure::Attacked => "can be seen, having attacked or used magic".to_owned(),
                    Exposure::Struck => "can be seen, having been struck".to_owned(),
                    Exposure::Detected(_) => "are detected".to_owned(),
                    Exposure::InTheOpen => "come into view".to_owned(),
                    Exposure::Double(other) => {
                        return self.remark(&[unit, other], "are seen in two places, and one is an illusion");
                    }
                };
                self.remark(&[unit], &how)
            }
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
                    DeathCause::Gaze => ("A basilisk's gaze", "look at the nearest who faces it"),
                    DeathCause::Arrow => ("Enchanted arrow", "shoot, and cannot miss"),
                };
                self.blast_entry(
                    title,
                    unit,
                    vec![Line::note(self.does(unit, verb))],
                    saves,
                    struck,
                    Vec::new(),
                )
            }
            _ => None,
        }
    }
}
