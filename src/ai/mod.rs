//! Computer players. Each sees only what its side may see, and acts only through an `Order`.

mod baseline;
mod captain;
mod duel_odds;
pub mod general;
pub mod gunnery;
mod matchup;
pub mod melee_choices;
mod memo;
mod modules;
mod monsters;
mod player_kind;
mod random;
mod reason;
mod recruit;
mod role;
mod scale;
pub mod spells;
#[cfg(test)]
pub mod tests;
mod unit_queue;
pub mod war_round;
mod worth;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use captain::{Cause, Strategy, Temperament, Wing};
#[cfg(feature = "bench")]
pub use captain::{STOCK_WEIGHTS, Weights, WeightsByScale};
pub use player_kind::PlayerKind;
use prelude::*;
pub use reason::{Reason, Why};
use unit_queue::UnitQueue;

use crate::battle::modules::magic;
use crate::battle::{Decision, Magic, Offer, Snapshot};

/// Imports shared by the files of this folder.
mod prelude {
    pub(super) use super::worth::{self, UnitValue};
    pub(super) use super::{
        Choice, Why, best, gap_to_nearest, highest, matchup, nearest, objectives_to_take,
    };
    pub(super) use crate::battle::core::movement;
    pub(super) use crate::battle::{MovePlan, Order, Question, Route, Unit, View, check};
    pub(super) use crate::geometry::{Angle, Rect, Vector};
    pub(super) use crate::rules::Inches;
    pub(super) use crate::rules::melee::Aspect;
    pub(super) use crate::scenario::{Side, UnitId};
}

/// The pair with the highest score. The first wins a tie.
fn highest<T>(scored: impl IntoIterator<Item = (f64, T)>) -> Option<(f64, T)> {
    scored.into_iter().reduce(|a, b| if b.0 > a.0 + 1e-9 { b } else { a })
}

/// The choice with the highest score. The first wins a tie.
fn best<T>(choices: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    highest(choices.into_iter().map(|choice| (score(&choice), choice))).map(|(_, choice)| choice)
}

/// The `count` units of `side` whose centers are nearest to `at`, the nearest first.
fn nearest(view: &View, side: Side, at: Vector, count: usize) -> Vec<&Unit> {
    let units = view.units.nearest(side, at, count, |unit| !unit.spec.is_wagon);
    let mut units: Vec<_> = units.map(|unit| (unit.body.center.distance_squared(at), unit)).collect();
    let nearer = |a: &(f64, &Unit), b: &(f64, &Unit)| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id));
    if units.len() > count {
        units.select_nth_unstable_by(count, nearer);
        units.truncate(count);
    }
    units.sort_unstable_by(nearer);
    units.into_iter().map(|(_, unit)| unit).collect()
}

/// The inches from `at` to the center of the nearest unit of `side`, or 1,000 if it has none.
fn gap_to_nearest(view: &View, side: Side, at: Vector) -> f64 {
    let units = view.units.nearest(side, at, 1, |unit| !unit.spec.is_wagon);
    units.map(|unit| unit.body.center.distance_squared(at)).fold(1e6, f64::min).sqrt()
}

/// The index and position of each objective that `side` does not hold.
fn objectives_to_take(view: &View, side: Side) -> impl Iterator<Item = (usize, Vector)> {
    let places = view.scenario.objectives.iter().map(|objective| objective.1).enumerate();
    places.filter(move |&(objective, _)| view.progress.held[objective] != Some(side))
}

/// An order, and the reason for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// `None` leaves a unit as it is, for the rest of this move.
    pub order: Option<Order>,
    pub why: Option<Why>,
}

impl Choice {
    fn new(order: impl Into<Option<Order>>, why: Why) -> Self {
        Self { order: order.into(), why: Some(why) }
    }
}

/// All the information that a computer player is given.
#[derive(Clone, Copy)]
struct Seat<'a> {
    view: &'a View,
    decision: &'a Decision,
    /// Calls `Battle::as_known`, for a player that searches.
    known: &'a dyn Fn() -> Snapshot,
}

/// What makes one computer player differ from another.
trait Tactics: Send + Sync {
    /// What this unit does next. `unit_queue` has those that are still to be ordered.
    fn order_for(&mut self, seat: Seat, unit_queue: &UnitQueue, unit: &Unit) -> Choice;

    /// Answers any question other than `Question::Move`.
    fn answer(&mut self, seat: Seat) -> (Order, Option<Why>) {
        (plain_answer(seat.view, seat.decision), None)
    }

    /// An order that may be given at any decision, and does not answer it.
    fn extra_order(&mut self, _: Seat) -> Option<(Order, Why)> {
        None
    }

    /// Before the first unit of a move is ordered.
    fn begin_move(&mut self, _: Seat, _: &UnitQueue) -> Option<Why> {
        None
    }
}

/// The captain's answer to a question that is not a move. `seed` is for his secret choices.
pub fn captains_answer(view: &View, decision: &Decision, seed: u64) -> Order {
    captain::Captain::new(captain::Character::default(), seed).answer_for_a_player(view, decision)
}

/// Moves first, shoots whenever it can, and accepts every offer except a withdrawal or a parry.
fn plain_answer(view: &View, decision: &Decision) -> Order {
    match &decision.question {
        Question::PassThrough { shooters, .. } => Order::PassThrough(shooters.clone()),
        Question::Fire { artillery, .. } => Order::Fire(gunnery::best_shots(view, decision.side, *artillery)),
        Question::Offer(offer) => {
            Order::Answer(!matches!(offer, Offer::Withdraw { .. } | Offer::Parry { .. }))
        }
        // Always maintain a spell, since a released elemental attacks its conjurer.
        &Question::Magic { unit } if magic::casting::may_maintain(view, &view[unit]).is_ok() => {
            Order::Magic(Magic::Maintain(None))
        }
        Question::Heal { unit, patients } => melee_choices::heal(view, &view[*unit], patients),
        question => question.declined(),
    }
}

/// Tells a player who searches to stop, and to take the best that he has found. It can be used from any thread.
#[derive(Clone, Default)]
pub struct Hurry(Arc<AtomicBool>);

impl Hurry {
    pub fn set(&self, hurries: bool) {
        self.0.store(hurries, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct Computer {
    tactics: Box<dyn Tactics>,
    unit_queue: UnitQueue,
    reasons: Vec<Reason>,
    hurry: Hurry,
}

impl Computer {
    fn new(tactics: Box<dyn Tactics>, hurry: Hurry) -> Self {
        Self { tactics, unit_queue: UnitQueue::default(), reasons: Vec::new(), hurry }
    }

    /// A captain with other weights, for the tuner.
    #[cfg(feature = "bench")]
    pub fn with_weights(weights: Arc<WeightsByScale>, seed: u64) -> Self {
        Self::new(
            Box::new(captain::Captain::new(Default::default(), seed).with_weights(weights)),
            Hurry::default(),
        )
    }

    pub fn hurry(&self) -> Hurry {
        self.hurry.clone()
    }

    /// The answer to the decision that `view` has, if it has one. `known` gives `Battle::as_known`.
    pub fn decide(&mut self, view: &View, known: &dyn Fn() -> Snapshot) -> Option<Order> {
        let seat = Seat { view, decision: view.decision.as_ref()?, known };
        self.reasons.clear();
        Some(self.unit_queue.decide(seat, &mut *self.tactics, &mut |reason| self.reasons.push(reason)))
    }

    /// The reasons for its last order, and for each unit that it chose not to move before giving that order.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }
}
