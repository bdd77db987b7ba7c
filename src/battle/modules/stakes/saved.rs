//! The layout of these types in a save.

use super::{Event, Stakes, StakesStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct Stakes { planted: bool, planting: Option<u32> }
    enum Event { Planted { unit: UnitId, done: bool }, Impaled { unit: UnitId, dice: Vec<u8> } }
    enum StakesStep { PlantStakes(UnitId), KeepPlanting(UnitId), FinishStakes(UnitId), Impale(UnitId) }
}
