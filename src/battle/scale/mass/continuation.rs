//! Charge continuation: a victorious charger moves the rest of its charge distance, and fights what it meets.

use super::approach::{CURVE, approach};
use super::round::Round;
use super::{MassStep, slide};
use crate::battle::core::movement::charge::{is_barred_by_pikes, left_to_run};
use crate::battle::core::prelude::*;

/// Plans `left` inches straight ahead, stopping at no-charge terrain, friends, the table edge or an enemy.
pub fn run_on(view: &View, unit: &Unit, left: Inches) -> MovePlan {
    let mover = Mover::charging(view, unit);
    let stride = mover.stride(&unit.body, unit.body.forward, left.get(), left.get());
    let mut plan = MovePlan::stationary(unit.id, Purpose::March, unit.pose, left);
    plan.go(unit.pose.shifted(unit.body.forward * stride.distance));
    (plan.distance, plan.spent, plan.stop) =
        (Inches::new(stride.distance), Inches::new(stride.cost), stride.stop);
    if let Some(Stop::Zone(enemy)) = stride.stop {
        // It pulls up short of an enemy whose corner it would only clip.
        let slid = slide::after(&mover, &plan, enemy).ok().filter(|slide| !slide.is_glancing);
        plan.contact = slid
            .map(|slide| slide.contact)
            .filter(|contact| !is_barred_by_pikes(view, unit, &view[enemy], contact.side()));
        let gap = unit.layout.body(plan.last()).distance(&view[enemy].body);
        plan.spent += Inches::new(slid.map_or(gap, |slide| slide.cost.max(gap)));
    }
    plan
}

/// The continuation that would follow a planned charge, if its target were gone and no other unit had moved.
pub fn predicted(view: &View, charge: &MovePlan) -> Option<MovePlan> {
    let Purpose::Charge { target } = charge.purpose else { return None };
    (!charge.lands).then_some(())?;
    let mut table = view.clone();
    table.units.change(target, |target| target.state.figures.clear());
    Some(run_on(&table, &view[charge.unit].at(charge.end()), charge.unspent()))
}

/// The continuation curved toward missile troops who refused. It only has to reach their zone of control.
pub fn run_on_toward(view: &View, unit: &Unit, left: Inches, refuser: &Unit) -> Option<MovePlan> {
    let plan = approach(Mover::charging(view, unit), refuser, left + refuser.zone.0, CURVE, None).ok()?;
    Some(MovePlan { allowance: left, ..plan })
}

pub fn offer_run_on(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    let Some(left) = left_to_run(unit) else { return };
    let ahead = run_on(&view, unit, left).contact.map(|contact| contact.enemy);
    let refusers = view.enemies_of(unit).filter(|enemy| enemy.activity.refused.is_some() && !unit.is_aloft());
    let mut off_line = refusers.filter(|refuser| ahead != Some(refuser.id));
    match off_line.find(|refuser| run_on_toward(&view, unit, left, refuser).is_some()) {
        Some(refuser) => {
            referee.ask(unit.side(), Question::Offer(Offer::RunOn { unit: id, other: refuser.id }))
        }
        None => referee.then(MassStep::ContinueCharge((id, None))),
    }
}

pub fn continue_charge(
    In((id, refuser)): In<(UnitId, Option<UnitId>)>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let (Some(left), Some(charge)) = (left_to_run(unit), &mut activities.of(id).charge) else { return };
    let curved = refuser.and_then(|refuser| run_on_toward(&view, unit, left, &view[refuser]));
    let plan = curved.unwrap_or_else(|| run_on(&view, unit, left));
    referee.report(BattleEvent::RanOn { unit: id, left });
    referee.then(Travel::step(id, Gait::RunOn, plan.path.clone(), plan.stop));
    (charge.left, charge.fresh, charge.start) = (Inches::ZERO, false, Some(unit.pose));
    referee.then_all(plan.contact.map(|contact| MassStep::Close((id, contact))));
    referee.then_all(Modules::after_charge(id));
    let Some(enemy) = plan.contact.map(|contact| contact.enemy) else { return };
    if charge.met.contains(&enemy) {
        // Catching the same enemy is a second round, and ends the charge.
        for fighter in [id, enemy] {
            engagements.of(fighter).rounds = view[fighter].engagement.rounds.max(1);
        }
    } else {
        (charge.target, charge.left, charge.fresh) =
            (enemy, plan.unspent().min(left - Inches::new(TOLERANCE)), true);
        referee.then_all([Step::MeetCharge(id), Step::CheckCharges(Some(id))]);
    }
    referee.then(MassStep::AfterRunOn(id));
}

pub fn after_run_on(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    if !unit.in_melee() {
        referee.then(MassStep::OfferRunOn(id));
    } else if unit.activity.fought {
        // Only a charger that has already fought fights again now. Otherwise its melee waits with the rest.
        referee.then(MassStep::BeginRound(Round::around(&view, unit)));
    }
}
