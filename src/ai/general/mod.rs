//! The general and the marshal. They simulate candidate plans and orders with separate dice, and pick the best.

pub mod features;
pub mod judge;
pub mod network;
mod rollout;
mod trials;

use judge::Judge;
pub use rollout::Rollout;
use rollout::TURNS;
pub use trials::{Effort, Trials};

use super::captain::{Aggression, ArmyAggression, Captain};
use super::prelude::*;
use super::scale::ScaleTactics;
use super::{Cause, Hurry, Reason, Seat, Strategy, Tactics, UnitQueue};
use crate::battle::{Offer, Snapshot};

/// The gain in the chance of winning for which the general overrules the order of a unit in a line.
const LEAVING_THE_LINE: f64 = 0.015;

/// The moves that the marshal adds to the captain's candidates, for a unit near the enemy.
const MORE_MARCHES: usize = 5;
/// The inches beyond an attack's reach at which a unit counts as near the enemy.
const NEAR: f64 = 3.0;

/// Whether an enemy could attack this unit, or it could attack or shoot at one.
fn is_near_the_enemy(view: &View, unit: &Unit) -> bool {
    let reach = unit.charge_reach().max(unit.fire_range());
    view.enemies_of(unit)
        .any(|enemy| enemy.body.is_within(&unit.body, reach.max(enemy.charge_reach()) + NEAR))
}

pub struct General {
    seed: u64,
    captain: Captain,
    effort: Effort,
    hurry: Hurry,
}

/// What the general would do in a player's place.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// `None` is to leave the unit as it is.
    pub order: Option<Order>,
    pub reason: Reason,
}

impl General {
    pub(super) fn new(captain: Captain, effort: Effort, hurry: Hurry, seed: u64) -> Self {
        Self { seed, captain, effort, hurry }
    }

    fn trials(&self, view: &View, trials: Trials) -> Trials {
        trials.with(self.effort.in_battle(view), self.hurry.clone())
    }

    fn rollout(&self, seat: Seat, unit_queue: &UnitQueue) -> Rollout {
        Rollout::new(seat.view, (seat.known)(), seat.decision.side)
            .led_by(self.captain.clone(), unit_queue.clone())
    }

    fn trials_for_a_plan(&self, view: &View) -> Trials {
        let ScaleTactics { plan_share, plan_gain, .. } = *ScaleTactics::of(view.scenario.scale);
        self.trials(view, Trials::sharing(view, self.seed, plan_share)).needing(plan_gain)
    }

    /// Tries these plans and takes the best. The first must be the one that the captain has now.
    fn follow_the_best(
        &mut self,
        seat: Seat,
        unit_queue: &UnitQueue,
        plans: &[(Strategy, ArmyAggression)],
    ) -> (Strategy, ArmyAggression) {
        let trials = self.trials_for_a_plan(seat.view);
        let mut captains = vec![self.captain.clone(); plans.len().min(trials.most_candidates()).max(1)];
        for (captain, &(strategy, aggression)) in captains.iter_mut().zip(plans).skip(1) {
            captain.overrule(seat.view, seat.decision.side, strategy, aggression);
        }
        let rollout = self.rollout(seat, unit_queue);
        let rollouts = captains.iter().map(|it| rollout.clone().led_by(it.clone(), unit_queue.clone()));
        let winner = trials.winner(rollouts.collect());
        self.captain = captains.swap_remove(winner);
        plans[winner]
    }

    /// The index of the best of these orders for a unit, when each is played out for so many turns.
    fn best_of(
        &self,
        seat: Seat,
        unit_queue: &UnitQueue,
        choices: &[Choice],
        trials: Trials,
        turns: u32,
    ) -> usize {
        if choices.len() == 1 {
            return 0;
        }
        let rollouts = choices.iter().map(|choice| {
            let mut unit_queue = unit_queue.clone();
            unit_queue.note(choice.order.is_some());
            self.rollout(seat, &unit_queue).beginning(choice.order.clone()).for_turns(turns)
        });
        trials.winner(rollouts.collect())
    }

    /// The marshal's search. He plays many orders to the end of this turn. He then plays the best of them for a turn
    /// longer, and goes back to the captain's if that is clearly better.
    fn search_widely(&mut self, seat: Seat, unit_queue: &UnitQueue, unit: &Unit) -> Choice {
        let mut choices = self.captain.choices(seat.view, unit, MORE_MARCHES);
        let trials = || self.trials(seat.view, Trials::for_one_unit(seat.view, self.seed, unit.side()));
        let best = self.best_of(seat, unit_queue, &choices, trials().for_turns(1), 1);
        let finalists = [best, 0].map(|at| choices[at].clone());
        let is_kept = best == 0 || self.best_of(seat, unit_queue, &finalists, trials(), TURNS) == 0;
        choices.swap_remove(if is_kept { best } else { 0 })
    }

    /// The candidate orders for a unit, in the captain's order of preference.
    pub fn choices(view: &View, unit: &Unit) -> Vec<Choice> {
        Captain::default().choices(view, unit, 0)
    }

    /// Advice for the current decision. In a move it is for `unit` if that can still move, or else for the next unit.
    pub fn advise(view: &View, known: &Snapshot, unit: Option<UnitId>) -> Option<Advice> {
        let seat = Seat { view, decision: view.decision.as_ref()?, known: &|| known.clone() };
        let (mut general, side) =
            (Self::new(Captain::default(), Effort::GENERAL, Hurry::default(), 0), seat.decision.side);
        let advice = |order, unit, why: Option<Why>| Advice {
            order,
            reason: Reason { side, unit, why: why.unwrap_or(Why::Done) },
        };
        if seat.decision.question != Question::Move {
            let mut reason = Reason { side, unit: seat.decision.question.unit(), why: Why::Done };
            let order = UnitQueue::default().decide(seat, &mut general, &mut |given| reason = given);
            return Some(Advice { order: Some(order), reason });
        }
        let mut unit_queue = UnitQueue::of(view, side);
        general.begin_move(seat, &unit_queue);
        let is_free = |unit: &&Unit| unit.side() == side && movement::free_to_march(view, unit).is_ok();
        if let Some(unit) = unit.map(|unit| &view[unit]).filter(is_free) {
            let choice = general.order_for(seat, &unit_queue.starting_with(unit.id), unit);
            return Some(advice(choice.order, Some(unit.id), choice.why.or(Some(Why::Wait))));
        }
        let mut last = None;
        let order = unit_queue.decide(seat, &mut general, &mut |reason| last = Some(reason));
        let why = last.filter(|reason| reason.unit == order.unit()).map(|reason| reason.why);
        Some(advice(Some(order.clone()), order.unit(), why))
    }
}

impl Tactics for General {
    fn begin_move(&mut self, seat: Seat, unit_queue: &UnitQueue) -> Option<Why> {
        let Seat { view, decision, .. } = seat;
        let usual = self.captain.plan(view, decision.side);
        // A module's own plan leaves no strategies to compare.
        if matches!(usual, Why::Module(_)) {
            return Some(usual);
        }
        let strategies = self.captain.strategies(view, decision.side);
        // In a large battle there is time to try only the first few.
        let mut plans: Vec<_> = strategies.iter().map(|&strategy| (strategy, ArmyAggression::EVEN)).collect();
        let others = [Aggression::Eager, Aggression::Wary].map(|it| (strategies[0], ArmyAggression::all(it)));
        plans.splice(plans.len().min(3)..plans.len().min(3), others);
        let (strategy, usually) = self.follow_the_best(seat, unit_queue, &plans);

        let fighters = Aggression::ALL.map(|fighters| ArmyAggression { fighters, ..usually });
        let shooters = Aggression::ALL.map(|shooters| ArmyAggression { shooters, ..usually });
        let others = fighters.into_iter().chain(shooters).filter(|&it| it != usually);
        let plans: Vec<_> = [usually].into_iter().chain(others).map(|it| (strategy, it)).collect();
        if self.trials_for_a_plan(view).most_candidates() >= 3 * plans.len() {
            self.follow_the_best(seat, unit_queue, &plans);
        }
        Some(if strategy == strategies[0] { usual } else { Why::Plan(strategy, Cause::Simulated) })
    }

    fn extra_order(&mut self, seat: Seat) -> Option<(Order, Why)> {
        self.captain.extra_order(seat)
    }

    fn order_for(&mut self, seat: Seat, unit_queue: &UnitQueue, unit: &Unit) -> Choice {
        let trials = self.trials(seat.view, Trials::for_one_unit(seat.view, self.seed, unit.side()));
        let trials = if self.captain.has_a_station(unit) { trials.needing(LEAVING_THE_LINE) } else { trials };
        if !trials.can_be_run() {
            return self.captain.order_for(seat, unit_queue, unit);
        }
        let sees_position = trials.judge() == Judge::Position;
        if sees_position && !unit.tactics().searches_attacks_only && is_near_the_enemy(seat.view, unit) {
            return self.search_widely(seat, unit_queue, unit);
        }
        let mut choices = self.captain.choices(seat.view, unit, 0);
        let attacks_only = unit.tactics().searches_attacks_only && !unit.is_shooter();
        if attacks_only {
            let attacks = choices.iter().take_while(|choice| matches!(choice.why, Some(Why::Attack { .. })));
            choices.truncate(attacks.count().max(1));
        }
        let turns = if attacks_only { 1 } else { TURNS };
        choices.swap_remove(self.best_of(seat, unit_queue, &choices, trials, turns))
    }

    fn answer(&mut self, seat: Seat) -> (Order, Option<Why>) {
        let (usual, why) = self.captain.answer(seat);
        let other = match (&usual, &seat.decision.question) {
            (&Order::MoveFirst(true), _) => (Order::MoveFirst(false), Why::MoveLast),
            (&Order::MoveFirst(false), _) => (Order::MoveFirst(true), Why::MoveFirst { attack: false }),
            (&Order::Answer(taken), &Question::Offer(offer @ (Offer::Join { .. } | Offer::RunOn { .. }))) => {
                (Order::Answer(!taken), Why::Offer { offer, taken: !taken })
            }
            _ => return (usual, why),
        };
        let rollouts = [&usual, &other.0].map(|order| {
            Rollout::new(seat.view, (seat.known)(), seat.decision.side).beginning([order.clone()])
        });
        let winner =
            self.trials(seat.view, Trials::sharing(seat.view, self.seed, 10)).winner(rollouts.into());
        if winner == 0 { (usual, why) } else { (other.0, Some(other.1)) }
    }
}
