//! A beginner. He knows the rules, but hurries, looks no further than the enemy in front, and forgets things.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::captain::{Captain, Character};
use super::prelude::*;
use super::{Seat, Tactics, UnitQueue, plain_answer, spells, war_round};
use crate::battle::Shot;
use crate::battle::core::fire::{self, blast, missile};

/// The chance that he overlooks a unit, and the chance that he attacks without weighing the odds.
const FORGETS: f64 = 0.08;
const TEMPTED: f64 = 0.35;

pub struct Recruit {
    captain: Captain,
    dice: Xoshiro256PlusPlus,
}

impl Recruit {
    pub fn new(seed: u64) -> Self {
        Self {
            captain: Captain::new(Character::Recruit, seed),
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }
}

/// Aims every shot at the nearest enemy, ignoring scatter and friends.
fn nearest_shots(view: &View, side: Side, artillery: bool) -> Vec<Shot> {
    let shots = fire::shooters(view, side, artillery).flat_map(|unit| {
        let shots = view.enemies_of(unit).filter_map(|enemy| {
            let at = enemy.body.center.into();
            let shot = match blast::kind(unit) {
                Some(_) => fire::check_aim(view, unit, at)
                    .map(|()| Shot::Aimed { unit: unit.id, at, color: None })
                    .ok(),
                None => missile::aim(view, unit, enemy).ok().map(|aim| aim.roll.order(unit.id, enemy.id)),
            };
            Some((-enemy.body.distance(&unit.body), shot?))
        });
        highest(shots).map_or(Vec::new(), |(_, shot)| vec![shot; fire::times(view, shot, artillery)])
    });
    shots.collect()
}

impl Tactics for Recruit {
    fn begin_move(&mut self, Seat { view, decision, .. }: Seat, _: &UnitQueue) -> Option<Why> {
        Some(self.captain.plan(view, decision.side))
    }

    fn extra_order(&mut self, seat: Seat) -> Option<(Order, Why)> {
        self.captain.module_order(seat.view, seat.decision)
    }

    fn order_for(&mut self, seat: Seat, unit_queue: &UnitQueue, unit: &Unit) -> Choice {
        if self.dice.random_bool(FORGETS) {
            return Choice::default();
        }
        let tempted = self.dice.random_bool(TEMPTED) && !unit.is_shooter();
        let choices = tempted.then(|| self.captain.choices(seat.view, unit, 0)).into_iter().flatten();
        let attacks = choices.filter_map(|choice| match choice.why? {
            Why::Attack { enemy, .. } => Some((-seat.view[enemy].body.distance(&unit.body), choice)),
            _ => None,
        });
        let nearest = highest(attacks).map(|(_, attack)| attack);
        nearest.unwrap_or_else(|| self.captain.order_for(seat, unit_queue, unit))
    }

    fn answer(&mut self, Seat { view, decision, .. }: Seat) -> (Order, Option<Why>) {
        let order = match decision.question {
            Question::Fire { artillery, .. } => Order::Fire(nearest_shots(view, decision.side, artillery)),
            // He casts whatever looks best, and never thinks of keeping his magic for a counter-spell.
            Question::Magic { unit } => {
                let (_, magic) = spells::choose(view, &view[unit]);
                Order::Magic(spells::by_lot(view, magic, self.dice.random()))
            }
            // He sends everyone at the nearest enemy, and then usually spends his luck points.
            Question::Command => match war_round::rush(view, decision.side) {
                Order::Done => war_round::spend_luck(view, decision.side)
                    .filter(|_| !self.dice.random_bool(TEMPTED))
                    .unwrap_or(Order::Done),
                order => order,
            },
            _ => plain_answer(view, decision),
        };
        (order, None)
    }
}
