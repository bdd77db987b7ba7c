//! How far a battle has got, and how it ended.

use super::prelude::*;
use crate::scenario::TerrainChanges;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Initiative,
    Movement(Side),
    Artillery,
    Missiles,
    Melee,
    /// Under simultaneous movement, this side writes its orders in secret.
    Orders(Side),
    HalfMove,
    RestOfMove,
    /// In the War Round, the current number of the countdown.
    Countdown(i32),
}

/// How far the battle has got.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub turn: u32,
    pub phase: Phase,
    /// Red's die and Blue's.
    pub initiative: Option<[u8; 2]>,
    pub first_mover: Option<Side>,
    /// Who holds each objective.
    pub held: Vec<Option<Side>>,
    pub outcome: Option<Outcome>,
    /// Indexes into the terrain features.
    pub open_doors: Vec<u32>,
    /// A barred door's terrain index, repeated once for each hit on it.
    pub door_hits: Vec<u32>,
    /// The morale checks that each band of single figures has made.
    pub band_checks: [u32; 2],
    pub terrain_changes: TerrainChanges,
    pub modules: ModuleStates,
}

impl Phase {
    /// The side that is giving movement orders.
    pub fn mover(self) -> Option<Side> {
        if let Self::Movement(side) | Self::Orders(side) = self { Some(side) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The loser has lost over half his points.
    HalfLost,
    /// The loser has no unit that is not fleeing.
    AllFleeing,
    BothBroken,
    Objectives,
    /// At the turn limit, by the share of points lost.
    Losses,
    /// The winner has held the objective for as long as he had to.
    Seized,
    /// The winner had only to last until the turn limit.
    HeldOut,
    /// The winner has met a victory condition. In a draw, both sides have.
    GoalMet,
    /// The loser can no longer meet his victory conditions. In a draw, neither side can.
    GoalFailed,
    /// The loser ordered a withdrawal. In a draw, both sides did.
    GaveUp,
}

impl Outcome {
    /// A steady unit this near an objective holds it.
    pub const OBJECTIVE_RANGE: f64 = 3.0;

    /// 1 for a win, a half for a draw, and 0 for a defeat.
    pub fn score(self, side: Side) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == side))
    }
}
