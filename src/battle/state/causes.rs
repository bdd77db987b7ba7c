//! The reasons that events give.

use super::prelude::*;

/// Why figures leave a unit that stays on the table. Only the captured and the stragglers are losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// What calls for the check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Threat {
    #[default]
    Horse,
    Pikes,
    /// To peasants, who rout if they fail.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Placing {
    Landing,
    /// With this unit.
    Company(UnitId),
    /// Out of a magic circle.
    Repelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DeathCause {
    Immolation,
    Petrifaction,
    Gaze,
    /// An enchanted one, at an ordinary figure.
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Exposure {
    /// It has come within reach of an enemy, or he of it.
    Met,
    Attacked,
    Struck,
    Detected(UnitId),
    InTheOpen,
    /// What the enemy is told of a phantasm: he sees both it and this other, and one of them is real.
    Double(UnitId),
}
