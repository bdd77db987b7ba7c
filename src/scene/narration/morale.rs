//! Log entries for Chainmail's own morale: checks, flight and rallying.

use super::{Entry, Narrator, of_side, threat_title};
use crate::battle::{BattleEvent, FleeingKind, Threat};
use crate::rules::morale::MoraleResult;
use crate::rules::{Ability, Reason};
use crate::scenario::{Side, UnitId};
use crate::scene::working::{self, Line, list};

impl Narrator<'_> {
    pub(super) fn morale(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::ChargeCheck { unit, charger, ref roll, threat } => {
                let result =
                    self.does(unit, if roll.passed() { "stand." } else { "break before the charge." });
                let both = roll.check.modifiers.iter().any(|modifier| modifier.1 == Reason::BothCharging);
                let how = if both {
                    "meeting the charge of"
                } else if threat == Threat::Any {
                    "attacked by"
                } else {
                    "charged by"
                };
                let who = Line::note(format!("{}, {how} {}", self.name(unit), self.name(charger)));
                self.card(
                    threat_title(threat),
                    &[unit, charger],
                    [who, working::check(roll), Line::result(result)],
                )
            }
            E::PostMelee { ref units, ref test } => {
                let result = test.result.map_or("The melee goes on.".to_owned(), |(side, verdict)| {
                    let reacts = |&unit: &UnitId| match self.0.unit(unit).troop.is_lone() {
                        true => self.does(unit, "ignore morale"),
                        false
                            if verdict == MoraleResult::Surrenders
                                && self.0.unit(unit).troop.has(Ability::NeverSurrenders) =>
                        {
                            self.does(unit, "will not surrender, and rout")
                        }
                        false => self.does(unit, working::verdict(verdict)),
                    };
                    list(units[side].iter().map(reacts), "; ") + "."
                });
                // When units of the same side fight each other, use unit names instead of side names.
                let sides = units.each_ref().map(|units| units.first().map(|&unit| self.0.unit(unit).side));
                let names =
                    Side::BOTH.map(|side| match units[side].first().filter(|_| sides[0] == sides[1]) {
                        Some(&unit) => self.name(unit),
                        None => side.title().to_owned(),
                    });
                let sums = working::post_melee(test, names.each_ref().map(String::as_str));
                of_side(
                    None,
                    self.card(
                        "Post-melee morale",
                        &units.concat(),
                        sums.into_iter().chain([Line::result(result)]),
                    ),
                )
            }
            E::CasualtyCheck { unit, lost, commander_lost, ref roll } => {
                let title = if commander_lost { "The commander is lost" } else { "Excess casualties" };
                let why =
                    Line::note(format!("{}: {lost} of {} lost", self.name(unit), self.0.unit(unit).figures));
                let result = Line::result(if roll.passed() { "They hold." } else { "They will not stay." });
                self.card(title, &[unit], [why, working::check(roll), result])
            }
            E::Broke { unit, kind, caught_by } => {
                let by = caught_by?;
                let how = if kind == FleeingKind::Rout { "swept away by" } else { "thrown into disorder by" };
                self.remark(&[unit, by], &format!("are {how} {}, and must rally", self.name(by)))
            }
            E::RallyRoll { unit, die: None, .. } => self.remark(&[unit], "stand to rally"),
            E::RallyRoll { unit, count, needs, die: Some(die) } => {
                let roll = Line::roll(
                    &[die],
                    die >= needs,
                    format!("turn {count} of flight needs {}", working::on_die(needs.into())),
                );
                self.card(
                    "Rally",
                    &[unit],
                    [
                        roll,
                        Line::result(
                            self.does(unit, if die >= needs { "stand to rally." } else { "flee on." }),
                        ),
                    ],
                )
            }
            E::RallyUnderAttack { unit, die, rallied } => {
                let result = self.does(unit, if rallied { "turn, and fight." } else { "strike no blow." });
                self.card(
                    "Attacked in flight",
                    &[unit],
                    [Line::roll(&[die], rallied, "1 or 2 rallies"), Line::result(result)],
                )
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
