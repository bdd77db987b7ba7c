//! Log entries for Chainmail's own morale: checks, flight and rallying.

use super::threat_title;
use crate::battle::{FleeingKind, Threat};
use crate::rules::Reason;
use crate::rules::morale::MoraleResult;
use crate::scene::prelude::*;

impl Narrator<'_> {
    pub(super) fn morale(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::ChargeCheck { unit, charger, ref roll, threat } => {
                let result =
                    self.does(unit, if roll.passed() { "stand." } else { "break before the charge." });
                let both = roll.check.modifiers.iter().any(|modifier| modifier.1 == Reason::BothCharging);
                let how = match threat {
                    _ if both => "meeting the charge of",
                    Threat::Any => "attacked by",
                    Threat::Horse | Threat::Pikes => "charged by",
                };
                let who = format!("{}, {how} {}", self.name(unit), self.name(charger));
                let meets = if both { "meet the charge of".to_owned() } else { format!("are {how}") };
                let cause =
                    self.does(unit, &format!("{meets} {}, and must check morale", self.name(charger)));
                self.caused(
                    &cause,
                    threat_title(threat),
                    &[unit, charger],
                    working::checked(who, roll, result),
                )
            }
            E::PostMelee { ref units, ref test } => {
                let result = test.result.map_or("The melee goes on.".to_owned(), |(side, verdict)| {
                    let verb = |troop: &Troop| match verdict {
                        _ if troop.is_lone() => "ignore morale",
                        MoraleResult::Surrenders if troop.has(Ability::NeverSurrenders) => {
                            "will not surrender, and rout"
                        }
                        _ => working::verdict(verdict),
                    };
                    let reacts = |&unit: &UnitId| self.does(unit, verb(&self.0.unit(unit).troop));
                    list(units[side].iter().map(reacts), "; ") + "."
                });
                // When units of the same side fight each other, use unit names instead of side names.
                let sides = units.each_ref().map(|units| units.first().map(|&unit| self.0.unit(unit).side));
                let names =
                    Side::BOTH.map(|side| match units[side].first().filter(|_| sides[0] == sides[1]) {
                        Some(&unit) => self.name(unit),
                        None => side.title().to_owned(),
                    });
                let mut lines = working::post_melee(test, names.each_ref().map(String::as_str));
                lines.push(Line::result(result));
                let (high, low) = (test.totals[0].max(test.totals[1]), test.totals[0].min(test.totals[1]));
                let cause = match test.result {
                    Some((loser, _)) => format!("Morale favors {}, {high} to {low}", names[1 - loser]),
                    None => format!("Morale is close, {high} to {low}"),
                };
                let entry = Entry::new(None, "Post-melee morale", &units.concat(), lines);
                Some(entry.caused_by(&cause).in_melee(MeleePart::Result))
            }
            E::CasualtyCheck { unit, lost, commander_lost, ref roll } => {
                let title = if commander_lost { "The commander is lost" } else { "Excess casualties" };
                let why = format!("{}: {lost} of {} lost", self.name(unit), self.0.unit(unit).figures);
                let result = if roll.passed() { "They hold." } else { "They will not stay." };
                let cause = match commander_lost {
                    true => self.does(unit, "must check morale, for the commander is lost"),
                    false => {
                        let of = self.0.unit(unit).figures;
                        self.does(unit, &format!("have lost {lost} of {of} figures, and must check morale"))
                    }
                };
                self.caused(&cause, title, &[unit], working::checked(why, roll, result))
            }
            E::Broke { unit, kind, caught_by } => {
                let by = caught_by?;
                let how = if kind == FleeingKind::Rout { "swept away by" } else { "thrown into disorder by" };
                self.remark(&[unit, by], &format!("are {how} {}, and must rally", self.name(by)))
            }
            E::RallyRoll { unit, die: None, .. } => self.remark(&[unit], "stand to rally"),
            E::RallyRoll { unit, count, needs, die: Some(die) } => {
                let why = format!("In turn {count} of flight, rallying needs {}", or_more(needs.into()));
                let result = self.does(unit, if die >= needs { "stand to rally." } else { "flee on." });
                self.card("Rally", &[unit], [Line::roll(&[die], die >= needs, why), Line::result(result)])
            }
            E::RallyUnderAttack { unit, die, rallied } => {
                let result = self.does(unit, if rallied { "turn, and fight." } else { "strike no blow." });
                let roll = Line::roll(&[die], rallied, "A roll of 1 or 2 rallies them");
                let cause = self.does(unit, "are attacked while fleeing");
                self.caused(&cause, "Attacked in flight", &[unit], [roll, Line::result(result)])
            }
            E::Rallied { unit, by_commander: true } if self.0.options.commander_stays => {
                self.remark(&[unit], "are rallied by the commander, who must stay with them for three turns")
            }
            E::Rallied { unit, by_commander: true } => self.remark(&[unit], "are rallied by the commander"),
            E::Rallied { unit, .. } => self.remark(&[unit], "are back in good order"),
            _ => None,
        }
    }
}
