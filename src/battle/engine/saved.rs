//! The layout of these types in a save.

use super::snapshot::Snapshot;
use crate::battle::core::prelude::*;
use crate::battle::modules::simultaneous::Written;
use crate::saved::saved;

saved! {
    struct Snapshot {
        progress: Progress, decision: Option<Decision>,
        agenda: Vec<Step>, dice: Dice, units: Vec<UnitState>,
        #[serde(default, skip_serializing_if = "Written::is_blank")] written: Written,
    }
}
