//! The layout of these types in a save.

use super::{Event, MetMonster, Shock, UnnervingStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct MetMonster(bool);
    enum Event { Unnerved { unit: UnitId, why: Shock, roll: CheckRoll } }
    enum Shock { Leader, Spell, Monster }
    enum UnnervingStep { Shock((Side, Shock)), Unnerve(()) }
}
