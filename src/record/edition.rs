//! Battles that were begun under another edition of the rules.
//!
//! No old rule code is kept, so the orders of such a battle cannot be relied on to give its events. Its past is shown
//! from the stored events, and it is played on from the stored position.

use super::Game;
use crate::battle::Snapshot;

/// Raise this in any release whose rules could make the same orders and dice give another battle.
pub const EDITION: u32 = 2;

/// The part of a battle that was played under other rules than the present ones.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierPlay {
    /// The edition of the rules that it ended under.
    pub edition: u32,
    /// How many of the battle's events and orders were played under those rules.
    pub events: usize,
    pub orders: usize,
    /// The position at which the present rules took over.
    pub(super) position: Snapshot,
}

impl EarlierPlay {
    pub fn turn(&self) -> u32 {
        self.position.turn()
    }

    /// "earlier rules" or "later rules", since a save may come from a later release with the same format.
    pub fn rules(&self) -> &'static str {
        if self.edition < EDITION { "earlier rules" } else { "later rules" }
    }
}

impl Game {
    pub fn earlier_play(&self) -> Option<&EarlierPlay> {
        self.earlier.as_ref()
    }

    /// Whether none of the battle has been played under the present rules.
    pub fn is_all_earlier_play(&self) -> bool {
        let whole = (self.events.len(), self.orders.len());
        self.earlier.as_ref().is_some_and(|earlier| (earlier.events, earlier.orders) == whole)
    }
}
