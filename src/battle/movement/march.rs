//! Carrying out a planned move.

use super::plan::path_length;
use super::{MovePlan, Purpose, Stop};
use crate::battle::fatigue::Effort;
use crate::battle::fire::pass_through;
use crate::battle::prelude::*;

/// A stretch of movement that nothing interrupts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Travel {
    unit: UnitId,
    gait: Gait,
    path: Vec<Pose>,
    stop: Option<Stop>,
}

impl Travel {
    pub fn step(unit: UnitId, gait: Gait, mut path: Vec<Pose>, stop: Option<Stop>) -> Step {
        path.dedup();
        Step::Travel(Self { unit, gait, path, stop })
    }

    pub fn slide(unit: &Unit, to: Pose) -> Step {
        Self::step(unit.id, Gait::Slide, vec![unit.pose, to], None)
    }
}

/// Pays for a move, and cuts it at the half-way point if anyone can shoot there.
pub fn begin_move(
    In(plan): In<MovePlan>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut histories: Units<History>,
    mut referee: Referee,
) {
    let (id, unit) = (plan.unit, &view[plan.unit]);
    let activity = activities.of(id);
    activity.spent += plan.spent;
    activity.turned += plan.turned;
    activity.marched |= plan.distance > Inches::ZERO || plan.joins.is_some();
    activity.attacked |= plan.contact.is_some();
    let far = !within(activity.spent.get(), unit.march().half().get());
    let mut effort = far.then_some(Effort::Move { uphill: plan.uphill });
    let mut gait = Gait::March;
    match plan.purpose {
        Purpose::March | Purpose::SplitMove { .. } => {}
        Purpose::Road => {
            gait = Gait::Road;
            activity.allowance = Some(plan.allowance);
        }
        Purpose::Charge { target } => {
            (gait, effort) = (Gait::Charge, Some(Effort::Charge));
            activity.charge = Some(Charge::new(target, plan.unspent()));
            histories.of(id).charged = Some(view.turn());
            referee.report(BattleEvent::Charged {
                unit: id,
                target,
                distance: plan.spent,
                reach: plan.allowance,
            });
        }
    }
    if unit.escort.is_some() {
        referee.then(Step::LeaveUnit((id, plan.path[0])));
    }

    let whole = Travel::step(id, gait, plan.path.clone(), plan.stop);
    if let Purpose::SplitMove { target } = plan.purpose {
        referee.then_all([
            whole,
            Step::SplitMoveFire((id, target)),
            Step::OfferPassThrough(id),
            Step::TakeLosses(()),
        ]);
    } else if pass_through::against(&view, &plan).is_empty() {
        referee.then(whole);
    } else {
        let (first, second) = plan.halves();
        referee.then_all([
            Travel::step(id, gait, first, None),
            Step::OfferPassThrough(id),
            Step::TakeLosses(()),
            Travel::step(id, gait, second, plan.stop),
        ]);
    }
    referee.then_all(plan.contact.map(|contact| Step::Engage((id, contact.enemy))));
    referee.then_all((gait == Gait::Charge).then_some(Step::MeetCharge(id)));
    referee.then_all(plan.joins.map(|host| Step::JoinUnit((id, host))));
    referee.then_all(effort.map(|effort| Step::Exert((id, effort))));
}

pub fn travel(
    In(Travel { unit, gait, path, stop }): In<Travel>,
    view: Res<View>,
    mut positions: Units<Position>,
    mut histories: Units<History>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    // A unit that is driven back and cannot go still has that to report.
    let silent = path.len() < 2 && !matches!(gait, Gait::GoodOrder | Gait::Flight(_) | Gait::RunOn);
    let Some(&end) = path.last().filter(|_| view[unit].is_alive() && !silent) else { return };
    positions.of(unit).0 = end;
    let distance = path_length(&path);
    if end.facing != view[unit].pose.facing {
        // Its edges have turned with it, so those on record are looked at afresh.
        engagements.of(unit).contacts.clear();
    }
    if gait != Gait::Slide && (distance > Inches::ZERO || view[unit].troop().engine().is_some()) {
        histories.of(unit).moved = Some(view.turn());
    }
    referee.report(BattleEvent::Moved { unit, gait, path, distance, stop });
}
