//! The optional rules of the historical battle: weather, prisoners, baggage, stakes, and troops with minds of their own.

pub mod baggage;
pub mod compulsion;
pub mod feigned_flight;
pub mod mercenaries;
pub mod peasants;
pub mod prisoners;
pub mod stakes;
pub mod swiss;
pub mod weather;

use super::fantasy::tribes;
use super::prelude::*;

/// Before the initiative.
pub(super) fn as_turn_begins(view: &View) -> impl Iterator<Item = Step> {
    let hired = view.on_table().filter(|unit| unit.troop().has(Ability::Mercenary));
    let weather = view.options().weather.is_on().then_some(Step::RollWeather(()));
    let planting = view.on_table().filter(|unit| unit.used_up.planting.is_some());
    let steps = weather.into_iter().chain(planting.map(|unit| Step::KeepPlanting(unit.id)));
    steps.chain(hired.map(|unit| Step::PayMercenaries(unit.id)))
}

/// Asked for before anyone has moved, so it is for all who could be planting stakes by then.
pub(super) fn as_turn_ends(view: &View) -> impl Iterator<Item = Step> {
    let plants = |unit: &&Unit| unit.used_up.planting.is_some() || stakes::has_any(view, unit);
    view.on_table().filter(plants).map(|unit| Step::FinishStakes(unit.id))
}

/// The moves that are out of the players' hands, of those whose turn it is.
pub(super) fn as_move_begins(view: &View, units: Vec<UnitId>) -> impl Iterator<Item = Step> {
    let quarrels = tribes::pairs(view, &units).into_iter().map(Step::Quarrel);
    quarrels.chain(
        units.into_iter().filter(|&unit| compulsion::may_be_compelled(view, &view[unit])).map(Step::Compel),
    )
}
