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

    /// Takes the modules' secrets out of `seen`, which is a copy of `table` for `viewer`.
    fn hide_secrets(table: &View, viewer: Viewer, seen: &mut View);
}

pub type ModuleEvent = <Installed as ModuleTypes>::Event;
pub type ModuleStates = <Installed as ModuleTypes>::States;
pub type ModuleComponents = <Installed as ModuleTypes>::Components;

/// What every module's event tells the rest of the program.
pub trait Reportable {
    /// The rule whose article explains it.
    fn rule(&self) -> Rule;

    /// The units that it would give away if they were hidden.
    fn doers(&self) -> [Option<UnitId>; 2] {
        [None; 2]
    }

    /// For a check that an illusion never makes: who makes it, and whether the table looks the same afterwards.
    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        None
    }

    /// Whether the viewer may not be told what its dice are for.
    fn is_secret(&self, _scenario: &Scenario, _filter: &EventFilter) -> bool {
        false
    }

    /// Takes out what the viewer may not know. Returns false if he may know nothing of it.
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
