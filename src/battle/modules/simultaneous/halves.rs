//! Carrying out both sides' written orders.

use super::march::March;
use super::together::SimultaneousMove;
use super::{SimultaneousStep, Written};
use crate::battle::core::movement::{self, march};
use crate::battle::core::prelude::*;
use crate::battle::core::{draft, secrets};
use crate::battle::modules::fantasy::paralysis;
use crate::battle::scale::man_to_man::ManToManStep;
use crate::battle::scale::man_to_man::engagement::Locking;
use crate::battle::scale::mass::MassStep;

/// A commander this near the unit that he was sent to joins it.
const JOINING: f64 = 1.0;

/// Turns written orders into marches. Orders before a unit's move run at once; those after it wait for its arrival.
pub fn read_orders(_: In<()>, view: Res<View>, mut written: ResMut<Written>, mut referee: Referee) {
    let orders = std::mem::take(&mut written.orders);
    let mut marches: Vec<March> = Vec::new();
    for side in view.sides_in_order() {
        let mut table = view.seen_by(Viewer::Side(side));
        let mut confused = Vec::new();
        let meant = orders[side].iter().map(|order| {
            let opposite = secrets::reversed_by_confusion(&view, order);
            confused.extend(opposite.as_ref().and_then(Order::unit));
            opposite.unwrap_or(order.clone())
        });
        let plans = draft::of(&table, side, &meant.collect::<Vec<_>>()).1;
        confused.dedup();
        referee.then_all(confused.into_iter().map(Step::Confuse));
        for plan in plans {
            let Some(id) = plan.unit() else { continue };
            let at = marches.iter().position(|march| march.unit == id);
            match (&plan, at) {
                (Plan::Move(plan), _) => {
                    referee.then(SimultaneousStep::SetOut(plan.clone()));
                    let at = at.unwrap_or_else(|| {
                        marches.push(March::new(id));
                        marches.len() - 1
                    });
                    let march = &mut marches[at];
                    match march.then.is_empty() {
                        true => march.extend(&table, &table[id], plan),
                        // Only a turn can be written after something that follows the move.
                        false => {
                            march.then.push(SimultaneousStep::TurnOnSpot((id, plan.last().facing)).into())
                        }
                    }
                }
                (_, Some(at)) if marches[at].goes_anywhere() => {
                    marches[at].then.extend(plan.clone().into_step(&view))
                }
                (_, at) => {
                    if let Some(at) = at {
                        marches.remove(at);
                        referee.then(SimultaneousStep::TurnOnSpot((id, table[id].pose.facing)));
                    }
                    referee.then_all(plan.clone().into_step(&view));
                }
            }
            draft::apply_plan(&mut table, &plan);
        }
    }
    marches.iter_mut().filter(|march| march.halves[0].is_empty()).for_each(March::divide);
    written.marches = marches;
}

/// Starts a move and pays its cost as written, however far the unit really gets.
pub fn set_out(
    In(plan): In<MovePlan>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut histories: Units<History>,
    mut referee: Referee,
) {
    let (id, unit) = (plan.unit, &view[plan.unit]);
    let activity = activities.of(id);
    let (_, effort) = march::pay(&view, &plan, activity, histories.of(id), &mut referee);
    activity.set_out(&plan);
    if matches!(plan.purpose, Purpose::SplitMove { .. }) {
        activity.pause(unit, view.options());
    }
    if unit.joined_to.is_some() && Mover::of(&view, unit).room_for(&unit.layout.body(plan.path[0])).is_ok() {
        referee.then(Step::LeaveUnit((id, plan.path[0])));
    }
    referee.then_all(effort.map(|effort| Step::Exert((id, effort))));
    referee.then_all(paralysis::left_behind(unit).filter(|_| plan.distance > Inches::ZERO));
}

pub fn move_together(
    In(half): In<usize>,
    view: Res<View>,
    mut written: ResMut<Written>,
    (mut positions, mut histories): (Units<Position>, Units<History>),
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let mut together = SimultaneousMove::run(&view, std::mem::take(&mut written.marches), half);
    let meetings = std::mem::take(&mut together.meetings);
    let (tracks, marches) = together.finish();
    for track in &tracks {
        positions.of(track.unit).0 = track.path[track.path.len() - 1];
        if track.distance > Inches::ZERO || view[track.unit].troop().engine().is_some() {
            histories.of(track.unit).moved = Some(view.turn());
        }
        activities.of(track.unit).follow(track);
    }
    if !tracks.is_empty() {
        referee.report(BattleEvent::MovedTogether { half: half == 0, tracks });
    }
    let slides = view.scale().facts().slides_into_contact;
    for (id, met) in meetings.into_iter().filter(|_| slides) {
        activities.of(id).attack();
        referee.then(MassStep::Meet((id, met)));
        referee.then_all(view[id].charging().map(|_| Step::MeetCharge(id)));
    }
    if half == 0 {
        written.marches = marches;
        return;
    }
    referee.then_all(marches.iter().flat_map(|march| Modules::on_arrival(&view[march.unit])));
    for march in marches.into_iter().filter(|march| !march.halted) {
        referee.then_all(march.joins.map(|host| SimultaneousStep::JoinIfNear((march.unit, host))));
        referee.then_all(march.then);
    }
    if !slides {
        referee.then(ManToManStep::Lock(Locking::Any));
        referee.then_all(view.ids(|unit| unit.charging().is_some()).map(Step::MeetCharge));
    }
}

pub fn join_if_near(In((commander, host)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let [rider, unit] = [commander, host].map(|id| &view[id]);
    if rider.is_on_table() && unit.is_on_table() && rider.body.is_within(&unit.body, JOINING) {
        referee.then(Step::JoinUnit((commander, host)));
    }
}

/// Turns a unit on the spot, if there is room. The turn has been paid for already.
pub fn turn_on_spot(In((id, facing)): In<(UnitId, Angle)>, view: Res<View>, mut referee: Referee) {
    let (unit, mover) = (&view[id], Mover::of(&view, &view[id]));
    let turned = mover.pivot(unit.pose, facing).ok().filter(|_| movement::free_to_move(unit).is_ok());
    let clear = turned.filter(|&pose| mover.zone_entered(&unit.body, &unit.layout.body(pose)).is_none());
    referee.then_all(clear.map(|pose| Travel::direct(unit, Gait::March, pose, None)));
}
