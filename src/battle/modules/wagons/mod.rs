//! Taking a wagon.

mod saved;

use crate::battle::core::prelude::*;

steps! {
    WagonsStep:
    TakeWagons(()) => take_wagons,
}

/// A unit this near a wagon counts as touching it, since a player cannot place it exactly.
pub const TOUCHING: f64 = 0.5;

pub struct Plugin;

impl Hooks for Plugin {
    fn movement_ends(view: &View) -> Vec<Step> {
        to_steps(view.scenario.has_wagons.then_some(WagonsStep::TakeWagons(())))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        Self::movement_ends(view)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Taken { wagon: UnitId, by: UnitId },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Wagons
    }
}

/// A steady unit of `side` that touches a wagon.
pub fn touching<'a>(view: &'a View, wagon: &Unit, side: Side) -> Option<&'a Unit> {
    view.army(side)
        .find(|unit| unit.is_steady() && !unit.is_aloft() && unit.body.is_within(&wagon.body, TOUCHING))
}

pub fn take_wagons(_: In<()>, view: Res<View>, mut referee: Referee) {
    for wagon in
        view.in_order().filter(|unit| unit.spec.is_wagon && touching(&view, unit, unit.side()).is_none())
    {
        let Some(taker) = touching(&view, wagon, wagon.side().other()) else { continue };
        referee.report(Event::Taken { wagon: wagon.id, by: taker.id });
        referee
            .then_all([Step::Reveal((taker.id, Exposure::Attacked)), Step::Remove((wagon.id, Fate::Taken))]);
    }
}
