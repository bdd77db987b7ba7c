//! The cloudkill, which rolls a move in each missile phase and kills the ordinary figures that it crosses.

use super::{Lapse, MagicStep};
use crate::battle::core::fire::blast::Bombardment;
use crate::battle::core::prelude::*;

const WIDTH: f64 = 6.0;
const DEPTH: f64 = 3.0;

pub fn body(pose: Pose) -> Rect {
    Rect::new(pose, WIDTH, DEPTH)
}

/// The cloud's starting pose: touching the caster's base, and facing `toward`.
pub fn before(caster: &Unit, toward: Vector) -> Pose {
    let way = (toward - caster.body.center).normalize_or(caster.body.forward);
    Pose::new(caster.body.center + way * (caster.body.extent(way) + DEPTH), Angle::of(way))
}

/// The cloud's pose, turned as far toward `toward` as it can be while still moving away from the caster.
pub fn steered(caster: &Unit, pose: Pose, toward: Vector) -> Pose {
    let center = body(pose).center;
    let away = Angle::of(center - caster.body.center);
    Pose::centered(center, away.turned(away.turn_to(Angle::of(toward - center)).clamp(-90.0, 90.0)), DEPTH)
}

/// How far the cloud rolls before it meets a castle. It rolls off a top that it begins on.
fn distance_to_castle(view: &View, pose: Pose) -> Option<f64> {
    let from = pose.at() - pose.facing.forward() * DEPTH;
    let to = pose.at() + pose.facing.forward() * pace(view);
    let is_standing = |kind: TerrainKind| kind.is_built() && kind.top() > 0.0;
    let spans = view
        .features_along(from, to, 0.0)
        .filter(|it| is_standing(it.kind))
        .flat_map(|it| it.region.spans(from, to));
    spans.filter(|span| span.0 > TOLERANCE).map(|span| span.0 - DEPTH).min_by(f64::total_cmp)
}

fn pace(view: &View) -> f64 {
    view.fantasy_tables().spells[&Spell::Cloudkill].inches.get()
}

/// The cloud's pose after its next move, and the ground that it crosses.
pub fn track(view: &View, pose: Pose) -> (Pose, Template) {
    let ahead = pose.facing.forward();
    let end = pose.shifted(ahead * distance_to_castle(view, pose).unwrap_or(pace(view)));
    let from = pose.at() - ahead * DEPTH;
    (end, Template::Strip { from: from.into(), to: end.front, width: Inches::new(WIDTH) })
}

pub fn roll(In(number): In<u32>, mut progress: ResMut<Progress>, mut bombardment: Bombardment) {
    let Some(running) = progress.modules.magic.running.iter_mut().find(|running| running.number == number)
    else {
        return;
    };
    let Some(pose) = &mut running.cloud else { return };
    let die = (!running.held).then(|| bombardment.referee.dice.d6());
    let drift =
        die.map(|die| Pose::centered(body(*pose).center, Angle::new(60.0 * f64::from(die - 1)), DEPTH));
    let (from, (end, template)) = (body(*pose).center, track(&bombardment.view, drift.unwrap_or(*pose)));
    let meets_castle = distance_to_castle(&bombardment.view, drift.unwrap_or(*pose)).is_some();
    *pose = end;
    let line = [from.into(), body(end).center.into()];
    bombardment.apply_template(running.caster, BlastKind::Cloud, line, template, (None, die));
    if meets_castle || !Rect::disc(body(end).center, 0.0).is_on(bombardment.view.ground().size) {
        bombardment.referee.then(MagicStep::EndSpell((number, Lapse::Expired)));
    }
}
