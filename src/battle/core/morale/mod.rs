//! Morale: checks, falling back, flight and rally.

pub mod casualties;
pub mod charge_check;
pub mod fall_back;
pub mod fleeing;
pub mod rally;

use super::melee::fighters;
use super::prelude::*;

pub fn morale_check(view: &View, unit: &Unit, needs: i32) -> Check {
    let stood = unit.history.moved != Some(view.turn());
    let stout = unit.troop().has(Ability::Stubborn) || (stood && unit.troop().has(Ability::StandsFast));
    let mut check = Check::morale(needs, unit.is_tired(), view.command(unit), view.options());
    check.modifiers.extend(stout.then_some(Modifier(1, Reason::Nation)));
    check.modifiers.extend(Modules::morale_modifiers(view, unit));
    check
}

impl View {
    /// A unit's morale rating for post-melee morale.
    pub fn rating(&self, unit: &Unit) -> u32 {
        let lowered = Modules::lowers_rating(self, unit);
        unit.troop().rating(self.options()).saturating_sub(u32::from(unit.is_tired()) + u32::from(lowered))
    }
}

/// Whether morale applies to the unit: real troops in ranks that are not already fleeing.
pub fn heeds_morale(unit: &Unit) -> bool {
    unit.is_on_table() && !unit.troop().is_lone() && !unit.presence.illusory && !unit.is_fleeing()
}

/// The units that have just lost figures, heaviest losses first, which is the order in which they check.
pub fn with_new_losses(events: &[BattleEvent]) -> Vec<UnitId> {
    let fell = |event: &BattleEvent| match event {
        BattleEvent::Fell { unit, figures } => Some((std::cmp::Reverse(figures.len()), *unit)),
        _ => None,
    };
    let mut units: Vec<_> = events.iter().filter_map(fell).collect();
    units.sort_by_key(|unit| unit.0);
    units.into_iter().map(|unit| unit.1).collect()
}

/// Directly away from the unit's main melee opponent, or else from the nearest enemy.
pub fn line_of_retreat(view: &View, unit: &Unit) -> Angle {
    match view.nearest_enemy(unit) {
        _ if unit.in_melee() => fighters::line_of_retreat(view, unit),
        Some(enemy) => Angle::of(-unit.body.normal(unit.body.sector(enemy.body.center))),
        None => unit.pose.facing.turned(180.0),
    }
}
