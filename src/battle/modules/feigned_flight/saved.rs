//! The layout of these types in a save.

use super::{Event, FeignedFlightStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Lured { unit: UnitId, by: UnitId, die: u8, most: u8 } }
    enum FeignedFlightStep { Lure(UnitId) }
}
