//! The spells that work on the enemy's mind: hallucinatory terrain and confusion.

use crate::battle::core::prelude::*;
use crate::geometry::Region;
use crate::scenario::{Patch, TerrainChanges};

/// Inches that count as touching, so that formed troops who halt at the edge of a false wood touch it.
const TOUCHING: f64 = 0.1;

/// The kinds of terrain that the spell can imitate, besides woods.
pub const GROUNDS: [TerrainKind; 4] =
    [TerrainKind::Hill, TerrainKind::Marsh, TerrainKind::Rough, TerrainKind::Pond];

pub fn feigned(variety: Variety) -> TerrainKind {
    if let Variety::Ground(kind) = variety { kind } else { TerrainKind::Woods }
}

fn illusory_patch(view: &View, casting: Casting) -> Option<Patch> {
    let SpellAim::Place(at) = casting.aim else { return None };
    let across = view.fantasy_tables().spells[&Spell::HallucinatoryTerrain].inches;
    let size = (across, across.times(2.0 / 3.0));
    let pose = Pose::centered(at.vector(), Angle::default(), size.1.get());
    Some(Patch { kind: feigned(casting.variety), pose, size })
}

/// The region that a Hallucinatory Terrain spell hides or fakes.
pub fn illusory_region(view: &View, casting: Casting) -> Option<Region> {
    match casting.variety {
        Variety::Feature(at) => view.ground().features.get(at as usize).map(|feature| feature.region.clone()),
        _ => illusory_patch(view, casting).map(|patch| patch.region()),
    }
}

pub fn is_touched(view: &View, region: &Region) -> bool {
    let living = |unit: &&Unit| !unit.is_aloft() && !unit.presence.illusory;
    view.on_table()
        .filter(living)
        .any(|unit| region.overlaps(&Rect { half: unit.body.half + TOUCHING, ..unit.body }))
}

pub fn check_mirage(view: &View, casting: Casting) -> Legal<()> {
    let touched = illusory_region(view, casting).is_none_or(|region| is_touched(view, &region));
    refuse_if(touched, Refusal::WrongTarget("ground that nobody is touching"))
}

/// Applies `side`'s Hallucinatory Terrain spells to the `terrain_changes` that its enemy is shown.
pub fn apply_illusions(view: &View, side: Side, terrain_changes: &mut TerrainChanges) {
    let spells = view.magic().of(Spell::HallucinatoryTerrain);
    for running in spells.filter(|running| view[running.caster].side() == side) {
        match running.casting.variety {
            Variety::Feature(at) => terrain_changes.hidden.push(at),
            _ => terrain_changes.added.extend(illusory_patch(view, running.casting)),
        }
    }
}
