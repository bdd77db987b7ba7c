//! A single figure's charge, which goes straight into contact, and its continuation after a melee.

use super::engagement::{self, Locking};
use super::{ManToManStep, fight};
use crate::battle::core::movement::Stride;
use crate::battle::core::movement::charge::left_to_run;
use crate::battle::core::prelude::*;

pub fn plan(view: &View, unit: &Unit, target: &Unit, reach: Inches) -> Legal<MovePlan> {
    let gap = unit.body.distance(&target.body);
    Refusal::check_reach(gap, reach)?;
    let mover = Mover { charging: true, target: Some(target.id), ..Mover::of(view, unit) };
    let mut plan = MovePlan::stationary(unit.id, Purpose::Charge { target: target.id }, unit.pose, reach);
    plan.go(unit.facing(target.body.center));
    let body = unit.layout.body(plan.last());
    // The first enemy zone of control that he enters stops him, so it must be the target's.
    if let Some(Stop::Zone(other)) = mover.stride(&body, body.forward, gap, f64::MAX).stop
        && other != target.id
    {
        return Err(Refusal::HeldByZone(view[other].name().to_owned()));
    }
    let stride =
        Mover { through_zones: true, ..mover }.stride(&body, body.forward, gap + TOLERANCE, f64::MAX);
    match stride.stop {
        Some(Stop::Enemy(enemy)) if enemy == target.id => {}
        Some(Stop::Closed(kind)) if kind.is_low() => return Err(Refusal::Stopped(Stop::NoCharge(kind))),
        stop => return Err(stop.map_or(Refusal::NoRoomForContact, Refusal::Stopped)),
    }
    plan.go(plan.last().shifted(body.forward * stride.distance));
    (plan.distance, plan.spent) = (Inches::new(gap), Inches::new(gap).min(reach));
    plan.contact = Some(contact(unit, plan.last(), target));
    Ok(plan)
}

pub fn contact(unit: &Unit, pose: Pose, enemy: &Unit) -> Contact {
    let edge = engagement::side_attacked(enemy, unit.layout.body(pose).center);
    Contact { enemy: enemy.id, edge, pose, began: unit.pose.front, as_front: false }
}

/// A continued charge of up to `left` inches, with the first enemy whose zone it enters and the point of entry. If the
/// full distance would carry the charger out of that zone again, he stops where he passes nearest.
fn run_on(view: &View, unit: &Unit, left: f64) -> (Stride, Option<(UnitId, Vector)>) {
    let (body, mover) = (unit.body, Mover::charging(view, unit));
    let first = mover.stride(&body, body.forward, left, left);
    let Some(Stop::Zone(enemy)) = first.stop else { return (first, None) };
    let nearest = (view[enemy].body.center - body.center).dot(body.forward).clamp(first.distance, left);
    let strides = [left, nearest]
        .map(|far| Mover { through_zones: true, ..mover }.stride(&body, body.forward, far, left));
    let holds = |stride: &Stride| {
        engagement::in_reach(view, unit, &body.shifted(body.forward * stride.distance), &view[enemy])
    };
    let entered = body.center + body.forward * first.distance;
    (strides.into_iter().find(holds).unwrap_or(first), Some((enemy, entered)))
}

/// Continues a charge. A man does so only once, so he has at most one more fight in the turn.
pub fn continue_charge(
    In(id): In<UnitId>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let (Some(left), Some(charge)) = (left_to_run(unit), &mut activities.of(id).charge) else {
        return;
    };
    let (stride, met) = run_on(&view, unit, left.get());
    let (met, entered) = (met.map(|met| met.0), met.map_or(unit.body.center, |met| met.1));
    (charge.target, charge.left, charge.fresh) = (met.unwrap_or(charge.target), Inches::ZERO, met.is_some());
    referee.report(BattleEvent::RanOn { unit: id, left });
    let end = unit.pose.shifted(unit.body.forward * stride.distance);
    referee.then_all([
        Travel::direct(unit, Gait::RunOn, end, stride.stop),
        ManToManStep::Lock(Locking::RunOn(id, entered.into())).into(),
        Step::MeetCharge(id),
        Step::CheckCharges(Some(id)),
        ManToManStep::FightOn(id).into(),
    ]);
}

pub fn fight_on(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    if view[id].in_melee() {
        referee.then_all(fight::round(&view, [id].into_iter().chain(view[id].foes()).collect()));
    }
}
