//! The layout of these types in a save.

use super::{Event, GoalsStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event {
        Held { side: Side, objective: u32, turns: u32, needs: u32 },
        Decided { side: Side, goal: u32, is_met: bool },
    }
    enum GoalsStep { Depart(()), CountTurnsHeld(()), JudgeGoals(()) }
}
