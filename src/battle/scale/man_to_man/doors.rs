//! Doors: opening one, the bar that holds it from one side, and breaking it down.

use super::walls;
use crate::battle::core::prelude::*;

/// The terrain index of the shut door that `unit` is touching.
pub fn at_hand(view: &View, unit: &Unit) -> Option<u32> {
    let mut features = (0..).zip(&view.ground().features);
    let at_hand = features.find(|(at, feature)| {
        feature.kind == TerrainKind::Door
            && !view.progress.open_doors.contains(at)
            && within(feature.region.distance_to(unit.body.center), unit.body.half.x + walls::ARMS_LENGTH)
    });
    at_hand.map(|door| door.0)
}

/// Whether `door` is barred from the side opposite `unit`.
pub fn is_barred_against(view: &View, door: u32, unit: &Unit) -> bool {
    let door = &view.ground().features[door as usize];
    door.bar.is_some_and(|bar| (unit.body.center - bar.at).dot(bar.inward) < 0.0)
}

/// The door that `unit` is touching, if it is barred against him.
pub fn barred_at_hand(view: &View, unit: &Unit) -> Option<u32> {
    at_hand(view, unit).filter(|&door| is_barred_against(view, door, unit))
}

/// The hits that a door with a bar can still take. At 0 it is broken.
pub fn defense_left(view: &View, door: u32) -> Option<u32> {
    let hits = view.progress.door_hits.iter().filter(|&&hit| hit == door).count() as u32;
    Some(view.ground().features[door as usize].bar?.defense.saturating_sub(hits))
}

/// Rolls one attempt to break the barred door that `unit` is touching.
pub fn batter(view: &View, unit: &Unit, progress: &mut Progress, roller: &mut Roller) -> Option<Battering> {
    let door = barred_at_hand(view, unit)?;
    let left = defense_left(view, door)?;
    let mut battering = Battering { unit: unit.id, door, tool: Tool::of(unit), die: roller.d6(), left };
    battering.left = left.saturating_sub(battering.hits().into());
    battering.apply(progress);
    Some(battering)
}
