//! The table as a side sees it while writing: its own units where they are ordered to, and the enemy unmoved.

use super::check::check_move;
use super::commander;
use super::prelude::*;

/// The draft table after these orders, and the plan for each legal one.
pub fn of(table: &View, side: Side, orders: &[Order]) -> (View, Vec<Plan>) {
    let mut draft = table.clone();
    let plans = orders.iter().filter_map(|order| {
        let plan = check_move(&draft, side, order).ok()?;
        apply_plan(&mut draft, &plan);
        Some(plan)
    });
    let plans = plans.collect();
    (draft, plans)
}

pub fn apply_plan(draft: &mut View, plan: &Plan) {
    let scenario = draft.scenario.clone();
    let Some(id) = plan.unit() else { return };
    draft.is_written_on = true;
    let before = &draft[id];
    let mut state = before.state.clone();
    match plan {
        Plan::Move(plan) => {
            apply_move(plan, before, &mut state, &scenario.options);
            state.joined_to = plan.joins.filter(|&host| commander::rides(before, &draft[host]));
            draft.pencilled.push(plan.clone());
        }
        Plan::Change(plan) => {
            state.activity.drilled += plan.cost - plan.owed;
            state.ranks.changing = (plan.owed > Inches::ZERO).then_some((plan.change, plan.owed));
            if plan.owed == Inches::ZERO {
                state.pose = plan.pose;
                if let Change::Formation { formation, files } = plan.change {
                    state.activity.settle_turns(before, &scenario.options);
                    (state.ranks.formation, state.ranks.files) = (formation, files);
                }
            }
        }
        Plan::Act(plan) => {
            plan.pay(before, &mut state.activity);
            // A written order is a single path, so an action does not let him move again.
            state.activity.marched = before.activity.marched;
            (state.pose, state.person) = (plan.pose, Some(plan.person.clone()));
            draft.progress.open_doors.extend(plan.door);
        }
        Plan::Do(_, SpecialMove::TakeOff) => state.presence.aloft = true,
        Plan::Do(_, SpecialMove::Land) => state.presence.aloft = false,
        Plan::Do(_, special_move) => Modules::draft_special_move(&mut state, *special_move),
        Plan::RallyFacing(_, facing) => {
            state.morale.fleeing.iter_mut().for_each(|fleeing| fleeing.rally_facing = Some(*facing))
        }
        Plan::FleeOn(_) => state.morale.fleeing.iter_mut().for_each(|fleeing| fleeing.rallying = false),
        Plan::Answer(_) => {}
    }
    draft.units.set(Unit::new(id, scenario.units[id.index()].clone(), state));
}

fn apply_move(plan: &MovePlan, before: &Unit, state: &mut UnitState, options: &Options) {
    state.activity.pay_for(plan);
    state.pose = plan.end();
    state.presence.aloft = (before.is_aloft() || plan.takes_off) && !plan.lands;
    state.engagement = Engagement::default();
    // Only the mover records the contact, since the enemy may be gone when the move is made.
    state.engagement.contacts.extend(plan.contact.map(|contact| (contact.enemy, Aspect::Front)));
    if matches!(plan.purpose, Purpose::SplitMove { .. }) {
        state.activity.pause(before, options);
        state.activity.shots += 1;
    }
}
