//! The order in which the computer gives orders to its units.

use super::prelude::*;
use super::{Reason, Seat, Tactics};

/// The most orders that one unit is given in a move: a door, a march and a turn, say.
const ORDERS_PER_UNIT: usize = 3;

#[derive(Clone, Default)]
pub struct UnitQueue {
    turn: u32,
    /// Under individual initiative, a side may move several times in a turn.
    go: u32,
    /// Units still to be ordered this turn; the last is being ordered now.
    waiting: Vec<UnitId>,
    orders_given: usize,
}

impl UnitQueue {
    /// Units nearest the enemy move first, to leave room for the rest. Commanders and other lone figures move after
    /// them, but a hero who is with a unit moves before it, so that he can leave it.
    pub fn of(view: &View, side: Side) -> Self {
        let mut units: Vec<_> =
            view.units.iter().filter(|unit| unit.side() == side && unit.is_alive()).collect();

        units.sort_by_cached_key(|unit| {
            let gap = gap_to_nearest(view, side.other(), unit.body.center);
            std::cmp::Reverse((
                // A roc moves last, after any passenger has got on or off. So does a wagon, after its escort.
                unit.troop().carries().is_some() || unit.spec.is_wagon,
                unit.troop().is_lone() && unit.allegiance.company.is_none(),
                Inches::new(if unit.allegiance.company.is_some() { 0.0 } else { gap }),
            ))
        });
        Self::only(view, units.into_iter().map(|unit| unit.id))
    }

    /// A queue of these units, the last first.
    pub fn only(view: &View, units: impl IntoIterator<Item = UnitId>) -> Self {
        let go = view.progress.modules.individual_initiative.go;
        Self { turn: view.turn(), go, waiting: units.into_iter().collect(), orders_given: 0 }
    }

    /// Moves this unit to the head of the queue.
    pub fn starting_with(mut self, unit: UnitId) -> Self {
        self.waiting.retain(|&other| other != unit);
        self.waiting.push(unit);
        self
    }

    /// Advances to the next unit, unless the current one was given an order and may take another.
    pub fn note(&mut self, ordered: bool) {
        self.orders_given += 1;
        if !ordered || self.orders_given == ORDERS_PER_UNIT {
            self.waiting.pop();
            self.orders_given = 0;
        }
    }

    pub fn decide(&mut self, seat: Seat, tactics: &mut dyn Tactics, tell: &mut dyn FnMut(Reason)) -> Order {
        let Seat { view, decision, .. } = seat;
        let mut tell = |unit, why: Option<_>| {
            why.into_iter().for_each(|why| tell(Reason { side: decision.side, unit, why }))
        };
        let is_move = decision.question == Question::Move;
        if is_move && self.turn != view.turn() {
            *self = Self::of(view, decision.side);
            tell(None, tactics.begin_move(seat, self));
        } else if is_move && self.go != view.progress.modules.individual_initiative.go {
            *self = Self::of(view, decision.side);
        }
        if let Some((order, why)) = tactics.extra_order(seat) {
            tell(None, Some(why));
            return order;
        } else if !is_move {
            let (order, why) = tactics.answer(seat);
            let is_legal = check(view, &order).is_ok();
            // A player gets a legal answer instead of a failure, but a test must see the fault.
            debug_assert!(is_legal || cfg!(not(test)), "{order:?} does not answer {decision:?}");
            if !is_legal {
                return decision.question.declined();
            }
            tell(decision.question.unit(), why);
            return order;
        }
        while let Some(unit) = self.waiting.last().map(|&id| &view[id]) {
            let choice = movement::may_be_ordered(unit).then(|| tactics.order_for(seat, self, unit));
            let choice = choice.filter(|choice| choice.order.iter().all(|order| check(view, order).is_ok()));
            let Choice { order, why } = choice.unwrap_or_default();
            tell(Some(unit.id), why.filter(|_| order.is_some() || self.orders_given == 0));
            self.note(order.is_some());
            if let Some(order) = order {
                return order;
            }
        }
        Order::EndMove
    }
}
