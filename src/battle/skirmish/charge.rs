//! A man's charge, which goes straight on to touch his foe, and its run-on.

use super::engagement::{self, Locking};
use super::fight;
use crate::battle::movement::contact::Contact;
use crate::battle::movement::{Going, MovePlan, Purpose, Stop, Travel, continuation};
use crate::battle::prelude::*;
use crate::geometry::chord;

pub fn plan(view: &View, unit: &Unit, target: &Unit, reach: Inches) -> Result<MovePlan, Refusal> {
    let gap = unit.body.distance(&target.body);
    if !within(gap, reach.get()) {
        return Err(Refusal::OutOfReach { distance: Inches::new(gap), reach });
    }
    let going = Going { charging: true, target: Some(target.id), ..Going::of(view, unit) };
    let mut plan = MovePlan::standing(unit.id, Purpose::Charge { target: target.id }, unit.pose, reach);
    plan.go(unit.facing(target.body.center));
    let body = unit.layout.body(plan.last());
    // The first zone that he enters is the one that holds him.
    if let Some(Stop::Zone(other)) = going.stride(&body, body.forward, gap, f64::MAX).stop
        && other != target.id
    {
        return Err(Refusal::HeldByZone(view[other].name().to_owned()));
    }
    let stride =
        Going { through_zones: true, ..going }.stride(&body, body.forward, gap + TOLERANCE, f64::MAX);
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
    Contact { enemy: enemy.id, edge: engagement::side_attacked(enemy, unit.layout.body(pose).center), pose }
}

/// Straight on for `left` inches, but never out of reach of the first enemy whose zone he enters.
pub fn run_on(view: &View, unit: &Unit, left: Inches) -> MovePlan {
    let (body, going) = (unit.body, Going { charging: true, ..Going::of(view, unit) });
    let first = going.stride(&body, body.forward, left.get(), left.get());
    let mut stride = first;
    let mut plan = MovePlan::standing(unit.id, Purpose::March, unit.pose, left);
    if let Some(Stop::Zone(enemy)) = first.stop {
        let enemy = &view[enemy];
        let radius = body.half.x + enemy.body.half.x + enemy.zone.0.get();
        let inside = chord(body.center, body.forward, enemy.body.center, radius).map_or(0.0, |chord| chord.1);
        let on = Going { through_zones: true, ..going }.stride(
            &body,
            body.forward,
            inside.min(left.get()),
            left.get(),
        );
        if engagement::in_reach(view, unit, &body.shifted(body.forward * on.distance), enemy) {
            stride = on;
        }
        plan.contact = Some(contact(unit, unit.pose.shifted(body.forward * stride.distance), enemy));
    }
    plan.go(unit.pose.shifted(body.forward * stride.distance));
    (plan.distance, plan.spent, plan.stop) =
        (Inches::new(stride.distance), Inches::new(stride.cost), stride.stop);
    plan
}

/// A man runs on once, and so has at most one more fight in the turn.
pub fn continue_charge(
    In(id): In<UnitId>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let (Some(left), Some(charge)) = (continuation::left_to_run(unit), &mut activities.of(id).charge) else {
        return;
    };
    let plan = run_on(&view, unit, left);
    let met = plan.contact.map(|contact| contact.enemy);
    (charge.target, charge.left, charge.fresh) = (met.unwrap_or(charge.target), Inches::ZERO, met.is_some());
    referee.report(BattleEvent::RanOn { unit: id, left });
    referee.then_all([
        Travel::step(id, Gait::RunOn, plan.path, plan.stop),
        Step::Lock(Locking::RunOn(id)),
        Step::MeetCharge(id),
        Step::CheckCharges(Some(id)),
        Step::FightOn(id),
    ]);
}

pub fn fight_on(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    if view[id].in_melee() {
        referee.then_all(fight::round(&view, [id].into_iter().chain(view[id].foes()).collect()));
    }
}
