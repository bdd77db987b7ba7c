//! What a unit is for, as the computer sees it.

use crate::battle::Unit;

impl Unit {
    /// It is there to shoot. A hero with a bow is there to fight.
    pub(super) fn is_shooter(&self) -> bool {
        let troop = self.troop();
        (troop.is_missile_troop() && troop.fantastic().is_none())
            || (troop.caster().is_some() && self.tactics().casters_are_shooters)
    }

    /// He keeps his arrows in mind only for what he could not well kill by hand.
    pub(super) fn is_bowman_hero(&self) -> bool {
        self.troop().is_missile_troop() && self.troop().shoots_dragons().is_some()
    }

    /// The inches that it covers in a turn, by the best means that it has.
    pub(super) fn stride(&self) -> f64 {
        self.wings().map_or(self.march(), |wings| wings.pace.max(self.march())).get().max(1.0)
    }

    /// How far off it can fall on an enemy.
    pub(super) fn charge_reach(&self) -> f64 {
        self.wings().map_or(self.pace().charge, |wings| wings.pace.max(self.pace().charge)).get()
    }

    pub(super) fn can_get_at(&self, enemy: &Self) -> bool {
        !enemy.is_aloft() || self.wings().is_some()
    }
}
