//! One way that a battle might go on from a known position, played out by captains with dice of the general's own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::judge;
use crate::ai::captain::Captain;
use crate::ai::{Seat, UnitQueue};
use crate::battle::{Battle, Order, Question, Snapshot, View};
use crate::rules::Dice;
use crate::scenario::{Scenario, Side, UnitId};

/// How many turns are played out, counting the one that has begun.
pub const TURNS: u32 = 2;
/// Far more than those turns can take, for each unit.
const STEP_LIMIT: usize = 10_000;

thread_local! {
    /// Making a world is dear, and restoring one cheap.
    static TABLE: RefCell<Option<Battle>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Rollout {
    scenario: Arc<Scenario>,
    position: Snapshot,
    side: Side,
    last_turn: u32,
    /// The orders that `side` begins with. Any that is refused by then is passed over.
    script: VecDeque<Order>,
    players: [(Captain, UnitQueue); 2],
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// The dice for one roll in one trial. The same roll gets the same dice in every line, and over six trials its
/// first die and its second each show every face, so that lines differ by their orders and little by their luck.
fn dice(seed: u64, trial: u64, roll: impl Hash) -> Dice {
    let roll = hash((seed, roll));
    let [first, second] = Dice::seeded(hash((roll, trial / 36))).pair().map(u64::from);
    let faces =
        [first + trial, second + 2 * trial + trial % 6 / 3 + trial / 6].map(|face| (face % 6) as u8 + 1);
    // Whole sixes more leave a d6 as it is, and keep a larger die fair.

    let mut sixes = Dice::seeded(hash((roll, trial, 1)));
    Dice::seeded(hash((roll, trial, 0))).after(&faces.map(|face| face + 6 * (sixes.die(20) - 1)))
}

impl Rollout {
    /// `position` is as `side` knows it.
    pub fn new(view: &View, position: Snapshot, side: Side) -> Self {
        let last_turn = view.turn() + TURNS - 1;
        Self {
            scenario: view.scenario.clone(),
            position,
            side,
            last_turn,
            script: VecDeque::new(),
            players: Default::default(),
        }
    }

    pub(super) fn for_this_turn_only(self) -> Self {
        Self { last_turn: self.last_turn + 1 - TURNS, ..self }
    }

    pub fn beginning(self, orders: impl IntoIterator<Item = Order>) -> Self {
        Self { script: orders.into_iter().collect(), ..self }
    }

    /// With nothing more ordered in this move, but for what the captain would go on to do with this unit.
    pub fn finishing(self, view: &View, unit: Option<UnitId>) -> Self {
        self.led_by(Captain::default(), UnitQueue::only(view, unit))
    }

    /// With the rest of this move made to this captain's plan.
    pub(in crate::ai) fn led_by(mut self, captain: Captain, unit_queue: UnitQueue) -> Self {
        self.players[self.side] = (captain, unit_queue);
        self
    }

    fn on_the_table<T>(&mut self, work: impl FnOnce(&mut Self, &mut Battle) -> T) -> T {
        let kept = TABLE.take().filter(|battle| Arc::ptr_eq(&battle.table().scenario, &self.scenario));
        let mut battle = match kept {
            Some(mut battle) => {
                battle.restore(&self.position);
                battle
            }
            None => Battle::resume(self.scenario.clone(), &self.position),
        };
        let result = work(self, &mut battle);
        TABLE.set(Some(battle));
        result
    }

    /// Until its last turn is over, or `step` takes none.
    fn run(&mut self, battle: &mut Battle, mut step: impl FnMut(&mut Battle) -> bool) {
        for _ in 0..STEP_LIMIT * self.scenario.units.len() {
            let view = battle.view();
            let Some(decision) = &view.decision else {
                if view.turn() > self.last_turn || !step(battle) {
                    return;
                }
                continue;
            };
            let is_scripted = |order: &mut Order| {
                let is_a_move = order.unit().is_some() || *order == Order::EndMove;
                decision.side == self.side && is_a_move == (decision.question == Question::Move)
            };
            if let Some(order) = self.script.pop_front_if(is_scripted) {
                _ = battle.order(&order);
                continue;
            }
            let (captain, unit_queue) = &mut self.players[decision.side];
            let seat = Seat { view, decision, known: &|| battle.as_known() };
            let order = unit_queue.decide(seat, captain, &mut drop);
            if battle.order(&order).is_err() {
                return;
            }
        }
    }

    /// Plays as far as the first die, which every trial would only play the same way.
    pub(super) fn run_to_the_dice(&mut self) {
        self.on_the_table(|line, battle| {
            line.run(battle, |battle| battle.next_roll().is_none() && battle.step().is_some());
            line.position = battle.snapshot();
        });
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let is_over =
            |line: &Self| line.script.is_empty() && line.position.phase().mover() != Some(line.side);
        self.position == other.position && is_over(self) && is_over(other)
    }

    /// The chance of winning that one playing of it leaves.
    pub(super) fn trial(&self, seed: u64, trial: u64) -> f64 {
        self.clone().on_the_table(|line, battle| {
            let (mut rolled, mut luck) = (Vec::new(), judge::BadLuck::default());
            line.run(battle, |battle| {
                if let Some(roll) = battle.next_roll().map(|roll| (battle.table().turn(), roll)) {
                    let times = rolled.iter().filter(|&&before| before == roll).count();
                    rolled.push(roll);
                    battle.load_dice(dice(seed, trial, (roll, times)));
                }
                let events = battle.step();
                events.iter().flatten().for_each(|event| luck.note(battle.table(), event));
                events.is_some()
            });
            judge::chance(battle.table(), line.side, &luck)
        })
    }
}
