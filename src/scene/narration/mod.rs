//! Each event as an entry in the log.

mod blast;
mod entry;
pub mod fantasy;
pub mod magic;
mod melee;
pub mod mistakes;
mod morale;
mod movement;
pub mod reasons;
mod skirmish;
#[cfg(test)]
mod tests;
pub mod variants;

use super::modules;
use super::prelude::*;
use crate::battle::{Change, Ending, Fate, Outcome, Threat};
use crate::record::Rewind;
use crate::rules::Formation;
use crate::rules::options::Sequence;
use crate::scenario::Reserve;
pub use entry::{Entry, MeleePart, folded};

/// The log entry for an event. `None` if the event is clear from the table alone.
pub fn narrate(scenario: &Scenario, event: &BattleEvent) -> Option<Entry> {
    Narrator(scenario).entry(event)
}

/// The log entry that records an undo past a dice roll or secret orders.
pub fn rewind(rewind: &Rewind) -> Entry {
    let dice =
        if rewind.dice == 0 { "secret orders".to_owned() } else { count(rewind.dice as u32, "die", "dice") };
    let note = Line::result(format!("From turn {}, past {dice} already seen.", rewind.from_turn));
    Entry::new(None, "Taken back", &[], [note])
}

/// Why the battle ended as it did.
pub fn ending(outcome: Outcome) -> String {
    let loser = outcome.winner.map_or("", |side| side.other().title());
    match (outcome.ending, outcome.winner.map(Side::title)) {
        (Ending::HalfLost, _) => format!("{loser}'s army has lost over half its points, and is broken."),
        (Ending::AllFleeing, _) => format!("{loser} has nobody left who will stand and fight."),
        (Ending::BothBroken, _) => "Both armies broke in the same turn.".to_owned(),
        (Ending::GoalMet, None) => "Both sides met a victory condition in the same turn.".to_owned(),
        (Ending::GoalFailed, None) => "Neither side can win any longer.".to_owned(),
        (Ending::GoalMet, Some(winner)) => format!("{winner} has met its victory condition."),
        (Ending::GoalFailed, Some(_)) => format!("{loser} can no longer meet its victory conditions."),
        (Ending::GaveUp, None) => "Both sides have given up the field.".to_owned(),
        (Ending::GaveUp, Some(_)) => format!("{loser} has given up the field."),
        (_, None) => "Time has run out with objectives and losses level.".to_owned(),
        (Ending::Seized, Some(winner)) => format!("{winner} has held the objective for two turns running."),
        (Ending::HeldOut, Some(winner)) => format!("Time has run out, and {winner} has held out."),
        (Ending::Objectives, Some(winner)) => {
            format!("Time has run out, and {winner} holds more objectives.")
        }
        (Ending::Losses, Some(winner)) => {
            format!(
                "Time has run out with objectives level, and {winner} has lost the smaller share of its points."
            )
        }
    }
}

pub fn result(outcome: Outcome) -> String {
    outcome.winner.map_or("A drawn battle".to_owned(), |side| format!("{} wins", side.title()))
}

/// How a unit left the table, to follow its name and a colon.
pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Destroyed => "destroyed",
        Fate::Surrendered => "surrendered",
        Fate::CutOff => "cut off in flight, and surrendered",
        Fate::FledTable => "fled off the table",
        Fate::NeverRallied => "scattered in a fourth turn of flight",
        Fate::FailedCheck => "lost heart and left the field",
        Fate::RuinousLosses => "broke up, with losses too heavy for any check",
        Fate::Abandoned => "abandoned by the crew",
        Fate::Taken => "caught alone and taken",
        Fate::LostWithUnit => "lost with the unit he had joined",
        Fate::Disarmed => "surrendered, with no weapon left",
        Fate::Dismissed => "gone, as if it had never been",
        Fate::Broken => "broken, with no leader to rally them",
        Fate::Deserted => "marched off the field",
        Fate::Left | Fate::Withdrew => "safely away",
        Fate::Looting => "off to loot the baggage, and not counted as lost",
        Fate::Digging => "digging, and not counted as lost",
        Fate::SavingBaggage => "gone to save the baggage, and not counted as lost",
    }
}

pub fn threat_title(threat: Threat) -> &'static str {
    match threat {
        Threat::Horse => "Cavalry-charge check",
        Threat::Pikes => "Pike charge",
        Threat::Any => "Peasants attacked",
    }
}

pub fn occasion_title(occasion: FireTiming) -> &'static str {
    match occasion {
        FireTiming::MissilePhase => "Missile fire",
        FireTiming::SplitMove => "Split-move and fire",
        FireTiming::PassThrough => "Pass-through fire",
        FireTiming::ThrownAtCharge => "Thrown weapons",
    }
}

/// How a unit left the table, to follow its name.
fn leaving(fate: Fate) -> &'static str {
    match fate {
        Fate::Destroyed => "are destroyed.",
        Fate::Surrendered => "surrender.",
        Fate::CutOff => "are cut off in flight, and must surrender.",
        Fate::FledTable => "flee off the table.",
        Fate::NeverRallied => "scatter for good, after a fourth turn of flight.",
        Fate::FailedCheck => "leave the battle, having lost heart.",
        Fate::RuinousLosses => "break up, with losses too heavy for any morale check.",
        Fate::Abandoned => "are abandoned by the crew.",
        Fate::Taken => "are caught alone and taken.",
        Fate::LostWithUnit => "are lost with the unit he had joined.",
        Fate::Disarmed => "have no weapon left, and must surrender.",
        Fate::Dismissed => "are gone, leaving no trace.",
        Fate::Broken => "are broken, with no leader at hand.",
        Fate::Deserted => "march off the field.",
        Fate::Left | Fate::Withdrew => "get safely away.",
        Fate::Looting => "go off to loot the baggage, and are not counted as lost.",
        Fate::Digging => "go down a shaft to dig, and are not counted as lost.",
        Fate::SavingBaggage => "go off to save the baggage, and are not counted as lost.",
    }
}

/// A unit as the log names it. Single figures have names of their own.
pub fn name(scenario: &Scenario, unit: UnitId) -> String {
    Narrator(scenario).name(unit)
}

pub struct Narrator<'a>(pub &'a Scenario);

impl Narrator<'_> {
    pub fn name(&self, unit: UnitId) -> String {
        let spec = self.0.unit(unit);
        // Mercenaries can change sides, so their name has no side prefix.
        let is_hired = spec.troop.has(Ability::Mercenary)
            && self.0.units.iter().filter(|it| it.name == spec.name).count() == 1;
        if self.0.scale.style().named_figures || is_hired {
            spec.name.clone()
        } else {
            format!("{} {}", spec.side.title(), spec.name)
        }
    }

    pub fn names(&self, units: &[UnitId], between: &str) -> String {
        list(units.iter().map(|&unit| self.name(unit)), between)
    }

    /// A unit's name and a verb that agrees with it: a wizard "moves", archers "move".
    pub fn does(&self, unit: UnitId, verb: &str) -> String {
        format!("{} {}", self.name(unit), super::grammar::agree(self.0.unit(unit), verb))
    }

    /// The name for a group of units that share one roll.
    fn together(&self, unit: UnitId, with: &[UnitId]) -> String {
        match *with {
            [] => self.name(unit),
            [other] => format!("{} and {} together", self.name(unit), self.name(other)),
            _ => format!("{} and {} units like it together", self.name(unit), with.len()),
        }
    }

    /// `together`, and a verb that agrees with it.
    fn all_do(&self, unit: UnitId, with: &[UnitId], verb: &str) -> String {
        if with.is_empty() { self.does(unit, verb) } else { format!("{} {verb}", self.together(unit, with)) }
    }

    /// A `card` whose sentence gives `cause` before the outcome.
    pub fn caused(
        &self,
        cause: &str,
        title: impl Into<String>,
        units: &[UnitId],
        lines: impl IntoIterator<Item = Line>,
    ) -> Option<Entry> {
        Some(self.card(title, units, lines)?.caused_by(cause))
    }

    /// An entry for the side of the first of `units`.
    pub fn card(
        &self,
        title: impl Into<String>,
        units: &[UnitId],
        lines: impl IntoIterator<Item = Line>,
    ) -> Option<Entry> {
        Some(Entry::new(units.first().map(|&unit| self.0.unit(unit).side), title, units, lines))
    }

    pub fn remark(&self, units: &[UnitId], verb: &str) -> Option<Entry> {
        self.card(format!("{}.", self.does(units[0], verb)), units, [])
    }

    /// A remark that ends with the name of `other`.
    pub fn remark_about(&self, unit: UnitId, verb: &str, other: UnitId) -> Option<Entry> {
        self.remark(&[unit, other], &format!("{verb} {}", self.name(other)))
    }

    pub fn losses(&self, unit: UnitId, figures: usize) -> String {
        match figures {
            0 if self.0.unit(unit).troop.is_lone() => self.does(unit, "are unhurt"),
            0 => self.does(unit, "lose nobody"),
            _ if self.0.unit(unit).troop.is_lone() => self.does(unit, "are killed"),
            _ => {
                let men =
                    self.0.men(unit, figures as u32).map_or(String::new(), |men| format!(" ({men} men)"));
                self.does(unit, &format!("lose {}{men}", count(figures as u32, "figure", "figures")))
            }
        }
    }

    fn is_fantastic(&self, unit: UnitId) -> bool {
        self.0.unit(unit).troop.fantastic().is_some()
    }

    fn entry(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        let named_figures = self.0.scale.style().named_figures;
        match *event {
            E::TurnBegan(turn) => self.card(format!("{} {turn}", self.0.options.turn_title()), &[], []),
            E::PhaseBegan(_) | E::Fell { .. } | E::Flanked { .. } => None,
            E::Initiative { ref rolls } => {
                let lines = rolls.iter().map(|&[red, blue]| {
                    let tie = if red == blue { ": a tie, so both roll again" } else { "" };
                    Line::hits(
                        [(red, red > blue), (blue, blue > red)],
                        format!("Red {red}, Blue {blue}{tie}"),
                    )
                });
                let &[red, blue] = rolls.last()?;
                let winner = if red > blue { Side::Red } else { Side::Blue };
                let (high, low) = (red.max(blue), red.min(blue));
                let tie = if rolls.len() > 1 { "After a tie, " } else { "" };
                let sentence = format!("{tie}{} wins the initiative, {high} to {low}.", winner.title());
                Some(Entry::new(None, "Initiative", &[], lines).saying(sentence))
            }
            E::FirstMover { side, chosen_by } => {
                let text = match chosen_by {
                    Some(chooser) if chooser == side => format!("{} chooses to move first.", side.title()),
                    Some(chooser) => format!("{} chooses to move last.", chooser.title()),
                    None if self.0.options.sequence == Sequence::Simultaneous => {
                        format!("Both sides move at once. {} comes first in any tie.", side.title())
                    }
                    None => format!("{} moves first.", side.title()),
                };
                Some(Entry::new(chosen_by.or(Some(side)), text, &[], []))
            }
            E::Moved { unit, gait, ref path, distance, stop } => self.moved(unit, gait, path, distance, stop),
            E::ChangeBegun { unit, change, owed } => {
                let what = match change {
                    Change::Formation { formation, .. } => format!("forming {}", formation.name()),
                    Change::Facing(_) => "turning".to_owned(),
                };
                self.remark(&[unit], &format!("are {what}, with {owed} of movement still to pay"))
            }
            E::ChangeAbandoned { unit } => self.remark(&[unit], "cannot finish changing formation or facing"),
            E::Reformed { unit, formation: Formation::Loose, .. } => {
                self.remark(&[unit], "go into loose order")
            }
            E::Reformed { unit, formation, files, .. } => {
                self.remark(&[unit], &format!("form {}, {files} wide", formation.name()))
            }
            E::OpposedRoll { unit, dice } => {
                let wins = dice[0] > dice[1];
                let roll = Line::roll(
                    &dice,
                    wins,
                    format!("The shooters' {} must beat the enemy's {}", dice[0], dice[1]),
                );
                let result = self.does(unit, if wins { "shoot." } else { "cannot shoot." });
                let verb = if wins { "win" } else { "lose" };
                let sentence =
                    self.does(unit, &format!("{verb} the roll to shoot after using over half a move."));
                Some(
                    self.card("Shooting after over half a move", &[unit], [roll, Line::result(result)])?
                        .saying(sentence),
                )
            }
            E::Volley { unit, target, occasion, ref roll, ref struck, ref with, ref beyond } => {
                let shot = self.all_do(unit, with, &format!("shoot at {}", self.name(target)));
                let mut lines = vec![Line::note(&shot)];
                lines.extend(working::volley_roll(roll));
                // Hits on a fantastic figure have an entry of their own.
                let loss = match struck.is_empty() && roll.kills() > 0 && self.is_fantastic(target) {
                    true => format!("That makes {}", count(roll.kills(), "hit", "hits")),
                    false => self.losses(target, struck.len()),
                };
                let others = beyond.iter().map(|&(unit, lost)| self.losses(unit, lost as usize));
                lines.extend([loss].into_iter().chain(others).map(|loss| Line::result(loss + ".")));
                let killed = struck.len() as u32 + beyond.iter().map(|beyond| beyond.1).sum::<u32>();
                let overkill = roll.kills() > killed && !self.is_fantastic(target);
                lines.extend(overkill.then(|| Line::note("There are no more to kill.")));
                self.caused(&shot, occasion_title(occasion), &[unit, target], lines)
            }
            E::Blast(ref blast) => self.blast(blast),
            // The entry for the blow, shot or check has already reported this.
            E::Removed { fate: Fate::Destroyed | Fate::FailedCheck, .. } if named_figures => None,
            E::Removed { unit, fate: Fate::Dismissed }
                if matches!(self.0.unit(unit).reserve, Some(Reserve::Tree(_))) =>
            {
                self.remark(&[unit], "take root again")
            }
            E::Removed { unit, fate: Fate::Taken } if self.0.unit(unit).is_wagon => None,
            E::Removed { unit, fate: Fate::Dismissed } if self.0.twin(unit).is_some() => {
                self.card("An illusion", &[unit], [Line::result(self.does(unit, "melt into air."))])
            }
            E::Removed { unit, fate: how } => {
                let title = if how.is_a_loss() && how != Fate::Dismissed { "Lost" } else { "Gone" };
                let line = Line::result(format!("{}: {}.", self.name(unit), fate(how)));
                Some(self.card(title, &[unit], [line])?.saying(self.does(unit, leaving(how))))
            }
            E::Duel { .. }
            | E::Hits { .. }
            | E::Summoned { .. }
            | E::Detached { .. }
            | E::Revealed { .. }
            | E::Vanished { .. }
            | E::Thwarted { .. }
            | E::Bane { .. }
            | E::Placed { .. } => self.fantasy(event),
            E::Did { unit, special_move } => self.remark(&[unit], self.special_move(special_move)),
            E::Tired { unit } => {
                self.remark(&[unit], "are tired: a class lower and −1 to morale until rested")
            }
            E::Rested { unit } => self.remark(&[unit], "are rested"),
            E::CommanderJoined { commander, unit } => self.remark_about(commander, "join", unit),
            E::CommanderLeft { commander, unit } => self.remark_about(commander, "leave", unit),
            E::Company { hero, unit, joined: true } => self.remark_about(hero, "join", unit),
            E::Company { hero, unit, .. } => self.remark_about(hero, "leave", unit),
            E::ObjectiveTaken { objective, side } => {
                let line = format!("{} takes {}.", side.title(), self.0.objectives[objective as usize].0);
                Some(Entry::new(Some(side), "Objective", &[], [Line::result(line)]))
            }
            E::MovedTogether { half, ref tracks } => self.moved_together(half, tracks),
            E::Locked { .. }
            | E::Berserk { .. }
            | E::Acted { .. }
            | E::Battered(_)
            | E::TooDark { .. }
            | E::Shot { .. }
            | E::Parries { .. }
            | E::FirstBlow(_)
            | E::Blow { .. }
            | E::WeaponBroke { .. }
            | E::Thrown { .. }
            | E::Recovered { .. }
            | E::BandCheck { .. } => self.skirmish(event),
            E::Charged { .. }
            | E::CounterCharged { .. }
            | E::RanOn { .. }
            | E::Engaged { .. }
            | E::Refused { .. }
            | E::Joined { .. }
            | E::Lapped { .. }
            | E::Round { .. }
            | E::Stalemate { .. } => self.melee(event),
            E::ChargeCheck { .. }
            | E::PostMelee { .. }
            | E::CasualtyCheck { .. }
            | E::Broke { .. }
            | E::RallyRoll { .. }
            | E::RallyUnderAttack { .. }
            | E::Rallied { .. } => self.morale(event),
            E::Wounds(ref event) => self.wounds(event),
            E::Module(ref event) => modules::words(event).entry(self),
            E::Ended(outcome) => {
                Some(Entry::new(outcome.winner, result(outcome), &[], [Line::result(ending(outcome))]))
            }
        }
    }
}
