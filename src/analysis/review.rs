//! Finds the decisions that cost most. Each is simulated against the general's alternatives, using only what the player
//! knew then, so a good decision that had bad dice is not blamed.

use crate::ai::general::{General, Rollout, Trials};
use crate::ai::{Reason, Why};
use crate::battle::core::movement;
use crate::battle::{Order, Plan, Question, Unit, View, check};
use crate::geometry::Rect;
use crate::record::{Game, Steppable, Timeline};
use crate::rules::melee::Aspect;
use crate::scenario::{Side, UnitId};

const NAMED: usize = 3;
/// A loss in the chance of winning that is no larger than this is treated as noise.
const SLIGHT: f64 = 0.01;

/// An order, and where it takes its unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// `None` for a unit that is left standing.
    pub order: Option<Order>,
    /// The unit's base at each point of its move. It is empty if the order is not a move.
    pub path: Vec<Rect>,
    /// The enemy that the move makes contact with, and which side of him.
    pub met: Option<(UnitId, Aspect)>,
}

impl Play {
    pub fn of(view: &View, order: Option<Order>) -> Self {
        let Some(Ok(Plan::Move(plan))) = order.as_ref().map(|order| check(view, order)) else {
            return Self { order, path: Vec::new(), met: None };
        };
        let poses = plan.path.iter().copied().chain([plan.end()]);
        let path = poses.map(|pose| view[plan.unit].layout.body(pose)).collect();
        let met = plan.contact.map(|contact| (contact.enemy, view[contact.enemy].aspect(contact.side())));
        Self { order, path, met }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The number of events before the decision.
    pub at: usize,
    pub turn: u32,
    pub made: Play,
    pub better: Play,
    /// The reason for the better play.
    pub reason: Reason,
    /// The unit's base before the decision, if the decision was about one unit.
    pub start: Option<Rect>,
    /// How much the decision lowered the chance of winning.
    pub cost: f64,
}

/// The worst mistakes of `sides`, the costliest first, or `None` for a battle too large to simulate. `going_on` is
/// called with the share done, and returns false to stop.
pub fn costliest(
    mut timeline: Timeline,
    sides: &[Side],
    going_on: impl Fn(f64) -> bool,
) -> Option<Vec<Mistake>> {
    timeline.seek(0);
    let table = timeline.game().table();
    sides.iter().all(|&side| Trials::for_one_unit(table, 0, side).can_be_run()).then_some(())?;
    let (mut mistakes, mut ordered, orders) =
        (Vec::new(), Vec::new(), timeline.orders_to_come().len() as f64);
    while going_on(1.0 - timeline.orders_to_come().len() as f64 / orders.max(1.0)) {
        let (game, to_come) = (timeline.game(), timeline.orders_to_come());
        let view = game.view();
        let decision = view.decision.as_ref().filter(|decision| sides.contains(&decision.side));
        match decision.zip(to_come.first()) {
            Some((decision, &Order::MoveFirst(first))) => {
                mistakes.extend(of_initiative(game, decision.side, first))
            }
            Some((decision, order)) if decision.question == Question::Move => {
                let in_question = |unit: &&Unit| {
                    let now = order
                        .unit()
                        .map_or_else(|| movement::free_to_march(view, unit).is_ok(), |id| id == unit.id);
                    unit.side() == decision.side && now && !ordered.contains(&unit.id)
                };
                let rest = to_come.iter().take_while(|order| **order != Order::EndMove);
                let rest: Vec<_> = rest.filter(|order| order.unit().is_some()).cloned().collect();
                let units = view.units.iter().filter(in_question);
                mistakes.extend(units.filter_map(|unit| of_move(game, unit, &rest)));
                match order.unit() {
                    Some(unit) => ordered.push(unit),
                    None => ordered.clear(),
                }
            }
            _ => {}
        }
        if !timeline.step() {
            break;
        }
    }
    mistakes.sort_by(|a: &Mistake, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(NAMED);
    Some(mistakes)
}

/// The mistake, if an alternative beats what was played. `rollouts` holds what was played, then one for each of `others`.
fn weigh(
    game: &Game,
    rollouts: Vec<Rollout>,
    others: &[(Reason, Option<Order>)],
    order: Option<Order>,
) -> Option<Mistake> {
    let (view, side) = (game.view(), others.first()?.0.side);
    let trials = Trials::for_one_unit(view, 1, side);
    let best = Some(trials.winner(rollouts.clone())).filter(|&best| best > 0)?;
    // The best rollout won partly by luck, so its margin is measured again with different dice.
    let cost = Trials::sharing(view, 2, 2 + view.units.len() / 8)
        .margin([rollouts[best].clone(), rollouts[0].clone()])
        .filter(|&cost| cost > SLIGHT)?;
    let (reason, better) = others[best - 1].clone();
    let (made, better) = (Play::of(view, order), Play::of(view, better));
    let start = reason.unit.map(|unit| view[unit].body);
    Some(Mistake { at: game.events().len(), turn: view.turn(), made, better, reason, start, cost })
}

fn of_initiative(game: &Game, side: Side, first: bool) -> Option<Mistake> {
    let rollouts = [first, !first]
        .map(|first| Rollout::new(game.view(), game.as_known(), side).beginning([Order::MoveFirst(first)]));
    let why = if first { Why::MoveLast } else { Why::MoveFirst { attack: false } };
    let other = (Reason { side, unit: None, why }, Some(Order::MoveFirst(!first)));
    weigh(game, rollouts.into(), &[other], Some(Order::MoveFirst(first)))
}

/// Reviews `unit`'s move. `rest` holds the orders from here to the end of the move; only this unit's are varied.
fn of_move(game: &Game, unit: &Unit, rest: &[Order]) -> Option<Mistake> {
    let (view, side) = (game.view(), unit.side());
    let rollout = Rollout::new(view, game.as_known(), side);
    let own = rest.first().filter(|order| order.unit() == Some(unit.id));
    let others = || rest.iter().filter(|order| order.unit() != Some(unit.id)).cloned();
    let mut rollouts = vec![rollout.clone().beginning(rest.iter().cloned().chain([Order::EndMove]))];
    let mut alternatives = Vec::new();
    for choice in General::choices(view, unit).into_iter().filter(|choice| choice.order.as_ref() != own) {
        let unfinished = choice.order.as_ref().and_then(Order::unit);
        let orders = choice.order.clone().into_iter().chain(others());
        rollouts.push(rollout.clone().beginning(orders).finishing(view, unfinished));
        let reason = Reason { side, unit: Some(unit.id), why: choice.why.unwrap_or(Why::Wait) };
        alternatives.push((reason, choice.order));
    }
    // If the unit had several orders, report the one that moved it.
    let goes = |order: &&Order| match order {
        Order::Move { route, .. } => !route.waypoints.is_empty(),
        order => matches!(order, Order::Charge { .. } | Order::SplitMove { .. }),
    };
    let moved = rest.iter().filter(|order| order.unit() == Some(unit.id)).find(goes);
    weigh(game, rollouts, &alternatives, moved.or(own).cloned())
}
