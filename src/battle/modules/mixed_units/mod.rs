//! Missile men who stand in a unit of other foot. They step to the rear for a melee, and come back after it.

mod saved;

use crate::battle::core::prelude::*;
use crate::battle::core::referee::Touched;

steps! {
    MixedUnitsStep:
    Rearrange((UnitId, bool)) => rearrange,
}

pub struct Plugin;

impl Hooks for Plugin {
    fn round_begins(view: &View, units: &[UnitId]) -> Vec<Step> {
        let refusing = units.iter().filter(|&&unit| is_out_of_order(&view[unit], true));
        to_steps(refusing.map(|&unit| MixedUnitsStep::Rearrange((unit, true))))
    }

    fn turn_begins(view: &View) -> Vec<Step> {
        let returning = view.ids(|unit| is_out_of_order(unit, false) && !unit.in_melee());
        to_steps(returning.map(|unit| MixedUnitsStep::Rearrange((unit, false))))
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        if let BattleEvent::Module(ModuleEvent::MixedUnits(Event::Rearranged { unit, to_the_rear })) = *event
        {
            let was = &table.view[unit];
            table.unit(unit).figures.sort_by_key(|figure| place(was, figure.id, to_the_rear));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Rearranged { unit: UnitId, to_the_rear: bool },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::MixedUnits
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        let Self::Rearranged { unit, .. } = *self;
        [Some(unit), None]
    }
}

/// The key by which a unit's figures are put in order from the front left.
fn place(unit: &Unit, figure: FigureId, shooters_last: bool) -> (bool, FigureId) {
    (shooters_last && unit.troop_of(figure).is_missile_troop(), figure)
}

/// A unit in one rank has no rear to step to.
fn is_out_of_order(unit: &Unit, shooters_last: bool) -> bool {
    !unit.spec.types.is_empty()
        && !unit.troop().is_horse()
        && !unit.engagement.laps
        && (unit.layout.ranks > 1 || !shooters_last)
        && !unit.figures.is_sorted_by_key(|figure| place(unit, figure.id, shooters_last))
}

pub fn rearrange(
    In((unit, to_the_rear)): In<(UnitId, bool)>,
    (view, touched): (Res<View>, Res<Touched>),
    mut members: Units<Members>,
    figures: Query<&Figure>,
    mut referee: Referee,
) {
    touched.figures_of(unit);
    members
        .of(unit)
        .0
        .sort_by_key(|&it| figures.get(it).ok().map(|figure| place(&view[unit], figure.id, to_the_rear)));
    referee.report(Event::Rearranged { unit, to_the_rear });
}
