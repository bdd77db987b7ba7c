//! The causes that events record.

use super::prelude::*;

/// Why figures leave a unit that stays on the table. Only the captured and the stragglers are losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detachment {
    Captured,
    Guards,
    Paralyzed,
    Stragglers,
}

impl Detachment {
    pub fn is_a_loss(self) -> bool {
        matches!(self, Self::Captured | Self::Stragglers)
    }
}

/// The kind of attacker that a unit must roll to stand against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Threat {
    #[default]
    Horse,
    Pikes,
    /// Any attacker, for peasants. They rout if they fail.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placing {
    Landing,
    /// It moves along with this unit.
    Company(UnitId),
    /// It is pushed out of a magic circle.
    Repelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeathCause {
    Immolation,
    Petrifaction,
    Gaze,
    /// An enchanted arrow, shot at an ordinary figure.
    Arrow,
    Scalding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exposure {
    /// The hidden unit and an enemy have come within reach of each other.
    Met,
    Attacked,
    Struck,
    Detected(UnitId),
    InTheOpen,
    /// All that the enemy is told of a phantasm: either it or this other unit is real.
    Double(UnitId),
}
