//! The formations that have rules of their own: the Swiss phalanx and hedgehog, and the Scots' schiltron.

use crate::battle::core::prelude::*;
use crate::rules::PoleArm;
use crate::rules::melee::SwissOrder;

/// The fewest figures that can form a hedgehog or a schiltron.
pub const BRISTLING: u32 = 10;

impl Unit {
    fn is_pike_square(&self) -> bool {
        self.ranks.formation == Formation::Square
            && self.in_close_order()
            && self.strength() >= BRISTLING
            && self.troop().pole_arm() == Some(PoleArm::Pike)
    }

    pub fn is_schiltron(&self) -> bool {
        self.is_pike_square() && self.troop().has(Ability::Schiltron)
    }
}

pub fn order(view: &View, unit: &Unit) -> Option<SwissOrder> {
    (unit.troop().has(Ability::Swiss) && unit.in_close_order()).then_some(())?;
    if unit.ranks.formation == Formation::Square {
        return (view.options().hedgehog && unit.is_pike_square()).then_some(SwissOrder::Hedgehog);
    }
    (unit.layout.files >= 5 && unit.layout.ranks >= 2).then_some(SwissOrder::Phalanx)
}
