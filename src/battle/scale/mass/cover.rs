//! The cover that walls, hedges, wagons, ramparts and buildings give to a unit.

use crate::battle::core::fire::sight;
use crate::battle::core::prelude::*;

/// A wall covers a unit within this many inches behind it.
const BEHIND: f64 = 1.0;

/// The low wall or hedge that covers `body` from a shooter at `from`. A wagon counts as a low wall.
pub fn wall_before(view: &View, from: Vector, body: &Rect) -> Option<TerrainKind> {
    let (to, reach) = (body.nearest(from), body.half.element_sum() + BEHIND);
    let (way, length) = (to - from).normalize_and_length();
    // A unit's front rank may stand on the wall itself.
    let beyond = to + way * 0.25;
    let walls = view.ground().along(body.center, body.center, reach).filter(|it| it.kind.is_low());
    let crossed = walls.filter(|wall| {
        wall.region
            .spans(from, beyond)
            .iter()
            .any(|span| body.distance_to(from + way * span.1.min(length)) <= BEHIND + TOLERANCE)
    });
    let is_wagon = |unit: &Unit| {
        unit.spec.is_wagon
            && unit.body.is_within(body, BEHIND)
            && unit.body.overlaps(&Rect::along(from, to, 0.0))
    };
    let wagon = (view.scenario.has_wagons && view.units_near(body, BEHIND).any(is_wagon))
        .then_some(TerrainKind::LowWall);
    crossed.map(|wall| wall.kind).chain(wagon).max_by_key(|&kind| kind == TerrainKind::LowWall)
}

/// What has been built that covers `target` from a shooter at `from`.
pub fn of(view: &View, from: Vector, target: &Unit) -> Option<TerrainKind> {
    let stands_in = |kind: &TerrainKind| sight::is_covered(view.ground(), target, |it| it == *kind);
    let inside = || [TerrainKind::Rampart, TerrainKind::Building].into_iter().find(stands_in);
    (!target.is_aloft()).then(|| wall_before(view, from, &target.body).or_else(inside))?
}
