//! The spells that work on the enemy's mind: hallucinatory terrain and confusion.

use super::{Aim, Casting, Variety};
use crate::battle::prelude::*;
use crate::battle::{Order, Route};
use crate::geometry::Region;
use crate::rules::TerrainKind;
use crate::rules::fantasy::Spell;
use crate::scenario::{Landscape, Patch};

/// Formed troops halt at the edge of a wood, and are then touching it.
const TOUCHING: f64 = 0.1;

/// What false ground may be, besides a wood.
pub const GROUNDS: [TerrainKind; 4] =
    [TerrainKind::Hill, TerrainKind::Marsh, TerrainKind::Rough, TerrainKind::Pond];

pub fn feigned(variety: Variety) -> TerrainKind {
    if let Variety::Ground(kind) = variety { kind } else { TerrainKind::Woods }
}

fn false_ground(view: &View, casting: Casting) -> Option<Patch> {
    let Aim::Place(at) = casting.aim else { return None };
    let across = view.fantasy_tables().spells[&Spell::HallucinatoryTerrain].inches;
    let size = (across, across.times(2.0 / 3.0));
    Some(Patch {
        kind: feigned(casting.variety),
        pose: Pose::centered(at.vector(), Angle::default(), size.1.get()),
        size,
    })
}

/// The ground that is not what it seems.
pub fn mirage(view: &View, casting: Casting) -> Option<Region> {
    match casting.variety {
        Variety::Feature(at) => view.ground().features.get(at as usize).map(|feature| feature.region.clone()),
        _ => false_ground(view, casting).map(|patch| patch.region()),
    }
}

pub fn is_touched(view: &View, region: &Region) -> bool {
    let living = |unit: &&Unit| !unit.is_aloft() && !unit.presence.illusory;
    view.on_table()
        .filter(living)
        .any(|unit| region.overlaps(&Rect { half: unit.body.half + TOUCHING, ..unit.body }))
}

pub fn check_mirage(view: &View, casting: Casting) -> Result<(), Refusal> {
    let touched = mirage(view, casting).is_none_or(|region| is_touched(view, &region));
    Refusal::first([(touched, Refusal::WrongTarget("ground that nobody is touching"))])
}

/// Changes the ground as `side`'s enemy is shown it.
pub fn deceive(view: &View, side: Side, landscape: &mut Landscape) {
    for running in view
        .progress
        .sorcery
        .of(Spell::HallucinatoryTerrain)
        .filter(|running| view[running.caster].side() == side)
    {
        match running.casting.variety {
            Variety::Feature(at) => landscape.hidden.push(at),
            _ => landscape.added.extend(false_ground(view, running.casting)),
        }
    }
}

/// What a confused unit does in place of a move: goes as far the other way, and charges nobody.
pub fn confounded(view: &View, order: &Order) -> Option<Order> {
    let unit = Some(&view[order.unit()?]).filter(|unit| unit.tempo.confused)?;
    let place = match order {
        Order::Move { route, .. } | Order::SplitMove { route, .. } => route.waypoints.last()?.to.vector(),
        Order::Charge { target, .. } => view[*target].body.center,
        _ => return None,
    };
    // Formed troops back away still facing the front, which an about face would leave no time for.
    let route = Route::default().then(2.0 * unit.body.center - place, unit.is_formed());
    Some(Order::Move { unit: unit.id, route })
}

pub fn confuse(In(unit): In<UnitId>, mut referee: Referee) {
    referee.report(BattleEvent::Thwarted { unit, confused: true });
}
