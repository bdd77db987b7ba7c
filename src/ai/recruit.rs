//! A beginner. He knows the rules, but hurries, looks no further than the enemy in front, and forgets things.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::captain::{Aggression, Captain, Weights};
use super::{Choice, Seat, Stance, Tactics, UnitQueue, Why, best, plain_answer, spells, war_round};
use crate::battle::core::fire::{self, blast, missile};
use crate::battle::{Order, Question, Shot, Unit, View};
use crate::scenario::Side;

/// The chance that he overlooks a unit, and the chance that he attacks without weighing the odds.
const FORGETS: f64 = 0.08;
const TEMPTED: f64 = 0.35;

pub struct Recruit {
    captain: Captain,
    dice: Xoshiro256PlusPlus,
}

impl Recruit {
    pub fn new(seed: u64) -> Self {
        Self { captain: Captain::with(Weights::recruit), dice: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }
}

/// Aims every shot at the nearest enemy, ignoring scatter and friends.
fn nearest_shots(view: &View, side: Side, artillery: bool) -> Vec<Shot> {
    let shots = fire::shooters(view, side, artillery).flat_map(|unit| {
        let shots = view.enemies_of(unit).filter_map(|enemy| {
            let shot = match blast::kind(unit) {
                Some(_) => {
                    let at = enemy.body.center.into();
                    fire::check_aim(view, unit, at).ok().map(|()| Shot::Aimed {
                        unit: unit.id,
                        at,
                        color: None,
                    })
                }
                None => missile::aim(view, unit, enemy).ok().map(|aim| aim.roll.order(unit.id, enemy.id)),
            };
            Some((shot?, enemy.body.distance(&unit.body)))
        });
        let nearest = best(shots, |shot| -shot.1).map(|((shot, _), _)| shot);
        nearest
            .into_iter()
            .flat_map(move |shot| std::iter::repeat_n(shot, fire::times(view, shot, artillery)))
    });
    shots.collect()
}

impl Tactics for Recruit {
    fn begin_move(&mut self, Seat { view, decision, .. }: Seat, _: &UnitQueue) -> Option<Why> {
        self.captain.plan(view, decision.side);
        self.captain.overrule(Stance::Advance, Aggression::Even);
        Some(Why::Plan(Stance::Advance))
    }

    fn order_for(&mut self, seat: Seat, unit_queue: &UnitQueue, unit: &Unit) -> Choice {
        if self.dice.random_bool(FORGETS) {
            return Choice::unexplained(None);
        }
        let tempted = self.dice.random_bool(TEMPTED) && !unit.is_shooter();
        let choices = tempted.then(|| self.captain.choices(seat.view, unit)).into_iter().flatten();
        let attacks = choices.filter_map(|choice| match choice.why? {
            Why::Attack { enemy, .. } => Some((choice, seat.view[enemy].body.distance(&unit.body))),
            _ => None,
        });
        let nearest = best(attacks, |attack| -attack.1).map(|((attack, _), _)| attack);
        nearest.unwrap_or_else(|| self.captain.order_for(seat, unit_queue, unit))
    }

    fn answer(&mut self, Seat { view, decision, .. }: Seat) -> (Order, Option<Why>) {
        match decision.question {
            Question::Fire { artillery, .. } => {
                (Order::Fire(nearest_shots(view, decision.side, artillery)), None)
            }
            // He casts whatever looks best, and never thinks of keeping his magic for a counter-spell.
            Question::Magic { unit } => {
                let (_, magic) = spells::choose(view, &view[unit]);
                (Order::Magic(spells::by_lot(view, magic, self.dice.random())), None)
            }
            // He sends everyone at the nearest enemy, and then usually spends his luck points.
            Question::Command => match war_round::rush(view, decision.side) {
                Order::Done => (
                    war_round::spend_luck(view, decision.side)
                        .filter(|_| !self.dice.random_bool(TEMPTED))
                        .unwrap_or(Order::Done),
                    None,
                ),
                order => (order, None),
            },
            _ => (plain_answer(view, decision), None),
        }
    }
}
