//! The layout of these types in a save.

use super::{Event, Group, ReinforcementsStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Called { group: Group, die: Option<u8>, comes: bool }, Arrived { unit: UnitId, pose: Pose } }
    enum ReinforcementsStep { CallUp(Group), Arrive(UnitId) }
}
