//! The optional rules, a folder each. `engine/modules.rs` lists them.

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
pub mod siege;
pub mod simultaneous;
pub mod stakes;
pub mod unnerving;
pub mod war_round;
pub mod weather;
