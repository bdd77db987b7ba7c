//! Carrying out a planned move.

use crate::battle::core::fire::pass_through;
use crate::battle::core::prelude::*;

/// A stretch of movement that nothing interrupts.
#[derive(Clone, Debug, PartialEq)]
pub struct Travel {
    pub unit: UnitId,
    pub gait: Gait,
    pub path: Vec<Pose>,
    pub stop: Option<Stop>,
}

impl Travel {
    pub fn step(unit: UnitId, gait: Gait, mut path: Vec<Pose>, stop: Option<Stop>) -> Step {
        path.dedup();
        Step::Travel(Self { unit, gait, path, stop })
    }

    pub(in crate::battle) fn path_of(&self, unit: UnitId) -> Option<&[Pose]> {
        (self.unit == unit).then_some(&self.path)
    }

    /// One straight move or one pivot, from where the unit stands.
    pub fn direct(unit: &Unit, gait: Gait, to: Pose, stop: Option<Stop>) -> Step {
        Self::step(unit.id, gait, vec![unit.pose, to], stop)
    }

    pub fn slide(unit: &Unit, to: Pose) -> Step {
        Self::direct(unit, Gait::Slide, to, None)
    }
}

/// Pays for a move and declares any charge. Returns its gait and its effort for fatigue.
pub fn pay(
    view: &View,
    plan: &MovePlan,
    activity: &mut Activity,
    history: &mut History,
    referee: &mut Referee,
) -> (Gait, Option<Effort>) {
    let effort = plan.effort();
    activity.pay_for(plan);
    let unit = &view[plan.unit];
    if let Some(enemy) = view.nearest_enemy(unit).filter(|_| plan.distance > Inches::ZERO) {
        let nearer = enemy.body.distance(&unit.layout.body(plan.end())) < enemy.body.distance(&unit.body);
        history.advanced = nearer.then_some(view.turn());
    }
    referee.then_all(Modules::move_begins(view, plan));
    referee.then_all(plan.takes_off.then_some(Step::TakeOff(unit.id)));

    match plan.purpose {
        Purpose::March | Purpose::SplitMove { .. } | Purpose::Feint => (Gait::March, effort),
        Purpose::Road => (Gait::Road, effort),
        Purpose::Charge { target } => {
            history.charged = Some(view.turn());
            let (distance, reach) = (plan.spent, plan.allowance);
            referee.report(BattleEvent::Charged { unit: plan.unit, target, distance, reach });
            (Gait::Charge, Some(Effort::Charge))
        }
    }
}

/// Pays for a move, and splits it at each point where it can take pass-through fire.
pub fn begin_move(
    In(plan): In<MovePlan>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut histories: Units<History>,
    mut referee: Referee,
) {
    let (id, unit) = (plan.unit, &view[plan.unit]);
    let (gait, effort) = pay(&view, &plan, activities.of(id), histories.of(id), &mut referee);
    if unit.joined_to.is_some() {
        referee.then(Step::LeaveUnit((id, plan.path[0])));
    }
    let (mut rest, mut gone) = (plan.path.clone(), 0.0);
    for (inches, offer) in pass_through::pauses(&view, &plan) {
        let (first, second) = cut(&rest, inches - gone);
        referee.then_all([Travel::step(id, gait, first, None), offer, Step::TakeLosses(())]);
        (rest, gone) = (second, inches);
    }
    referee.then(Travel::step(id, gait, rest, plan.stop));
    referee.then_all(plan.lands.then_some(Step::Alight((id, false))));
    if let Purpose::SplitMove { target } = plan.purpose {
        referee.then_all(unit.is_hidden().then_some(Step::Reveal((id, Exposure::Attacked))));
        referee.then(Step::SplitMoveFire((id, target)));
        referee.then_all([Step::OfferPassThrough(id), Step::TakeLosses(())]);
    }
    referee.then_all(view.scale().make_contact(&plan));
    referee.then_all(Modules::on_arrival(unit));
    referee.then_all((gait == Gait::Charge).then_some(Step::MeetCharge(id)));
    referee.then_all(plan.joins.map(|host| Step::JoinUnit((id, host))));
    referee.then_all(effort.map(|effort| Step::Exert((id, effort))));
    referee.then_all(Modules::after_move(&view, unit));
}

pub fn travel(
    In(Travel { unit, gait, path, stop }): In<Travel>,
    view: Res<View>,
    mut positions: Units<Position>,
    mut histories: Units<History>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    // A forced move is reported even if the unit cannot move at all.
    let silent = path.len() < 2 && !matches!(gait, Gait::GoodOrder | Gait::Flight(_) | Gait::RunOn);
    // One who is unhorsed or driven back on the way goes no further on that path.
    let unseated = view[unit].activity.thrown && path.first() != Some(&view[unit].pose);
    let halted = view[unit].activity.halted && matches!(gait, Gait::March | Gait::Road | Gait::Charge);
    let Some(&end) = path.last().filter(|_| view[unit].is_alive() && !silent && !unseated && !halted) else {
        return;
    };
    positions.of(unit).0 = end;
    let distance = path_length(&path);
    if end.facing != view[unit].pose.facing {
        // Turning changes which edges are in contact, so the contacts are recomputed.
        engagements.of(unit).contacts.clear();
    }
    if gait != Gait::Slide && (distance > Inches::ZERO || view[unit].troop().engine().is_some()) {
        histories.of(unit).moved = Some(view.turn());
    }
    if gait != Gait::Slide && distance > Inches::ZERO {
        referee.then_all(Modules::on_the_way(&view, &view[unit], &path));
    }
    referee.report(BattleEvent::Moved { unit, gait, path, distance, stop });
}

impl MovePlan {
    /// The fatigue effort of a move that is not a charge. Turning on the spot does not count.
    pub(in crate::battle) fn effort(&self) -> Option<Effort> {
        (self.distance > Inches::ZERO).then_some(Effort::Move { uphill: self.uphill })
    }
}
