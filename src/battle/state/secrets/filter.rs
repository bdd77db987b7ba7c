//! Removes the other side's secrets from a battle's events.

use std::borrow::Cow;

use crate::battle::state::prelude::*;

/// Reads a battle's events from the start, and returns what one viewer may know of each.
#[derive(Clone, Debug)]
pub struct EventFilter {
    pub viewer: Viewer,
    /// By unit, whether it is hidden from this viewer.
    unseen: Vec<bool>,
    /// The units that the viewer cannot tell from their phantasms, and those phantasms.
    in_doubt: Vec<UnitId>,
    phantasms: Phantasms,
}

/// For a check that phantasms never make: the units that make it, and whether it has no visible effect.
fn check_that_illusions_skip(event: &BattleEvent) -> Option<([UnitId; 2], bool)> {
    match event {
        BattleEvent::CasualtyCheck { unit, roll, .. } => Some(([*unit; 2], roll.passed())),
        BattleEvent::Module(event) => event.check_that_illusions_skip(),
        _ => None,
    }
}

impl EventFilter {
    pub fn new(scenario: &Scenario, viewer: Viewer) -> Self {
        let unseen = |unit| starts_hidden(scenario, unit) && !viewer.is_privy_to(unit.side);
        let unseen = scenario.units.iter().map(|unit| unseen(unit)).collect();
        Self { viewer, unseen, in_doubt: Vec::new(), phantasms: Phantasms::default() }
    }

    pub fn is_privy(&self, scenario: &Scenario, unit: UnitId) -> bool {
        self.viewer.is_privy_to(scenario.unit(unit).side)
    }

    pub fn is_unseen(&self, unit: UnitId) -> bool {
        self.unseen[unit.index()]
    }

    /// Whether the unit is a phantasm and the viewer knows it.
    pub fn knows_as_illusion(&self, scenario: &Scenario, unit: UnitId) -> bool {
        self.phantasms.contains(unit) && self.is_privy(scenario, unit)
    }

    /// Whether the viewer may read the computer's reasons for this side's orders. They could reveal its secrets.
    pub fn hears_reasons(&self, scenario: &Scenario, side: Side) -> bool {
        !scenario.has_secrets || self.viewer.is_privy_to(side)
    }

    /// Whether the viewer may be told what this event's dice are for, before they are rolled.
    pub fn may_watch(&self, scenario: &Scenario, event: &BattleEvent) -> bool {
        let is_secret = matches!(event, BattleEvent::Module(event) if event.is_secret(scenario, self));
        !is_secret && !self.is_by_the_unseen(event) && self.check_in_doubt(event).is_none()
    }

    /// Replaces doubles with their originals' ids and sorts the list, so it does not show which man is real.
    pub fn list_as_originals(&self, scenario: &Scenario, men: &mut [UnitId]) {
        men.iter_mut()
            .filter(|man| self.in_doubt.contains(man))
            .for_each(|man| *man = scenario.original(*man));
        men.sort();
    }

    fn is_by_the_unseen(&self, event: &BattleEvent) -> bool {
        event.acting_units().into_iter().flatten().any(|unit| self.is_unseen(unit))
    }

    /// Whether the check was passed, if it is one that would show the viewer which of two doubles is real.
    fn check_in_doubt(&self, event: &BattleEvent) -> Option<bool> {
        let (units, passed) = check_that_illusions_skip(event)?;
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
            E::Moved { stop, .. } => _ = stop.take_if(betrays),
            E::MovedTogether { tracks, .. } => {
                tracks.retain(|track| !unseen(track.unit));
                tracks.iter_mut().for_each(|track| _ = track.stop.take_if(betrays));
                tracks.first()?;
            }
            E::BandCheck { men, .. } => self.list_as_originals(scenario, men),
            E::Module(event) => event.filter(scenario, self).then_some(())?,
            &mut E::Summoned { unit, illusory: true, original, .. } if !is_privy(unit) => {
                event = E::Revealed { unit, why: original.map_or(Exposure::InTheOpen, Exposure::Double) };
            }
            _ => {}
        }
        Some(Cow::Owned(event))
    }
}
