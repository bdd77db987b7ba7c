//! What a battle asks of its players.

use super::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub side: Side,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Answered by `Order::MoveFirst`.
    FirstOrLast,
    /// Asked again after each unit's order, until `Order::EndMove`.
    Move,
    /// Answered by `Order::PassThrough`.
    PassThrough { mover: UnitId, shooters: Vec<UnitId> },
    /// Answered by `Order::Fire`. Nothing is rolled until both sides have declared their shots.
    Fire { artillery: bool, declared: Vec<Shot> },
    /// Answered by `Order::Answer`.
    Offer(Offer),
    /// Answered by `Order::Pick`, with any unit in the melee to fight next.
    NextMelee { melees: Vec<Vec<UnitId>> },
    /// Answered by `Order::Pick`, with the enemy that figures touching two will fight.
    Assign { unit: UnitId, enemies: Vec<UnitId> },
    /// Answered by `Order::Strike`, with whom a single figure strikes at, and how.
    Target { unit: UnitId, choices: Vec<(UnitId, Mark)> },
    /// Answered by `Order::Magic`, with what a caster does this turn.
    Magic { unit: UnitId },
    /// Answered by `Order::Choose`, with the stretch of its own edge where a side's baggage lies.
    Baggage { places: Vec<[Point; 2]> },
    /// Answered by `Order::Heal` or `Order::Done`. Lists each patient with the most points that he can be healed.
    Heal { unit: UnitId, patients: Vec<(UnitId, u32)> },
    /// Asked again after each `Order::Harass`, until `Order::Done`.
    Harass,
    /// War Round commands. Repeats after `Order::Dispatch`, `Order::Targets` or `Order::Luck`, until `Order::Done`.
    Command,
    /// Asked again after each `Order::Module`, until `Order::Done`.
    Module(ModuleQuestion),
}

impl Question {
    /// The unit that the question is about, if there is just one.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Offer(offer) => Some(offer.units().0),
            Self::Assign { unit, .. }
            | Self::Target { unit, .. }
            | Self::Magic { unit }
            | Self::Heal { unit, .. } => Some(unit),
            _ => None,
        }
    }

    /// The default answer, which does as little as possible.
    pub fn declined(&self) -> Order {
        match self {
            Self::FirstOrLast => Order::MoveFirst(true),
            Self::Move => Order::EndMove,
            Self::PassThrough { .. } => Order::PassThrough(Vec::new()),
            Self::Fire { .. } => Order::Fire(Vec::new()),
            Self::Offer(_) => Order::Answer(false),
            Self::NextMelee { melees } => Order::Pick(melees[0][0]),
            Self::Assign { enemies, .. } => Order::Pick(enemies[0]),
            Self::Target { choices, .. } => Order::Strike(choices[0].0, choices[0].1),
            Self::Magic { .. } => Order::Magic(Magic::Rest),
            Self::Baggage { .. } => Order::Choose(0),
            Self::Heal { .. } | Self::Harass | Self::Command | Self::Module(_) => Order::Done,
        }
    }
}

/// A yes-or-no choice for `unit` that concerns `other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// Meet the charge of `other` with a charge.
    CounterCharge { unit: UnitId, other: UnitId },
    /// Step back from `other`, and leave the melee to friendly foot.
    Refuse { unit: UnitId, other: UnitId },
    /// Move into contact with `other`, who is in a melee nearby.
    Join { unit: UnitId, other: UnitId },
    /// Send unopposed figures round the flanks of `other`.
    LapRound { unit: UnitId, other: UnitId },
    /// Curve a continued charge toward missile troops who refused combat.
    RunOn { unit: UnitId, other: UnitId },
    /// Go back a move from a fantastic foe, after a round with no result.
    Withdraw { unit: UnitId, other: UnitId },
    /// Parry the coming blow of `other`.
    Parry { unit: UnitId, other: UnitId },
    /// Counter the spell that `other` is casting.
    Counter { unit: UnitId, other: UnitId },
}

impl Offer {
    pub fn units(self) -> (UnitId, UnitId) {
        let (Self::CounterCharge { unit, other }
        | Self::Refuse { unit, other }
        | Self::Join { unit, other }
        | Self::LapRound { unit, other }
        | Self::RunOn { unit, other }
        | Self::Parry { unit, other }
        | Self::Counter { unit, other }
        | Self::Withdraw { unit, other }) = self;
        (unit, other)
    }
}
