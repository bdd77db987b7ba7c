//! The layout of these types in a save.

use super::{BasicMoraleStep, Call, Checks, Event};
use crate::battle::core::prelude::*;
use crate::rules::variants::basic_morale::Roll;
use crate::saved::saved;

saved! {
    struct Checks { made: u32, fanatic: bool }
    enum Event { Basic { units: Vec<UnitId>, why: Call, roll: Roll } }
    enum Call { FirstDeath, HalfDown, WillNotFight }
    enum BasicMoraleStep { CheckScore(UnitId), CheckSide(Side), Shirk(()) }
}
