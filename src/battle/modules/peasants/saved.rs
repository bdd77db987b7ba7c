//! The layout of these types in a save.

use super::{Event, PeasantsStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Peasants { unit: UnitId, enemy: Option<UnitId>, roll: CheckRoll } }
    enum PeasantsStep { Persuade(MovePlan), PersuadeWritten(()) }
}
