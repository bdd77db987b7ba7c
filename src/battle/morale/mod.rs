//! Losses and what they do to a unit's nerve: checks, falling back, flight and rally.

pub mod basic;
pub mod casualties;
pub mod charge_check;
pub mod day_of_battle;
pub mod fall_back;
pub mod fleeing;
pub mod post_melee;
pub mod rally;
pub mod system;
pub mod unnerving;

use super::fantasy::{heroes, light};
use super::prelude::*;
use crate::rules::ability::Daylight;
use crate::rules::checks::Check;
use crate::rules::melee::Setting;
use crate::rules::{Modifier, Reason};

/// What a hero and the daylight do to a unit's nerve.
fn heart(view: &View, unit: &Unit) -> impl Iterator<Item = Modifier> + use<> {
    let (inspired, dazzled) = (heroes::inspiration(view, unit).0, light::dazzles(view, unit));
    Setting { inspired, dazzled, ..Setting::default() }.on_its_dice()
}

pub(super) fn morale_check(view: &View, unit: &Unit, needs: i32) -> Check {
    let stood = unit.history.moved != Some(view.turn());
    let stout = unit.troop().has(Ability::Stubborn) || (stood && unit.troop().has(Ability::StandsFast));
    let mut check = Check::morale(needs, unit.is_tired(), view.command(unit), view.options());
    check.modifiers.extend(stout.then_some(Modifier(1, Reason::Nation)).into_iter().chain(heart(view, unit)));
    check
}

impl View {
    /// For the sum after a melee.
    pub fn rating(&self, unit: &Unit) -> u32 {
        let dazzled = unit.troop().daylight() == Some(Daylight::DiceAndRating) && light::dazzles(self, unit);
        unit.troop().rating(self.options()).saturating_sub(u32::from(unit.is_tired()) + u32::from(dazzled))
    }
}
