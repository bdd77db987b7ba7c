//! A simulated continuation of a battle, played by captains. It uses separate dice, so it cannot see the battle's.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::Hash;
use std::sync::Arc;

use crate::hash::portable_hash;

use super::judge::{BadLuck, Judge};
use crate::ai::captain::{Captain, Character, Temperament};
use crate::ai::prelude::*;
use crate::ai::{Seat, UnitQueue};
use crate::battle::{Battle, Snapshot};
use crate::rules::Dice;
use crate::scenario::Scenario;

/// How many turns are usually played out, counting the one that has begun.
pub const TURNS: u32 = 2;
/// The step limit per unit: far more than those turns can take.
const STEP_LIMIT: usize = 10_000;
/// The enemy plays as each of these in turn, one for each trial, so that no order wins by suiting one reply alone.
const REPLIES: [Character; 6] = [
    Character::Of(Temperament::Steady),
    Character::Of(Temperament::Rash),
    Character::Of(Temperament::Steady),
    Character::Flanker,
    Character::Of(Temperament::Steady),
    Character::Of(Temperament::Cautious),
];

/// The same, for an enemy who has been waiting.
const REPLIES_IF_HE_WAITS: [Character; 6] = [
    Character::Grabber,
    Character::Of(Temperament::Steady),
    Character::Grabber,
    Character::Of(Temperament::Rash),
    Character::Grabber,
    Character::Of(Temperament::Cautious),
];

thread_local! {
    /// Reused between rollouts, since creating an ECS world is slow and restoring one is fast.
    static BATTLE: RefCell<Option<Battle>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Rollout {
    scenario: Arc<Scenario>,
    position: Snapshot,
    side: Side,
    first_turn: u32,
    turns: u32,
    /// The orders that `side` gives first. Any that has become illegal is skipped.
    script: VecDeque<Order>,
    players: [(Captain, UnitQueue); 2],
}

/// The dice for one roll in one trial. The same roll gets the same dice in every rollout, and over six trials its first
/// and second die each show every face. Rollouts therefore differ by their orders and little by luck.
fn dice(seed: u64, trial: u64, roll: impl Hash) -> Dice {
    let roll = portable_hash((seed, roll));
    let [first, second] = Dice::seeded(portable_hash((roll, trial / 36))).pair().map(u64::from);
    let faces =
        [first + trial, second + 2 * trial + trial % 6 / 3 + trial / 6].map(|face| (face % 6) as u8 + 1);
    // Adding a multiple of six does not change a d6, and keeps a larger die uniform.
    let mut sixes = Dice::seeded(portable_hash((roll, trial, 1)));
    Dice::seeded(portable_hash((roll, trial, 0))).after(&faces.map(|face| face + 6 * (sixes.die(20) - 1)))
}

impl Rollout {
    /// `position` is as `side` knows it.
    pub fn new(view: &View, position: Snapshot, side: Side) -> Self {
        let (scenario, first_turn, script) = (view.scenario.clone(), view.turn(), VecDeque::new());
        Self { scenario, position, side, first_turn, turns: TURNS, script, players: Default::default() }
    }

    pub(super) fn for_turns(self, turns: u32) -> Self {
        Self { turns, ..self }
    }

    pub fn beginning(self, orders: impl IntoIterator<Item = Order>) -> Self {
        Self { script: orders.into_iter().collect(), ..self }
    }

    /// Orders nothing more in this move, except any further orders that the captain would give `unit`.
    pub fn finishing(self, view: &View, unit: Option<UnitId>) -> Self {
        self.led_by(Captain::default(), UnitQueue::only(view, unit))
    }

    /// Makes the rest of this move by this captain's plan.
    pub(in crate::ai) fn led_by(mut self, captain: Captain, unit_queue: UnitQueue) -> Self {
        self.players[self.side] = (captain, unit_queue);
        self
    }

    fn with_battle<T>(&mut self, work: impl FnOnce(&mut Self, &mut Battle) -> T) -> T {
        let mut kept = BATTLE.take().filter(|battle| Arc::ptr_eq(&battle.table().scenario, &self.scenario));
        if let Some(battle) = &mut kept {
            battle.restore(&self.position);
        }
        let mut battle = kept.unwrap_or_else(|| Battle::resume(self.scenario.clone(), &self.position));
        let result = work(self, &mut battle);
        BATTLE.set(Some(battle));
        result
    }

    /// Plays until the last turn is over, `step` returns false or, if `until_reply`, the enemy is to move.
    fn run(&mut self, battle: &mut Battle, until_reply: bool, mut step: impl FnMut(&mut Battle) -> bool) {
        for _ in 0..STEP_LIMIT * self.scenario.units.len() {
            let view = battle.view();
            let Some(decision) = &view.decision else {
                if view.turn() >= self.first_turn + self.turns || !step(battle) {
                    return;
                }
                continue;
            };
            if until_reply && decision.side != self.side && decision.question == Question::Move {
                return;
            }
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

    /// Plays up to the first die roll or the enemy's move, since that part is the same in every trial.
    pub(super) fn run_to_the_dice(&mut self) {
        self.with_battle(|rollout, battle| {
            rollout.run(battle, true, |battle| battle.next_roll().is_none() && battle.step().is_some());
            rollout.position = battle.snapshot();
        });
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let is_over = |rollout: &Self| {
            rollout.script.is_empty() && rollout.position.phase().mover() != Some(rollout.side)
        };
        self.position == other.position && is_over(self) && is_over(other)
    }

    /// Plays the rollout once, and returns the estimated chance of winning at its end.
    pub(super) fn trial(&self, seed: u64, trial: u64, judge: Judge) -> f64 {
        self.clone().with_battle(|rollout, battle| {
            let (mut rolled, mut luck) = (Vec::new(), BadLuck::default());
            let replies =
                if rollout.players[rollout.side].0.enemy_waits() { REPLIES_IF_HE_WAITS } else { REPLIES };
            rollout.players[rollout.side.other()].0 =
                Captain::new(replies[trial as usize % replies.len()], 0);
            rollout.run(battle, false, |battle| {
                if let Some(roll) = battle.next_roll().map(|roll| (battle.table().turn(), roll)) {
                    let times = rolled.iter().filter(|&&before| before == roll).count();
                    rolled.push(roll);
                    battle.load_dice(dice(seed, trial, (roll, times)));
                }
                let events = battle.step();
                events.iter().flatten().for_each(|event| luck.note(battle.table(), event));
                events.is_some()
            });
            judge.chance(battle.table(), rollout.side, &luck)
        })
    }
}
