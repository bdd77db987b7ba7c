//! The layout of these types in a save.

use super::{Event, PrisonersStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event {
        Prisoners {
            unit: UnitId, enemy: UnitId, dice: Option<[u8; 2]>, taken: u32, guards: u32, killed: bool,
        },
    }
    enum PrisonersStep { TakePrisoners((Pair, MoraleResult)) }
}
