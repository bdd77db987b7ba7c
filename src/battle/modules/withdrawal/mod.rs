//! Giving up a battle and leaving by an edge, where the scenario allows it.
//!
//! Uses: `goals`.

mod saved;

use crate::battle::core::prelude::*;
use crate::battle::core::victory;
use crate::battle::modules::goals;
use crate::rules::options::Sequence;
use crate::scenario::{Destination, Edge};

steps! {
    WithdrawalStep:
    GiveUp(Side) => give_up,
    LeaveByTheEdge(()) => leave_by_the_edge,
    EndWithdrawal(Side) => end_withdrawal,
}

/// For each side, the turn in which it was ordered to withdraw.
pub type Ordered = [Option<u32>; 2];

/// The order, which is given in a move and cannot be recalled.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Withdraw;

/// The turns that a withdrawal lasts, counting the one in which it is ordered.
pub const TURNS: u32 = 3;

pub struct Plugin;

/// The edge that a side is leaving by, once it has been ordered to.
pub fn edge_sought(view: &View, side: Side) -> Option<Edge> {
    view.progress.modules.withdrawal[side].and(view.scenario.withdraws_by[side])
}

fn may_order(view: &View, side: Side) -> Legal<()> {
    refuse_if(
        view.scenario.withdraws_by[side].is_none(),
        Refusal::Module("This army has no edge to withdraw by"),
    )?;
    refuse_if(edge_sought(view, side).is_some(), Refusal::Module("This army is already withdrawing"))?;
    refuse_if(
        view.options().sequence != Sequence::MoveCountermove,
        Refusal::Module("An army withdraws only under move and countermove"),
    )
}

impl Hooks for Plugin {
    fn check(view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        let is_asked = matches!(
            (&decision.question, order),
            (Question::Move, Order::Module(ModuleOrder::Withdrawal(_)))
        );
        let steps = || vec![WithdrawalStep::GiveUp(decision.side).into(), Step::AskForMoves(decision.side)];
        is_asked.then(|| may_order(view, decision.side).map(|()| steps()))
    }

    fn movement_ends(view: &View) -> Vec<Step> {
        to_steps(
            (view.progress.modules.withdrawal != [None; 2]).then_some(WithdrawalStep::LeaveByTheEdge(())),
        )
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        let is_due = |&side: &Side| {
            let ordered = view.progress.modules.withdrawal[side];
            ordered.is_some_and(|turn| view.turn() + 1 >= turn + TURNS || victory::is_last_turn(view))
        };
        to_steps(Side::BOTH.into_iter().filter(is_due).map(WithdrawalStep::EndWithdrawal))
    }

    fn has_given_up(view: &View, side: Side) -> bool {
        edge_sought(view, side).is_some()
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        if let BattleEvent::Module(ModuleEvent::Withdrawal(Event::Ordered { side })) = *event {
            table.progress.modules.withdrawal[side] = Some(table.progress.turn);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Ordered { side: Side },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Withdrawal
    }
}

pub fn give_up(In(side): In<Side>, mut progress: ResMut<Progress>, mut referee: Referee) {
    progress.modules.withdrawal[side] = Some(progress.turn);
    referee.report(Event::Ordered { side });
}

fn remove(unit: UnitId, fate: Fate) -> [Step; 2] {
    [Step::Reveal((unit, Exposure::InTheOpen)), Step::Remove((unit, fate))]
}

pub fn leave_by_the_edge(_: In<()>, view: Res<View>, mut referee: Referee) {
    let leaves = |unit: &Unit| {
        let is_there = |edge: Edge| goals::has_reached(&view.scenario, &unit.body, Destination::Edge(edge));
        edge_sought(&view, unit.side()).is_some_and(is_there) && !unit.in_melee() && !unit.is_fleeing()
    };
    referee.then_all(view.ids(leaves).flat_map(|unit| remove(unit, Fate::Withdrew)));
}

/// Those who are still in melee are cut off. The rest get away.
pub fn end_withdrawal(In(side): In<Side>, view: Res<View>, mut referee: Referee) {
    let fate = |unit: &Unit| if unit.in_melee() { Fate::CutOff } else { Fate::Withdrew };
    referee.then_all(view.army(side).flat_map(|unit| remove(unit.id, fate(unit))));
}
