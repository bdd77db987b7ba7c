//! Computer players. Each sees only a `View`, and acts only through an `Order`.

mod baseline;
mod captain;
pub mod fencing;
pub mod gunnery;
mod random;
mod worth;

use std::str::FromStr;

use crate::battle::{Decision, Offer, Order, Question, Unit, View, check, movement};
use crate::rules::names::{self, UnknownName};
use crate::scenario::{Side, UnitId};

/// The most orders that one unit is given in a move: a change of formation, a march and a turn, say.
const ORDERS_PER_UNIT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Human,
    Captain,
    Random,
    Rush,
    Hold,
}

impl PlayerKind {
    const NAMES: [(&str, Self); 5] = [
        ("human", Self::Human),
        ("captain", Self::Captain),
        ("random", Self::Random),
        ("rush", Self::Rush),
        ("hold", Self::Hold),
    ];

    pub const SOLO: [Self; 2] = [Self::Human, Self::Captain];

    /// The players that a save names. One that this version does not know is played by the captain.
    pub fn pair(names: &[String; 2]) -> [Self; 2] {
        names.each_ref().map(|name| name.parse().unwrap_or(Self::Captain))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// `None` for a human. The seed is the battle's, but the player's dice are its own.
    pub fn computer(self, side: Side, seed: u64) -> Option<Computer> {
        let tactics: Box<dyn Tactics> = match self {
            Self::Human => return None,
            Self::Captain => Box::<captain::Captain>::default(),
            Self::Random => Box::new(random::Random::new(side, seed)),
            Self::Rush => Box::new(baseline::Rush),
            Self::Hold => Box::new(baseline::Hold),
        };
        Some(Computer { tactics, turn: 0, waiting: Vec::new(), orders_given: 0 })
    }
}

impl FromStr for PlayerKind {
    type Err = UnknownName;
    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::find("player", name, Self::NAMES)
    }
}

/// The first of the best.
fn best<T>(choices: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<(T, f64)> {
    let scored = choices.into_iter().map(|choice| (score(&choice), choice));
    scored.reduce(|a, b| if b.0 > a.0 + 1e-9 { b } else { a }).map(|(score, choice)| (choice, score))
}

/// What makes one computer player differ from another.
trait Tactics: Send + Sync {
    /// The next order for this unit, or `None` when it is done for this move.
    fn order_for(&mut self, view: &View, unit: &Unit) -> Option<Order>;

    /// Anything but a move.
    fn answer(&mut self, view: &View, decision: &Decision) -> Order {
        plain_answer(view, decision)
    }
}

/// Moves first, shoots whenever it can, and takes whatever is offered but a withdrawal or a parry.
fn plain_answer(view: &View, decision: &Decision) -> Order {
    match &decision.question {
        Question::PassThrough { shooters, .. } => Order::PassThrough(shooters.clone()),
        Question::Fire { artillery, .. } => Order::Fire(gunnery::best_shots(view, decision.side, *artillery)),
        Question::Offer(offer) => {
            Order::Answer(!matches!(offer, Offer::Withdraw { .. } | Offer::Parry { .. }))
        }
        question => question.declined(),
    }
}

pub struct Computer {
    tactics: Box<dyn Tactics>,
    turn: u32,
    /// Units still to be ordered this turn; the last is being ordered now.
    waiting: Vec<UnitId>,
    orders_given: usize,
}

impl Computer {
    pub fn decide(&mut self, view: &View, decision: &Decision) -> Order {
        if decision.question != Question::Move {
            return self.tactics.answer(view, decision);
        }
        if self.turn != view.turn() {
            self.turn = view.turn();
            self.waiting = order_of_march(view, decision.side);
            self.orders_given = 0;
        }
        while let Some(unit) = self.waiting.last().map(|&id| &view[id]) {
            let free = movement::may_be_ordered(unit) && self.orders_given < ORDERS_PER_UNIT;
            let order = free.then(|| self.tactics.order_for(view, unit)).flatten();
            if let Some(order) = order.filter(|order| check(view, order).is_ok()) {
                self.orders_given += 1;
                return order;
            }
            self.waiting.pop();
            self.orders_given = 0;
        }
        Order::EndMove
    }
}

/// Last in the list come those nearest the enemy, who move first and leave room for the rest.
fn order_of_march(view: &View, side: Side) -> Vec<UnitId> {
    let mut units: Vec<_> = view.units.iter().filter(|unit| unit.side() == side && unit.is_alive()).collect();
    units.sort_by_cached_key(|unit| {
        let gap = view.nearest_enemy(unit).map_or(0.0, |enemy| enemy.body.distance(&unit.body));
        std::cmp::Reverse((unit.troop().is_lone(), crate::rules::Inches::new(gap)))
    });
    units.into_iter().map(|unit| unit.id).collect()
}
