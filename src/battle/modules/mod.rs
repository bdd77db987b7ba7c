//! The optional rules, a folder each. `engine/modules.rs` lists them.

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
pub mod simultaneous;
pub mod stakes;
pub mod unnerving;
pub mod wagons;
pub mod war_round;
pub mod weather;
pub mod withdrawal;
