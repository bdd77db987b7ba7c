//! Walls, doors and raised ground: what they do to a step, a blow and a shot.

use crate::battle::core::prelude::*;
use crate::rules::man_to_man::Cover;
use crate::scenario::Ground;

/// The most that a man steps up or down at once, as a share of a platform's height.
pub const STEP: f64 = 0.35;
/// The most that a man steps from the ground onto a stair, in the same units.
const BOTTOM_STEP: f64 = 0.15;
/// Inches from a man's center to either foot.
const FOOT: f64 = 0.2;
/// Two men whose heights above the table differ by less than this are on level ground.
pub const LEVEL: f64 = 0.05;
/// The most inches that crossing a low wall may take. Any longer would be walking along it.
const LONGEST_VAULT: f64 = 3.5;
/// A man within this many inches of a wall or a door counts as touching it.
pub const ARMS_LENGTH: f64 = 0.3;

pub fn is_above(view: &View, unit: &Unit, other: &Unit) -> bool {
    height(view, unit.body.center) > height(view, other.body.center) + LEVEL
}

/// How high a man stands at this point, on the terrain or on anything that a module has put there.
pub fn height(view: &View, at: Vector) -> f64 {
    Modules::height(view, at).unwrap_or_else(|| view.ground().height(at))
}

pub fn is_on_platform(ground: &Ground, at: Vector) -> bool {
    ground.height(at) >= 1.0
}

/// Whether the step between two heights is too great for a man. A stair has rails, so is entered only at its foot.
pub fn is_sheer(from: f64, to: f64) -> bool {
    (from - to).abs() > if from.min(to) == 0.0 { BOTTOM_STEP } else { STEP }
}

/// The distance to the first platform or stair edge along `direction` that is too high to step up or down.
pub fn ledge(ground: &Ground, body: &Rect, direction: Vector, length: f64) -> Option<(f64, Stop)> {
    let radius = body.half.x;
    let height = |from: Vector, at: f64| ground.height(from + direction * at.max(0.0));
    let near = || ground.along(body.center - direction, body.center + direction * (length + radius), FOOT);
    let has_edges = |kind: TerrainKind| {
        kind.is_raised()
            || matches!(kind, TerrainKind::Stair | TerrainKind::Moat)
            || (kind.is_crossing() && near().any(|other| other.kind == TerrainKind::Moat))
    };
    let raised = near().filter(|feature| has_edges(feature.kind));
    // Trace both feet as well as his center, so that he never walks along the very edge.
    let lines = [0.0, -FOOT, FOOT].map(|aside| body.center + direction.perp() * aside);
    let edges = raised.flat_map(|feature| {
        lines.into_iter().flat_map(move |from| {
            // Start a little behind him, in case he is standing right on the edge.
            let spans = feature.region.spans(from - direction, from + direction * (length + radius));
            let ends = spans.into_iter().flat_map(|(start, end)| [start - 1.0, end - 1.0]);
            ends.map(move |at| (at, from, feature.kind))
        })
    });
    let sheer = edges.filter(|&(at, from, _)| {
        let before = height(from, at - 0.01);
        // A foot that is over the edge already may be drawn back.
        at >= 0.0
            && is_sheer(before, height(from, at + 0.01))
            && !is_sheer(before, height(body.center, at - 0.01))
    });
    let first = sheer.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(((first.0 - radius).clamp(0.0, length), Stop::Ledge(first.2)))
}

/// How far a man touching a low wall must go to stand clear on its other side, if he can.
pub fn vault(mover: &Mover, body: &Rect, direction: Vector) -> Option<f64> {
    let low = || mover.view.ground().features.iter().filter(|feature| feature.kind.is_low());
    let clear = |&far: &f64| {
        let landed = body.shifted(direction * far);
        low().all(|wall| wall.region.distance_to(landed.center) > body.half.x)
            && low().any(|wall| !wall.region.spans(body.center, landed.center).is_empty())
    };
    let far =
        (20..).map(|step| f64::from(step) / 20.0).take_while(|&far| far <= LONGEST_VAULT).find(clear)?;
    Mover { over_walls: true, ..*mover }.obstruction(body, direction, far).is_none().then_some(far)
}

/// The terrain between two points that blocks sight and melee, if any.
pub fn between(view: &View, from: Vector, to: Vector) -> Option<TerrainKind> {
    let screens = |kind: TerrainKind| {
        kind.is_high() || (kind.top() > 0.0 && height(view, from).max(height(view, to)) < kind.top() - STEP)
    };
    let mut solid = view.features_along(from, to, 0.0).filter(|feature| screens(feature.kind));
    solid.find(|feature| !feature.region.spans(from, to).is_empty()).map(|feature| feature.kind)
}

/// The cover of `target` against `from`: a low wall or hedge that he touches, or a platform if shot at from below.
pub fn cover(view: &View, from: Vector, target: &Rect) -> Option<Cover> {
    let ground = view.ground();
    if is_on_platform(ground, from) {
        return None;
    } else if is_on_platform(ground, target.center) {
        return Some(Cover::Hard);
    }
    low_cover(ground, from, target)
}

/// The cover that `target` has against `from` by touching a low wall or a hedge.
pub fn low_cover(ground: &Ground, from: Vector, target: &Rect) -> Option<Cover> {
    let walls =
        ground.along(target.center, target.center, target.half.x + 2.0 * ARMS_LENGTH).filter(|feature| {
            feature.kind.is_low()
                && !feature.region.spans(from, target.center).is_empty()
                && within(feature.region.distance_to(target.center), target.half.x + ARMS_LENGTH)
        });
    walls.map(|wall| if wall.kind == TerrainKind::Hedge { Cover::Soft } else { Cover::Hard }).max()
}
