//! The layout of these types in a save.

use super::{Event, MixedUnitsStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Rearranged { unit: UnitId, to_the_rear: bool } }
    enum MixedUnitsStep { Rearrange((UnitId, bool)) }
}
