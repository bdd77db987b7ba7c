//! Orcs of different tribes, who may fall on each other; and the end of any quarrel between friends.

use super::{Event, OrcTribes};
use crate::battle::core::movement;
use crate::battle::core::prelude::*;
use crate::rules::ability::Kin;

/// Rival orcs attack each other on a die of this or less.
pub const QUARREL: u8 = 3;

/// Whether two friendly orc units are of rival tribes. Single orcs who are given no tribe all count as one tribe.
pub fn are_rivals(view: &View, unit: &Unit, other: &Unit) -> bool {
    let orcs = [unit, other].iter().all(|it| it.troop().kin() == Some(Kin::Orc) && !it.presence.illusory);
    let every_unit =
        view.options().modules.fantasy.orc_tribes == OrcTribes::EveryUnit && unit.troop().has_ranks();
    orcs && unit.id != other.id
        && unit.side() == other.side()
        && (every_unit || unit.spec.tribe != other.spec.tribe)
}

fn may_quarrel(view: &View, pair: [&Unit; 2]) -> bool {
    pair.iter().all(|unit| unit.is_on_table() && !unit.in_melee() && !unit.is_fleeing())
        && pair[0].body.is_within(&pair[1].body, pair[0].pace().charge.max(pair[1].pace().charge).get())
        && are_rivals(view, pair[0], pair[1])
}

/// The pairs of rival orcs among `units` who must roll for a quarrel, each with the lower id first.
pub fn pairs(view: &View, units: &[UnitId]) -> Vec<Pair> {
    let is_orc = |unit: &UnitId| view.scenario.is_fantasy && view[*unit].troop().kin() == Some(Kin::Orc);
    let orcs = || units.iter().copied().filter(is_orc);
    let pairs =
        orcs().flat_map(|unit| orcs().filter(move |&other| other > unit).map(move |other| (unit, other)));
    pairs.filter(|&(unit, other)| may_quarrel(view, [&view[unit], &view[other]])).collect()
}

pub fn quarrel(In((unit, rival)): In<Pair>, view: Res<View>, mut referee: Referee) {
    if may_quarrel(&view, [&view[unit], &view[rival]]) && movement::free_to_march(&view, &view[unit]).is_ok()
    {
        let die = referee.dice.d6();
        referee.report(Event::Tribes { unit, rival, die });
        referee.then_all((die <= QUARREL).then_some(Step::Rush((unit, rival))));
    }
}

/// At the end of a turn, ends a unit's quarrel if it is no longer in contact with its rival.
pub fn make_peace(In(id): In<UnitId>, view: Res<View>, mut allegiances: Units<Allegiance>) {
    if view[id].allegiance.quarrel.is_some_and(|rival| view[id].edge_on(rival).is_none()) {
        allegiances.of(id).quarrel = None;
    }
}
