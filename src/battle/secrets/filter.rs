//! A battle's events with the other side's secrets taken out.

use std::borrow::Cow;

use super::Viewer;
use crate::battle::fantasy::invisibility::{self, Exposure};
use crate::battle::fantasy::tribes::QUARREL;
use crate::battle::individual;
use crate::battle::magic::Stage;
use crate::battle::magic::phantasm::Phantasms;
use crate::battle::morale::day_of_battle::{Cause, Effect};
use crate::battle::morale::system;
use crate::battle::movement::Stop;
use crate::battle::prelude::*;
use crate::rules::obedience::KNIGHTS_HOLD;
use crate::scenario::Scenario;

/// Follows a battle's events from the first, and passes on what one viewer may learn of each.
#[derive(Clone, Debug)]
pub struct EventFilter {
    pub viewer: Viewer,
    /// By unit, whether it is hidden from this viewer.
    unseen: Vec<bool>,
    /// The units that he cannot tell from their phantasms, and those phantasms.
    in_doubt: Vec<UnitId>,
    phantasms: Phantasms,
}

/// For a check that a phantasm never takes: who takes it, and whether it leaves the table looking as it did.
fn check_of_the_real(event: &BattleEvent) -> Option<([UnitId; 2], bool)> {
    use BattleEvent as E;
    Some(match *event {
        E::Fear { unit, ref roll, .. }
        | E::CasualtyCheck { unit, ref roll, .. }
        | E::Morale(system::Event::Unnerved { unit, ref roll, .. }) => ([unit; 2], roll.passed()),
        E::Morale(system::Event::Graded(ref checked))
            if !matches!(checked.cause, Cause::Harassed(_) | Cause::HarassedMidway(_)) =>
        {
            ([checked.unit; 2], matches!(checked.effect, Effect::CarriesOn | Effect::Restrained(_)))
        }
        E::Mercenaries { unit, ref dice } => ([unit; 2], matches!(dice[..], [2..=5])),
        E::Compelled { unit, die: Some(die), .. } => ([unit; 2], die == KNIGHTS_HOLD),
        E::Tribes { unit, rival, die } => ([unit, rival], die > QUARREL),
        _ => return None,
    })
}

impl EventFilter {
    pub fn new(scenario: &Scenario, viewer: Viewer) -> Self {
        let unseen = |unit| invisibility::starts_hidden(scenario, unit) && !viewer.is_privy_to(unit.side);
        let unseen = scenario.units.iter().map(|unit| unseen(unit)).collect();
        Self { viewer, unseen, in_doubt: Vec::new(), phantasms: Phantasms::default() }
    }

    fn is_privy(&self, scenario: &Scenario, unit: UnitId) -> bool {
        self.viewer.is_privy_to(scenario.unit(unit).side)
    }

    fn is_unseen(&self, unit: UnitId) -> bool {
        self.unseen[unit.index()]
    }

    /// Whether this is a phantasm, and he knows it.
    pub fn knows_as_illusion(&self, scenario: &Scenario, unit: UnitId) -> bool {
        self.phantasms.contains(unit) && self.is_privy(scenario, unit)
    }

    /// Whether he may read why the computer gave this side's orders. A reason could betray anything that it knows.
    pub fn hears_reasons(&self, scenario: &Scenario, side: Side) -> bool {
        !scenario.has_secrets || self.viewer.is_privy_to(side)
    }

    /// Whether he may be told what this event's dice are for, before they are thrown.
    pub fn may_watch(&self, scenario: &Scenario, event: &BattleEvent) -> bool {
        let secret_spell = matches!(*event, BattleEvent::Spell { unit, casting: Some(casting), .. }
            if casting.spell.is_secret() && !self.is_privy(scenario, unit));
        !secret_spell && !self.is_by_the_unseen(event) && self.check_in_doubt(event).is_none()
    }

    fn is_by_the_unseen(&self, event: &BattleEvent) -> bool {
        event.doers().into_iter().flatten().any(|unit| self.is_unseen(unit))
    }

    /// For a check that would tell him which of two is real, whether it was passed.
    fn check_in_doubt(&self, event: &BattleEvent) -> Option<bool> {
        let (units, passed) = check_of_the_real(event)?;
        units.iter().any(|unit| self.in_doubt.contains(unit)).then_some(passed)
    }

    fn note(&mut self, scenario: &Scenario, event: &BattleEvent) {
        use BattleEvent as E;
        self.phantasms.note(event);
        let proved = match *event {
            E::Vanished { unit } => return self.unseen[unit.index()] = !self.is_privy(scenario, unit),
            E::Revealed { unit, .. } => return self.unseen[unit.index()] = false,
            E::Summoned { unit, original: Some(original), .. } if !self.is_privy(scenario, unit) => {
                return self.in_doubt.extend([unit, original]);
            }
            E::Fell { unit, .. } | E::Removed { unit, .. } => [unit; 2],
            E::Engaged { unit, enemy, .. } | E::Locked { unit, enemy, .. } => [unit, enemy],
            _ => return,
        };
        let proved = proved.map(|unit| scenario.original(unit));
        self.in_doubt.retain(|&unit| !proved.contains(&scenario.original(unit)));
    }

    pub fn sees<'a>(&mut self, scenario: &Scenario, event: &'a BattleEvent) -> Option<Cow<'a, BattleEvent>> {
        use BattleEvent as E;
        if !scenario.has_secrets {
            return Some(Cow::Borrowed(event));
        }
        self.note(scenario, event);
        if self.is_by_the_unseen(event) || self.check_in_doubt(event) == Some(true) {
            return None;
        }
        let (unseen, is_privy) = (|unit| self.is_unseen(unit), |unit| self.is_privy(scenario, unit));
        let betrays = |stop: &mut Stop| matches!(*stop, Stop::Friend(it) | Stop::Zone(it) | Stop::Enemy(it) if unseen(it));
        let mut event = event.clone();
        match &mut event {
            E::Individual(individual::Event::Go { units, .. }) => {
                units.retain(|&unit| !unseen(unit));
                units.first()?;
            }
            E::Moved { stop, .. } => _ = stop.take_if(betrays),
            E::MovedTogether { tracks, .. } => {
                tracks.retain(|track| !unseen(track.unit));
                tracks.iter_mut().for_each(|track| _ = track.stop.take_if(betrays));
                tracks.first()?;
            }
            E::Fear { of, .. } => _ = of.take_if(|source| unseen(*source)),
            // A man who has a double is listed in the same place, whichever of the two he is.
            E::BandCheck { men, .. } | E::Morale(system::Event::Basic { units: men, .. }) => {
                men.iter_mut()
                    .filter(|man| self.in_doubt.contains(man))
                    .for_each(|man| *man = scenario.original(*man));
                men.sort();
            }
            E::Spell { unit, casting, stage }
                if casting.is_some_and(|it| it.spell.is_secret()) && !is_privy(*unit) =>
            {
                *casting = None;
                (*stage == Stage::Begun).then_some(())?;
            }
            E::Spell { casting: Some(casting), .. } => casting.forget_target(unseen),
            &mut E::Summoned { unit, illusory: true, original, .. } if !is_privy(unit) => {
                event = E::Revealed { unit, why: original.map_or(Exposure::InTheOpen, Exposure::Double) };
            }
            _ => {}
        }
        Some(Cow::Owned(event))
    }
}
