//! Cannon: a rod laid through the target, a color called, and a die for variation.

use super::blast::{self, Bombardment, Call};
use super::catapult::ARC;
use crate::battle::core::prelude::*;
use crate::rules::ability::Gun;
use crate::rules::gunpowder::{self, Color};

/// How far a ball goes this way before woods, marsh, a structure or rising ground stops it.
fn clear_distance(view: &View, from: Vector, way: Vector, range: f64) -> f64 {
    let to = from + way * range;
    let stops = |kind| {
        matches!(
            kind,
            TerrainKind::Woods
                | TerrainKind::Marsh
                | TerrainKind::Hill
                | TerrainKind::Rampart
                | TerrainKind::Building
                | TerrainKind::HighWall
        )
    };
    let features = view.ground().along(from, to, 0.0).filter(|feature| stops(feature.kind));
    // Ignore the terrain that the gun itself stands in.
    features
        .flat_map(|feature| feature.region.spans(from, to))
        .map(|span| span.0)
        .filter(|&start| start > TOLERANCE)
        .fold(range, f64::min)
}

/// The color called, or by default the color of the rod's section at the aim point.
pub fn color(unit: &Unit, gun: Gun, call: Call) -> Color {
    call.color.unwrap_or_else(|| gun.color_at(Inches::new(unit.pose.at().distance(call.at))))
}

/// The color that was called for a rod. White sections begin at the muzzle.
pub fn color_of(template: Template) -> Option<Color> {
    let Template::Rod { sections, .. } = template else { return None };
    Some(if sections[0].0 == Inches::ZERO { Color::White } else { Color::Black })
}

/// The rod's template, with its far end moved `steps` of variation to the right.
pub fn rod(view: &View, unit: &Unit, gun: Gun, call: Call, steps: i32) -> Template {
    let (from, range) = (unit.pose.at(), gun.sections[5].get());
    let line = (call.at - from).normalize_or(unit.body.forward);
    let way = (line * range + line.perp() * f64::from(steps) * gunpowder::STEP).normalize();
    let sections = gun.sections_of(color(unit, gun, call));
    let to = from + way * clear_distance(view, from, way, range);
    Template::Rod { from: from.into(), to: to.into(), width: gun.width, sections }
}

/// Whether a bombard would lob this shot: terrain or friends block it, and it is beyond the minimum range.
pub fn lobs(view: &View, unit: &Unit, aim: Vector) -> bool {
    let Some(engine) = unit.troop().engine().filter(|engine| engine.burst > Inches::ZERO) else {
        return false;
    };
    let (from, (way, distance)) = (unit.pose.at(), (aim - unit.pose.at()).normalize_and_length());
    let masked = || {
        view.army(unit.side()).any(|friend| {
            friend.id != unit.id && !friend.is_aloft() && friend.body.overlaps(&Rect::along(from, aim, 1.0))
        })
    };
    within(engine.nearest.get(), distance)
        && (clear_distance(view, from, way, distance) < distance || masked())
}

pub fn check_aim(view: &View, unit: &Unit, at: Point) -> Legal<()> {
    refuse_if(!unit.pose.has_in_arc(at.vector(), ARC, ARC), Refusal::OutOfArc)?;
    Refusal::check_range(unit.pose.at().distance(at.vector()), blast::ranges(unit).1)?;
    refuse_if(view.ground().is(TerrainKind::Woods, at.vector()), Refusal::IntoWoods)
}

/// The gun, the point that its rod is laid through, and the color called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CannonShot(pub UnitId, pub Point, pub Option<Color>);

pub fn fire(
    In(CannonShot(unit, aim, color)): In<CannonShot>,
    mut histories: Units<History>,
    mut bombardment: Bombardment,
) {
    histories.of(unit).fired = Some(bombardment.view.turn());
    bombardment.strike(unit, Call { at: aim.vector(), color });
}
