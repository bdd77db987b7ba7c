//! The table as a side sees it while writing: its own units where they are ordered to, and the enemy unmoved.

use super::Written;
use crate::battle::check::check_move;
use crate::battle::movement::{MovePlan, Purpose};
use crate::battle::prelude::*;
use crate::battle::skirmish::berserk;
use crate::battle::snapshot::UnitState;
use crate::battle::turn::Progress;
use crate::battle::{Order, Phase, Plan, Viewer, commander};
use crate::rules::Options;

/// The draft after these orders, and what each of them comes to.
pub fn of(table: &View, side: Side, orders: &[Order]) -> (View, Vec<Plan>) {
    let mut draft = table.clone();
    let plans = orders.iter().filter_map(|order| {
        let plan = check_move(&draft, side, order).ok()?;
        pencil_in(&mut draft, &plan);
        Some(plan)
    });
    let plans = plans.collect();
    (draft, plans)
}

pub fn pencil_in(draft: &mut View, plan: &Plan) {
    let scenario = draft.scenario.clone();
    let Some(id) = plan.unit() else { return };
    draft.is_written_on = true;
    let before = &draft[id];
    let mut state = before.state.clone();
    match plan {
        Plan::Move(plan) => {
            pencil_move(plan, before, &mut state, &scenario.options);
            state.escort = plan.joins.filter(|&host| commander::rides(before, &draft[host]));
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
            // A written order is one path, with nothing done in the middle of it.
            state.activity.marched = before.activity.marched;
            (state.pose, state.person) = (plan.pose, Some(plan.person.clone()));
            draft.progress.open_doors.extend(plan.door);
        }
        Plan::Do(_, deed) => deed.pencil_in(&mut state),
        Plan::RallyFacing(_, facing) => {
            state.nerve.flight.iter_mut().for_each(|flight| flight.rally_facing = Some(*facing))
        }
        Plan::FleeOn(_) => state.nerve.flight.iter_mut().for_each(|flight| flight.rallying = false),
        Plan::Answer(_) => {}
    }
    draft.units[id.index()] = Unit::new(id, scenario.units[id.index()].clone(), state);
}

fn pencil_move(plan: &MovePlan, before: &Unit, state: &mut UnitState, options: &Options) {
    state.activity.pay_for(plan);
    state.pose = plan.end();
    state.presence.aloft = (before.is_aloft() || plan.takes_off) && !plan.lands;
    state.engagement = Engagement::default();
    // It is marked on this side only: the enemy may not be there when the move is made.
    state.engagement.contacts.extend(plan.contact.map(|contact| (contact.enemy, Aspect::Front)));
    if matches!(plan.purpose, Purpose::SplitMove { .. }) {
        state.activity.pause(before, options);
        state.activity.shots += 1;
    }
}

/// A berserker's order is written for him.
pub fn write_for_berserkers(
    In(side): In<Side>,
    view: Res<View>,
    mut written: ResMut<Written>,
    mut referee: Referee,
) {
    let mut draft = view.seen_by(Viewer::Side(side));
    for id in view.army(side).map(|unit| unit.id) {
        if let Some((enemy, order, plan)) = berserk::rush(&draft, &draft[id]) {
            pencil_in(&mut draft, &plan);
            written.orders[side].push(order);
            referee.report(BattleEvent::Berserk { unit: id, enemy });
        }
    }
}

/// In a battle that the second writer only imagines, the first has still to write.
pub fn ask_again(In(side): In<Side>, mut progress: ResMut<Progress>, mut referee: Referee) {
    progress.phase = Phase::Orders(side);
    referee.then_all([Step::WriteForBerserkers(side), Step::AskForMoves(side)]);
}
