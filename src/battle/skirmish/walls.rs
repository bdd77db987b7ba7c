//! Walls, doors and raised ground: what they do to a step, a blow and a shot.

use crate::battle::movement::{Going, Stop};
use crate::battle::prelude::*;
use crate::rules::TerrainKind;
use crate::rules::man_to_man::Cover;
use crate::scenario::Ground;

/// The most that a man steps up or down at once, as a share of a platform's height.
pub const STEP: f64 = 0.35;
/// Less than this between two men is level ground.
const LEVEL: f64 = 0.05;
/// A longer way over a wall is running along it.
const LONGEST_VAULT: f64 = 3.5;
/// A man this near a wall or a door is touching it, since a hand cannot place him closer.
pub const ARMS_LENGTH: f64 = 0.3;

pub fn is_above(view: &View, unit: &Unit, other: &Unit) -> bool {
    view.ground().height(unit.body.center) > view.ground().height(other.body.center) + LEVEL
}

pub fn is_on_platform(ground: &Ground, at: Vector) -> bool {
    ground.height(at) >= 1.0
}

/// The first edge of a platform or a stair that is too high to step up or down.
pub fn ledge(ground: &Ground, body: &Rect, direction: Vector, length: f64) -> Option<(f64, Stop)> {
    let (from, radius) = (body.center, body.half.x);
    let raised = ground
        .features
        .iter()
        .filter(|feature| feature.kind.is_raised() || feature.kind == TerrainKind::Stair);
    let edges = raised.flat_map(|feature| {
        // It looks a little behind him too, in case he is standing right on the edge.
        let spans = feature.region.spans(from - direction, from + direction * (length + radius));
        spans.into_iter().flat_map(|(start, end)| [start - 1.0, end - 1.0]).map(|at| (at, feature.kind))
    });
    let height = |at: f64| ground.height(from + direction * at);
    let sheer =
        edges.filter(|&(at, _)| at >= 0.0 && (height((at - 0.01).max(0.0)) - height(at + 0.01)).abs() > STEP);
    let first = sheer.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(((first.0 - radius).clamp(0.0, length), Stop::Ledge(first.1)))
}

/// How far a man touching a low wall must go to stand clear on its other side, if he can.
pub fn vault(going: &Going, body: &Rect, direction: Vector) -> Option<f64> {
    let low = || going.view.ground().features.iter().filter(|feature| feature.kind.is_low());
    let clear = |&far: &f64| {
        let landed = body.shifted(direction * far);
        low().all(|wall| wall.region.distance_to(landed.center) > body.half.x)
            && low().any(|wall| !wall.region.spans(body.center, landed.center).is_empty())
    };
    let far =
        (20..).map(|step| f64::from(step) / 20.0).take_while(|&far| far <= LONGEST_VAULT).find(clear)?;
    Going { over_walls: true, ..*going }.obstruction(body, direction, far).is_none().then_some(far)
}

/// What stands between two places that nobody sees or fights through.
pub fn between(view: &View, from: Vector, to: Vector) -> Option<TerrainKind> {
    let ground = view.ground();
    let screens = |kind: TerrainKind| {
        kind.is_high() || (kind.is_raised() && ground.height(from).max(ground.height(to)) < 1.0 - STEP)
    };
    let mut solid = view.features().filter(|feature| screens(feature.kind));
    solid.find(|feature| !feature.region.spans(from, to).is_empty()).map(|feature| feature.kind)
}

/// A low wall or a hedge covers the man touching it, and a platform covers him from below.
pub fn cover(view: &View, from: Vector, target: &Rect) -> Option<Cover> {
    let ground = view.ground();
    if is_on_platform(ground, from) {
        return None;
    } else if is_on_platform(ground, target.center) {
        return Some(Cover::Hard);
    }
    let walls = ground.features.iter().filter(|feature| {
        feature.kind.is_low()
            && !feature.region.spans(from, target.center).is_empty()
            && within(feature.region.distance_to(target.center), target.half.x + ARMS_LENGTH)
    });
    walls.map(|wall| if wall.kind == TerrainKind::LowWall { Cover::Hard } else { Cover::Soft }).max()
}
