//! The layout of these types in a save.

use super::{Event, MercenariesStep, NextRoll};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct NextRoll(u32);
    enum Event { Mercenaries { unit: UnitId, dice: Vec<u8> } }
    enum MercenariesStep { PayMercenaries(UnitId) }
}
