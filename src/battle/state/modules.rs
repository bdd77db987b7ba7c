//! What the modules add to a battle's state and events.
//!
//! The engine has the list of modules, and implements these traits from it. The layers below it can then store and call
//! whatever the modules define without naming any of them.

use super::prelude::*;
pub use crate::rules::options::Installed;

pub trait ModuleTypes {
    /// An enum with a variant for each module's events.
    type Event;
    /// A struct with a field for each module's state in the battle.
    type States;
    /// A bundle with each module's component on a unit.
    type Components;
    /// An enum with a variant for each module's orders.
    type Order;
    /// An enum with a variant for each module's questions.
    type Question;

    /// Removes the modules' secrets from `seen`, which is a copy of `table` for `viewer`.
    fn hide_secrets(table: &View, viewer: Viewer, seen: &mut View);
}

pub type ModuleEvent = <Installed as ModuleTypes>::Event;
pub type ModuleOrder = <Installed as ModuleTypes>::Order;
pub type ModuleQuestion = <Installed as ModuleTypes>::Question;
pub type ModuleStates = <Installed as ModuleTypes>::States;
pub type ModuleComponents = <Installed as ModuleTypes>::Components;

/// The interface that every module's event implements.
pub trait Reportable {
    /// The rule whose article explains it.
    fn rule(&self) -> Rule;

    /// The units that the event would reveal if they were hidden.
    fn acting_units(&self) -> [Option<UnitId>; 2] {
        [None; 2]
    }

    /// For a check that illusions never make: the units that make it, and whether it has no visible effect.
    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        None
    }

    /// Whether the purpose of its dice must be kept from the viewer.
    fn is_secret(&self, _scenario: &Scenario, _filter: &EventFilter) -> bool {
        false
    }

    /// Removes what the viewer may not know. Returns false if the whole event must be withheld.
    fn filter(&mut self, _scenario: &Scenario, _filter: &EventFilter) -> bool {
        true
    }

    /// For the luck report: the unit that made a check, whether it passed, and its chance of passing.
    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        None
    }

    /// For the battle report: the unit that killed, and how many figures.
    fn kills(&self, _scenario: &Scenario) -> Option<(UnitId, u32)> {
        None
    }
}
