//! The log text, dice prompts and graphics for each module's events.

pub mod baggage;
pub mod basic_morale;
pub mod charge_if_charged;
pub mod compulsion;
pub mod day_of_battle;
pub mod fantasy;
pub mod feigned_flight;
pub mod goals;
pub mod individual_initiative;
pub mod magic;
pub mod mercenaries;
pub mod mixed_units;
pub mod peasants;
pub mod prisoners;
pub mod reinforcements;
pub mod siege;
pub mod stakes;
pub mod unnerving;
pub mod wagons;
pub mod war_round;
pub mod weather;
pub mod withdrawal;

use super::prelude::*;
use crate::battle::{ModuleEvent, modules, with_modules};

pub struct MoraleNote {
    pub label: &'static str,
    pub value: String,
    pub note: String,
}

pub struct Harassing<'a> {
    /// Why no check can be called.
    pub barred: Option<String>,
    pub calls_left: String,
    pub choices: HarassChoices<'a>,
}

/// The units that can be made to check. They are found only when iterated, because the bar reads just `barred` on
/// every frame.
pub struct HarassChoices<'a>(Box<dyn Fn() -> Vec<HarassChoice> + 'a>);

impl HarassChoices<'_> {
    pub fn iter(&self) -> std::vec::IntoIter<HarassChoice> {
        self.0().into_iter()
    }
}

impl IntoIterator for HarassChoices<'_> {
    type Item = HarassChoice;
    type IntoIter = std::vec::IntoIter<HarassChoice>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

pub struct HarassChoice {
    pub unit: UnitId,
    pub label: String,
    pub note: String,
    /// A description of the unit's check, if it could give way.
    pub shaky: Option<String>,
    /// Whether the check could have any effect.
    pub could_have_effect: bool,
}

/// Implemented for each module's `Event`.
pub trait Words {
    /// The event's log entry.
    fn entry(&self, narrator: &Narrator) -> Option<Entry>;

    /// How long the event is shown, at normal speed.
    fn seconds(&self) -> f32 {
        1.4
    }

    /// A sentence for the summary of the turn, if the event is important enough.
    fn headline(&self, _scenario: &Scenario) -> Option<String> {
        None
    }

    /// The poses through which the event moves a unit.
    fn path_of(&self, _unit: &Unit) -> Option<Vec<Pose>> {
        None
    }

    /// The rolls to request from players with real dice, in the order the event uses them.
    fn calls(&self, _prompter: &RollPrompter) -> Vec<Call> {
        Vec::new()
    }

    /// The marks drawn on the table while the event is shown.
    fn signs(&self, _view: &View) -> Vec<Sign> {
        Vec::new()
    }

    /// The event's entry in a lesson's order of action. `view` is the table before the event.
    fn turn(&self, _view: &View) -> Option<Turn> {
        None
    }

    /// The event's entries in the order of action, if it may have several.
    fn turns(&self, view: &View) -> Vec<Turn> {
        Vec::from_iter(self.turn(view))
    }

    /// Adds the values that a lesson's caption may quote.
    fn facts(&self, _view: &View, _facts: &mut Facts) {}

    /// What it means that a side has taken an objective, if this module has its own victory conditions.
    fn objective_taken(_view: &View, _side: Side) -> Option<String>
    where
        Self: Sized,
    {
        None
    }

    /// The word that the module puts on a unit's tag.
    fn condition(_view: &View, _unit: &Unit) -> Option<&'static str>
    where
        Self: Sized,
    {
        None
    }

    /// Whether a unit's turn is taken by the module's own work, so that it is tagged neither "idle" nor "moved".
    fn is_at_work(_view: &View, _unit: &Unit) -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Whether a unit's name is left off the table, where it would hide something of the module's.
    fn hides_name(_view: &View, _unit: &Unit) -> bool
    where
        Self: Sized,
    {
        false
    }

    /// The module's options, each with the title of its chapter among the house rules.
    fn options() -> &'static [(&'static str, HouseRule)]
    where
        Self: Sized,
    {
        &[]
    }

    /// The morale text for a unit's card, if this module is the battle's morale system.
    fn morale(_view: &View, _unit: &Unit) -> Option<MoraleNote>
    where
        Self: Sized,
    {
        None
    }

    /// The harassing checks that `side` can call now, if this module allows them.
    fn harassing(_view: &View, _side: Side) -> Option<Harassing<'_>>
    where
        Self: Sized,
    {
        None
    }

    /// What the module always draws on the table.
    fn table_signs(_view: &View) -> Vec<Sign>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// What the module draws for a unit that is pointed at, or is about to move.
    fn unit_signs(_view: &View, _unit: &Unit) -> Vec<Sign>
    where
        Self: Sized,
    {
        Vec::new()
    }
}

macro_rules! words {
    ($($name:ident in $module:ident: $step:ident $(, events: $event:ident)? $(, state: $state:ident)? $(, unit: $unit:ident)? $(, options: $options:ident)? $(, orders: $order:ident)? $(, questions: $question:ident)? $(, computer: $computer:ident)?;)+) => {
        pub fn words(event: &ModuleEvent) -> &dyn Words {
            match event { $($(ModuleEvent::$name(event) => event as &modules::$module::$event,)?)+ }
        }

        macro_rules! of_each {
            ($call:ident $arguments:tt) => { [$($(<modules::$module::$event>::$call $arguments,)?)+].into_iter().flatten() };
            (any $call:ident $arguments:tt) => { false $($(|| <modules::$module::$event>::$call $arguments)?)+ };
        }
    };
}
with_modules!(words);

pub fn conditions(view: &View, unit: &Unit) -> impl Iterator<Item = &'static str> {
    of_each!(condition(view, unit))
}

pub fn is_at_work(view: &View, unit: &Unit) -> bool {
    of_each!(any is_at_work(view, unit))
}

pub fn hides_name(view: &View, unit: &Unit) -> bool {
    of_each!(any hides_name(view, unit))
}

pub fn options() -> impl Iterator<Item = &'static (&'static str, HouseRule)> {
    of_each!(options())
}

pub fn objective_taken(view: &View, side: Side) -> Option<String> {
    of_each!(objective_taken(view, side)).next()
}

pub fn morale(view: &View, unit: &Unit) -> Option<MoraleNote> {
    of_each!(morale(view, unit)).next()
}

pub fn harassing(view: &View, side: Side) -> Option<Harassing<'_>> {
    of_each!(harassing(view, side)).next()
}

pub fn table_signs(view: &View) -> impl Iterator<Item = Sign> {
    of_each!(table_signs(view))
}

pub fn unit_signs(view: &View, unit: &Unit) -> impl Iterator<Item = Sign> {
    of_each!(unit_signs(view, unit))
}
