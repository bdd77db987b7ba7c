//! Trivial players, used as baselines to measure the better ones.

use super::prelude::*;
use super::{Seat, Tactics, UnitQueue, plain_answer, war_round};
use crate::battle::{Action, SpecialMove};

/// Sends every unit at the nearest enemy.
pub struct Rush;

/// Stands and shoots.
pub struct Hold;

impl Tactics for Rush {
    fn answer(&mut self, Seat { view, decision, .. }: Seat) -> (Order, Option<Why>) {
        match decision.question {
            Question::Command => (war_round::rush(view, decision.side), None),
            _ => (plain_answer(view, decision), None),
        }
    }

    fn order_for(&mut self, seat: Seat, _: &UnitQueue, unit: &Unit) -> Choice {
        Choice { order: at_the_nearest(seat.view, unit), why: None }
    }
}

fn at_the_nearest(view: &View, unit: &Unit) -> Option<Order> {
    movement::free_to_march(view, unit).ok()?;
    let is_free = unit.troop().engine().is_none() && unit.joined_to.is_none();
    let enemy = view.nearest_enemy(unit).filter(|_| is_free)?;
    let charge = Order::Charge { unit: unit.id, target: enemy.id, aim: None };
    let line = enemy.body.center - unit.body.center;
    // It veers only when something is squarely in the way.
    let marches = [0.0, 20.0, -20.0, 45.0, -45.0, 90.0, -90.0].map(|veer| {
        let route = Route::to(unit.body.center + Angle::of(line).turned(veer).forward() * line.length());
        Order::Move { unit: unit.id, route }
    });
    let round = unit.tactics().walks_as_a_man.then(|| {
        let route = movement::route_to(view, unit, &Route::default(), enemy.body.center, unit.march());
        let act = |action| Order::Act { unit: unit.id, action };
        [Order::Move { unit: unit.id, route }, act(Action::OpenDoor), act(Action::BatterDoor)]
    });
    [charge, Order::Do { unit: unit.id, special_move: SpecialMove::TakeOff }]
        .into_iter()
        .chain(round.into_iter().flatten())
        .chain(marches)
        .find(|order| check(view, order).is_ok())
}

impl Tactics for Hold {
    fn order_for(&mut self, _: Seat, _: &UnitQueue, _: &Unit) -> Choice {
        Choice::default()
    }
}
