//! What stands round the table: the phase rail, the bar of actions, the preview and the log.

pub mod bar;
pub mod chart;
pub mod dice_tray;
mod door_odds;
pub mod duel_odds;
mod fight_odds;
pub mod log;
mod man_card;
mod morale;
pub mod order_strip;
pub mod preview;
mod prompt;
pub mod rail;
mod shot_odds;
mod spells;
mod traits;
mod unit_card;
mod war_round;
