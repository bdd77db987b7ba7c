//! The layout of these types in a save.

use super::edition::EarlierPlay;
use super::game::{Explanation, Rewind};
use crate::battle::Snapshot;
use crate::saved::saved;
use crate::scenario::{Side, UnitId};

saved! {
    #[serde(deny_unknown_fields)]
    struct EarlierPlay { edition: u32, events: usize, orders: usize, position: Snapshot }
    struct Explanation { at: usize, order: usize, side: Side, unit: Option<UnitId>, text: String }
    struct Rewind { at: usize, from_turn: u32, dice: u64 }
}
