//! The panels around the table: the phase rail, the action bar, the preview and the log.

pub mod bar;
pub mod chart;
pub mod dice_tray;
mod door_odds;
pub mod duel_odds;
pub mod fight_odds;
pub mod log;
pub mod man_card;
mod morale;
pub mod order_strip;
pub mod preview;
mod prompt;
pub mod rail;
mod shot_odds;
mod spells;
pub mod standings;
mod traits;
pub mod unit_card;
mod war_round;
