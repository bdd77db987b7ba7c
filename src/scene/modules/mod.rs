//! How each module's events read, sound and look.

pub mod baggage;
pub mod basic_morale;
pub mod compulsion;
pub mod day_of_battle;
pub mod fantasy;
pub mod feigned_flight;
pub mod individual_initiative;
pub mod magic;
pub mod mercenaries;
pub mod peasants;
pub mod prisoners;
pub mod stakes;
pub mod unnerving;
pub mod war_round;
pub mod weather;

use super::calls::{Announcer, Call};
use super::narration::{Entry, Narrator};
use super::signs::Sign;
use crate::battle::{ModuleEvent, View, modules, with_modules};

pub trait Words {
    /// Its entry in the log.
    fn entry(&self, narrator: &Narrator) -> Option<Entry>;

    /// How long the window shows it, at normal speed.
    fn seconds(&self) -> f32;

    /// What players with real dice are asked to throw, in the order that the event rolled them.
    fn calls(&self, _caller: &Announcer) -> Vec<Call> {
        Vec::new()
    }

    /// What is drawn on the table while it is shown.
    fn signs(&self, _view: &View) -> Vec<Sign> {
        Vec::new()
    }
}

macro_rules! words {
    ($($name:ident in $module:ident: $step:ident $(, events: $event:ident)? $(, state: $state:ident)? $(, unit: $unit:ident)?;)+) => {
        pub fn words(event: &ModuleEvent) -> &dyn Words {
            match event { $($(ModuleEvent::$name(event) => event as &modules::$module::$event,)?)+ }
        }
    };
}
with_modules!(words);
