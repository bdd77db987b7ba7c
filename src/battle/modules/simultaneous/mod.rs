//! Simultaneous movement: secret written orders, half moves, fire, and the rest of the move.
//!
//! Uses: `fantasy`.

pub mod halves;
mod march;
mod saved;
mod together;

use crate::battle::core::draft::apply_plan;
use crate::battle::core::prelude::*;
use crate::battle::core::{fire, turn};
use crate::battle::scale::man_to_man::berserk;

steps! {
    SimultaneousStep:
    WriteForBerserkers(Side) => write_for_berserkers,
    AskForOrdersAgain(Side) => ask_again,
    ReadOrders(()) => halves::read_orders,
    SetOut(MovePlan) => halves::set_out,
    MoveTogether(usize) => halves::move_together,
    TurnOnSpot((UnitId, Angle)) => halves::turn_on_spot,
    JoinIfNear(Pair) => halves::join_if_near,
}

pub struct Plugin;

impl Hooks for Plugin {
    fn phase_begins(view: &View, phase: Phase) -> Vec<Step> {
        let mut steps = Vec::new();
        match phase {
            Phase::Orders(side) => {
                // Both sides make their forced moves before either writes.
                if Some(side) == view.progress.first_mover {
                    steps = turn::before_moving(view, &view.ids(|_| true).collect::<Vec<_>>());
                }
                if view.army(side).any(Unit::is_berserk) {
                    steps.push(SimultaneousStep::WriteForBerserkers(side).into());
                }
                steps.extend(turn::offer_moves(view, side));
            }
            Phase::HalfMove => steps.extend([
                SimultaneousStep::ReadOrders(()).into(),
                SimultaneousStep::MoveTogether(0).into(),
                fire::begin(view, false),
                Step::TakeLosses(()),
            ]),
            Phase::RestOfMove => steps.push(SimultaneousStep::MoveTogether(1).into()),
            _ => {}
        }
        steps
    }
}

/// The secret written orders. No `View` shows them, except the writer's own draft.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Written {
    /// Red's and Blue's, in the order written.
    pub orders: [Vec<Order>; 2],
    /// The moves that are under way.
    marches: Vec<march::March>,
}

impl Written {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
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
            apply_plan(&mut draft, &plan);
            written.orders[side].push(order);
            referee.report(BattleEvent::Berserk { unit: id, enemy });
        }
    }
}

/// Asks the first side for its orders again, in a battle simulated from the second side's view.
pub fn ask_again(In(side): In<Side>, mut progress: ResMut<Progress>, mut referee: Referee) {
    progress.phase = Phase::Orders(side);
    referee.then_all([SimultaneousStep::WriteForBerserkers(side).into(), Step::AskForMoves(side)]);
}
