//! Whether the enemy is coming, judged by where his fighters stood at earlier moves.

use super::balance::{center_of, fighters, foot_are_fighting};
use crate::ai::captain::prelude::*;

/// The fraction of an advance that still counts a move later. An enemy who rests for one turn is still coming.
const REMEMBERED: f64 = 0.3;
/// An enemy who has advanced fewer inches than this is waiting.
const WAITING: f64 = 2.0;

#[derive(Clone)]
pub struct EnemyAdvance {
    /// Every unit's center, by id.
    places: Vec<Vector>,
    /// How many moves the enemy had made.
    moves: u32,
    /// The mean inches by which his fighters have come nearer in a move.
    inches: f64,
    /// For how many moves running he has been waiting.
    waited: u32,
    pub is_coming: bool,
}

impl EnemyAdvance {
    /// He no longer counts as coming once he has waited for `patience` moves.
    pub fn new(view: &View, side: Side, before: Option<&Self>, patience: f64) -> Self {
        let has_moved = view.progress.first_mover == Some(side.other()) && view.writer().is_none();
        let moves = view.turn().saturating_sub(u32::from(!has_moved));
        let enemies = || fighters(view, side.other());
        let inches = match (before, center_of(view.army(side), |_| 1.0)) {
            (Some(before), _) if before.moves == moves => before.inches,
            (Some(before), Some(ours)) => {
                let gained = |unit: &Unit| {
                    before.places[unit.id.index()].distance(ours) - unit.body.center.distance(ours)
                };
                // He has moved twice if this side moved first in one turn and last in the next.
                let since = f64::from(moves.saturating_sub(before.moves).max(1));
                REMEMBERED * before.inches
                    + enemies().map(gained).sum::<f64>() / enemies().count().max(1) as f64 / since
            }
            _ => WAITING * f64::from(enemies().any(|unit| view.is_this_or_last_turn(unit.history.moved))),
        };
        let advances = moves == 0 || inches >= WAITING || foot_are_fighting(view, side.other());
        let waited = if advances {
            0
        } else {
            before.map_or(moves, |before| before.waited + moves.saturating_sub(before.moves))
        };
        let is_coming = f64::from(waited) < patience;
        Self {
            waited,
            places: view.units.iter().map(|unit| unit.body.center).collect(),
            moves,
            inches,
            is_coming,
        }
    }
}
