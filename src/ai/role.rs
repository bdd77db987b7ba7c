//! A unit's role, as the computer classifies it.

use crate::battle::Unit;

impl Unit {
    /// Whether its main role is shooting. A hero with a bow counts as a melee fighter.
    pub(super) fn is_shooter(&self) -> bool {
        let troop = self.troop();
        (troop.is_missile_troop() && troop.fantastic().is_none())
            || (troop.caster().is_some() && self.tactics().casters_are_shooters)
    }

    /// A hero with a bow, who considers shooting only at what he cannot easily kill in melee.
    pub(super) fn is_bowman_hero(&self) -> bool {
        self.troop().is_missile_troop() && self.troop().shoots_dragons().is_some()
    }

    /// Whether it is neither in melee nor fleeing.
    pub(super) fn is_unengaged(&self) -> bool {
        !self.in_melee() && !self.is_fleeing()
    }

    /// The inches that it covers in a turn, walking or flying, whichever is faster.
    pub(super) fn stride(&self) -> f64 {
        self.wings().map_or(self.march(), |wings| wings.pace.max(self.march())).get().max(1.0)
    }

    /// Its charge range, on the ground or through the air.
    pub(super) fn charge_reach(&self) -> f64 {
        self.wings().map_or(self.pace().charge, |wings| wings.pace.max(self.pace().charge)).get()
    }

    pub(super) fn can_get_at(&self, enemy: &Self) -> bool {
        !enemy.is_aloft() || self.wings().is_some()
    }
}
