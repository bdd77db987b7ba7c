//! The panels around the table: the top bar, the action bar, the preview and the log.

pub mod announcements;
pub mod answer_odds;
pub mod bar;
pub mod campaign_buttons;
pub mod chart;
mod door_odds;
pub mod duel_odds;
pub mod fight_odds;
pub mod goals;
mod group_card;
pub mod in_private;
pub mod initiative_order;
pub mod log;
pub mod man_card;
mod morale;
pub mod preview;
mod prompt;
pub mod real_dice;
mod shot_odds;
mod spells;
pub mod standings;
mod table_card;
pub mod top_bar;
mod traits;
pub mod unit_card;
mod war_round;
