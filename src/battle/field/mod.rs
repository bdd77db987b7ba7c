//! The optional rules of the historical battle: weather, prisoners, baggage, stakes, and troops with minds of their own.

pub mod baggage;
pub mod compulsion;
pub mod feint;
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
    let hired = view.standing().filter(|unit| unit.troop().has(Ability::Mercenary));
    let weather = view.options().weather.is_on().then_some(Step::RollWeather(()));
    weather.into_iter().chain(hired.map(|unit| Step::PayMercenaries(unit.id)))
}

/// The moves that are out of the players' hands, of those whose turn it is.
pub(super) fn as_move_begins(view: &View, units: Vec<UnitId>) -> impl Iterator<Item = Step> {
    let quarrels = tribes::pairs(view, &units).into_iter().map(Step::Quarrel);
    quarrels
        .chain(units.into_iter().filter(|&unit| compulsion::is_wilful(view, &view[unit])).map(Step::Compel))
}
