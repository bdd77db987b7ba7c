//! The layout of these types in a save.

use super::{Event, WagonsStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Taken { wagon: UnitId, by: UnitId } }
    enum WagonsStep { TakeWagons(()) }
}
