//! How many of a beaten unit are taken, and the guards that they need.

use super::morale::MoraleResult;

const TO_A_GUARD: u32 = 5;

/// How many prisoners are taken. Each array has the winner's value and then the loser's.
pub fn taken([winner, loser]: [u8; 2], [winner_rides, loser_rides]: [bool; 2], verdict: MoraleResult) -> u32 {
    let by_dice = match (winner_rides, loser_rides) {
        (false, true) => winner.saturating_sub(loser),
        (true, false) => winner + loser,
        _ => winner,
    };
    let by_result = match verdict {
        MoraleResult::Retreats => 1,
        MoraleResult::Routs => 2,
        _ => 0,
    };
    u32::from(by_dice) + by_result
}

pub fn guards(prisoners: u32) -> u32 {
    prisoners.div_ceil(TO_A_GUARD)
}
