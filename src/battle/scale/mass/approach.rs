//! The path of a unit's charge: one free turn, and then straight into the target.

use super::slide::{self, Approach};
use crate::battle::core::fire::sight;
use crate::battle::core::movement::charge::is_barred_by_pikes;
use crate::battle::core::movement::terrain_cost;
use crate::battle::core::prelude::*;

/// Degrees that a charge may curve.
pub const CURVE: f64 = 45.0;

/// How many headings to compare when the first does not meet the target squarely.
const WAYS_COMPARED: u32 = 4;

/// One free turn of up to `curve` degrees and then straight into `target`, all within `reach`. It meets as much of his
/// frontage as it can, unless it is given an `aim`.
pub fn approach(
    mover: Mover,
    target: &Unit,
    reach: Inches,
    curve: f64,
    aim: Option<Vector>,
) -> Legal<MovePlan> {
    let unit = mover.unit;
    let gap = unit.body.distance(&target.body);
    Refusal::check_reach(gap, reach)?;
    let is_indoors = mover.charging
        && !target.is_aloft()
        && sight::is_covered(mover.view.ground(), target, |kind| kind == TerrainKind::Building);
    refuse_if(is_indoors, Refusal::Stopped(Stop::NoCharge(TerrainKind::Building)))?;
    let toward =
        |place: Vector| unit.pose.facing.turn_to(Angle::of(place - unit.body.center)).clamp(-curve, curve);
    let direct = toward(aim.unwrap_or(target.body.center));
    // If the obvious headings fail, try others in 5° steps to each side.
    let fan = (1..=18)
        .flat_map(|step| [1.0, -1.0].map(|way| (direct / 5.0).round() * 5.0 + way * 5.0 * f64::from(step)));
    let nearest = toward(target.body.nearest(unit.body.center));
    let ahead = unit.body.local(aim.unwrap_or(target.body.center));
    let slack =
        if aim.is_some() { 0.0 } else { (unit.body.half.x - target.body.extent(unit.body.right())).abs() };
    let square_on = ahead.x.abs() < 0.5 + slack;
    let turns = [if square_on { 0.0 } else { direct }, 0.0, nearest].into_iter().chain(fan);
    let mut refusal = Refusal::OutsideChargeArc;
    // A heading more than `widest` degrees off the target's center cannot reach it.
    let line = target.body.center - unit.body.center;
    let sine = (unit.body.half.x + target.body.half.length() + target.zone.0.get() + 0.1) / line.length();
    let (middle, widest) =
        (Angle::of(line), if sine < 1.0 { libm::asin(sine).to_degrees() + 0.1 } else { 180.0 });
    let apart =
        line.length() > unit.body.half.length() + target.body.half.length() + target.zone.0.get() + 0.1;
    let may_meet = |turn: f64| !apart || unit.pose.facing.turned(turn).turn_to(middle).abs() <= widest;
    let (mover, mut best, mut ways) =
        (Mover { target: Some(target.id), ..mover }, None::<(MovePlan, f64)>, 0);
    for turn in turns.filter(|&turn| turn.abs() <= curve && may_meet(turn)) {
        match attempt(&mover, target, reach, unit.pose.facing.turned(turn), aim.is_none()) {
            Ok((plan, shortfall)) => {
                ways += 1;
                best = best.filter(|best| within(best.1, shortfall)).or(Some((plan, shortfall)));
                if aim.is_some() || shortfall <= TOLERANCE || ways == WAYS_COMPARED {
                    break;
                }
            }
            Err(why @ (Refusal::Pikes | Refusal::Stopped(Stop::NoCharge(TerrainKind::Stakes))))
                if best.is_none() =>
            {
                return Err(why);
            }
            Err(why) if refusal == Refusal::OutsideChargeArc => refusal = why,
            Err(_) => {}
        }
    }
    let (plan, _) = best.ok_or(refusal)?;
    // Turning swings a corner forward, but a charge costs at least the gap between the bases.
    Ok(MovePlan { spent: plan.spent.max(Inches::new(gap)).min(reach), ..plan })
}

/// A charge along one heading, and the inches of frontage by which it falls short of meeting squarely.
fn attempt(
    mover: &Mover,
    target: &Unit,
    reach: Inches,
    facing: Angle,
    squarely: bool,
) -> Legal<(MovePlan, f64)> {
    let Mover { view, unit, .. } = *mover;
    let turned = Rect { forward: facing.forward(), ..unit.body };
    let zone = target.zone.0.get();
    let meets = turned.sweep_to_within(turned.forward, 2.0 * reach.get(), &target.body, zone);
    let run = meets.ok_or(Refusal::OutsideChargeArc)?;

    let mut plan = MovePlan::stationary(unit.id, Purpose::Charge { target: target.id }, unit.pose, reach);
    plan.go(mover.pivot(unit.pose, facing).map_err(Refusal::Stopped)?);
    let body = unit.layout.body(plan.last());
    let stride = mover.stride(&body, body.forward, run + TOLERANCE, f64::MAX);
    let met = match stride.stop {
        Some(Stop::Zone(enemy)) => &view[enemy],
        stop => return Err(stop.map_or(Refusal::OutsideChargeArc, Refusal::Stopped)),
    };
    plan.go(plan.last().shifted(body.forward * stride.distance));
    let arrived = unit.layout.body(plan.last());
    let gap = arrived.distance(&met.body);
    let last_inch = terrain_cost::pay(mover, &arrived, body.forward, gap, f64::MAX);
    if let Some(stop) = last_inch.stop {
        return Err(Refusal::Stopped(stop));
    }
    // Terrain is tested under the front center, but stakes are tested across the whole front so none are clipped.
    let swept = Rect::along(body.front(), arrived.front() + body.forward * gap, body.width());
    if mover.charging
        && terrain_cost::stakes_bar_charge(view, unit)
        && !unit.is_aloft()
        && view.ground().of_kind(TerrainKind::Stakes).any(|stakes| stakes.overlaps(&swept))
    {
        return Err(Refusal::Stopped(Stop::NoCharge(TerrainKind::Stakes)));
    }
    // A charge at an angle meets its target by a corner, before its front center has reached a wall between them.
    let (from, to) = (arrived.front(), target.body.nearest(arrived.front()));
    let mut between = view.ground().along(from, to, 0.0).filter(|it| it.kind.is_low());
    if mover.charging
        && !unit.is_aloft()
        && let Some(wall) = between.find(|it| !it.region.spans(from, to).is_empty())
    {
        return Err(Refusal::Stopped(Stop::NoCharge(wall.kind)));
    }
    // The turn is free, so the run is measured from whichever part of the base was foremost before it.
    let run = stride.cost - (unit.body.extent(body.forward) - unit.body.half.y).max(0.0);
    Refusal::check_reach(run + last_inch.cost, reach)?;
    let approach = Approach { began: unit.pose.at(), left: reach.get() - run, squarely };
    let slid = match slide::plan(mover, plan.last(), target, approach) {
        // An enemy level with the target does not block the charge.
        Ok(slid) if arrived.is_within(&target.body, zone + TOLERANCE) => slid,
        _ if met.id != target.id => return Err(Refusal::Stopped(Stop::Enemy(met.id))),
        slid => slid?,
    };
    refuse_if(mover.charging && is_barred_by_pikes(view, unit, target, slid.contact.side()), Refusal::Pikes)?;
    (plan.distance, plan.spent) =
        (Inches::new(stride.distance + gap), Inches::new(run + last_inch.cost.max(slid.cost)));
    plan.contact = Some(slid.contact);
    Ok((plan, slid.shortfall))
}
