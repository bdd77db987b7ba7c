//! The layout of these types in a save.

use super::{Compulsion, CompulsionStep, Event};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Compelled { unit: UnitId, enemy: Option<UnitId>, why: Compulsion, die: Option<u8> } }
    enum Compulsion { Knights, Example, Desert, Baggage, Chase, Rival, Loose }
    enum CompulsionStep { Compel(UnitId), Depart(UnitId) }
}
