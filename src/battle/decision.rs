//! What a battle asks of its players.

use serde::{Deserialize, Serialize};

use super::Shot;
use crate::scenario::{Side, UnitId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub side: Side,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Answered by `Order::MoveFirst`.
    FirstOrLast,
    /// Asked again after each unit's order, until `Order::EndMove`.
    Move,
    /// Answered by `Order::PassThrough`.
    PassThrough { mover: UnitId, shooters: Vec<UnitId> },
    /// Answered by `Order::Fire`. Nothing is rolled until both sides have `declared`.
    Fire { artillery: bool, declared: Vec<Shot> },
    /// Answered by `Order::Answer`.
    Offer(Offer),
    /// Answered by `Order::Pick`, with any unit in the melee to fight next.
    NextMelee { melees: Vec<Vec<UnitId>> },
    /// Answered by `Order::Pick`, with the enemy that figures touching two will fight.
    Assign { unit: UnitId, enemies: Vec<UnitId> },
}

/// Something that `unit` may do about `other`, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offer {
    CounterCharge {
        unit: UnitId,
        other: UnitId,
    },
    Refuse {
        unit: UnitId,
        other: UnitId,
    },
    Join {
        unit: UnitId,
        other: UnitId,
    },
    LapRound {
        unit: UnitId,
        other: UnitId,
    },
    /// Curve a run-on toward missile troops who refused.
    RunOn {
        unit: UnitId,
        other: UnitId,
    },
    Withdraw {
        unit: UnitId,
        other: UnitId,
    },
}

impl Offer {
    pub fn units(self) -> (UnitId, UnitId) {
        let (Self::CounterCharge { unit, other }
        | Self::Refuse { unit, other }
        | Self::Join { unit, other }
        | Self::LapRound { unit, other }
        | Self::RunOn { unit, other }
        | Self::Withdraw { unit, other }) = self;
        (unit, other)
    }
}
