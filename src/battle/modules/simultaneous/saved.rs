//! The layout of these types in a save.

use super::march::{Leg, March};
use super::{SimultaneousStep, Written};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Leg { Turn(Angle), Go(Point), Vault(Point) }
    struct March {
        unit: UnitId, gait: Gait, halves: [Vec<Leg>; 2], against: Option<UnitId>, joins: Option<UnitId>,
        then: Vec<Step>, halted: bool, start: Option<(Point, Inches)>,
    }
    struct Written { orders: [Vec<Order>; 2], marches: Vec<March> }
    enum SimultaneousStep {
        WriteForBerserkers(Side), AskForOrdersAgain(Side), ReadOrders(()), SetOut(MovePlan),
        MoveTogether(usize), TurnOnSpot((UnitId, Angle)), JoinIfNear(Pair),
    }
}
