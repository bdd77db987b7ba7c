//! The captain's answers to everything but a move.

use super::hazards::Hazards;
use super::single;
use crate::ai::{best, fencing, plain_answer, worth};
use crate::battle::melee::forecast::Forecast;
use crate::battle::melee::{fighters, join};
use crate::battle::movement::{self, charge};
use crate::battle::{Decision, Offer, Order, Question, View};

pub fn answer(view: &View, decision: &Decision) -> Order {
    match &decision.question {
        Question::FirstOrLast if view.scenario.is_skirmish() => {
            Order::MoveFirst(view.army(decision.side).any(|unit| {
                let free = movement::free_to_march(view, unit).is_ok() && !unit.troop().is_missile_troop();
                free && single::best_attack(view, unit, &Hazards::new(view))
                    .is_some_and(|attack| attack.1 > 0.0)
            }))
        }
        // Moving last shows the enemy's hand, but a charge in reach should be ours and not his.
        Question::FirstOrLast => Order::MoveFirst(view.army(decision.side).any(|unit| {
            let worthwhile = |enemy| {
                worth::of_matchup(view, unit, enemy) > 0.0 && charge::plan(view, unit, enemy, None).is_ok()
            };
            !unit.troop().is_missile_troop()
                && !unit.troop().is_lone()
                && view.enemies_of(unit).any(worthwhile)
        })),
        &Question::Offer(Offer::Join { unit, other }) => {
            let (unit, enemy) = (&view[unit], &view[other]);
            let forecast = join::plan(view, unit, enemy).and_then(|plan| Forecast::new(view, &plan));
            let frail = unit.troop().is_missile_troop() || unit.troop().is_lone();
            let risk = if frail { 0.0 } else { 0.3 * worth::of(unit) };
            Order::Answer(forecast.is_some_and(|forecast| worth::of_fight(view, &forecast) > -risk))
        }
        Question::Offer(Offer::Withdraw { .. }) => Order::Answer(true),
        Question::Assign { unit, enemies } => {
            let gain = |enemy: &&_| {
                let enemy = &view[**enemy];
                worth::of_losses(enemy, fighters::pool(view, &view[*unit], enemy, 4, false).mean_kills())
            };
            Order::Pick(best(enemies, gain).map_or(enemies[0], |(enemy, _)| *enemy))
        }
        question => fencing::advice(view, question).unwrap_or_else(|| plain_answer(view, decision)),
    }
}
