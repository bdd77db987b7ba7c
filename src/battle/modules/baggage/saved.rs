//! The layout of these types in a save.

use super::{Baggage, BaggageStep, Event};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Looted { unit: UnitId, defenders: Vec<UnitId> } }
    struct Baggage { ends: [Point; 2], looted: bool }
    enum BaggageStep { AskForBaggage(Side), PlaceBaggage((Side, [Point; 2])), Loot(()) }
}
