//! A unit's role, as the computer classifies it.

use crate::battle::Unit;
use crate::battle::core::fire::blast;
use crate::rules::man_to_man::{BodyArmor, Man};

impl Unit {
    /// Whether its main role is shooting. A hero with a bow counts as a melee fighter.
    pub(super) fn is_shooter(&self) -> bool {
        let troop = self.troop();
        (troop.is_missile_troop() && troop.fantastic().is_none())
            || (troop.caster().is_some() && self.tactics().casters_are_shooters)
    }

    /// The range of a shooter's missiles, or of a fireball, a rock or a breath. It is zero for others, and for an engine.
    pub(super) fn fire_range(&self) -> f64 {
        if blast::kind(self).is_some() && self.troop().engine().is_none() {
            return blast::ranges(self).1;
        }
        self.troop().missile().filter(|_| self.is_shooter()).map_or(0.0, |missile| missile.range.get())
    }

    /// A hero with a bow, who considers shooting only at what he cannot easily kill in melee.
    pub(super) fn is_bowman_hero(&self) -> bool {
        self.troop().is_missile_troop() && self.troop().shoots_dragons().is_some()
    }

    /// How well it is armored, from 0 for no armor to 1 for the best.
    pub(super) fn protection(&self) -> f64 {
        let of_a_man = |man: &Man| f64::from(man.body_armor as u8) / (BodyArmor::ALL.len() - 1) as f64;
        self.man().map_or(f64::from(self.spec.armor as u8) / 2.0, of_a_man)
    }

    /// Whether it is not in melee, fleeing or paralyzed.
    pub(super) fn is_unengaged(&self) -> bool {
        !self.in_melee() && !self.is_fleeing() && !self.is_helpless()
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
