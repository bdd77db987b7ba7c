use std::sync::Arc;

use super::EarlierPlay;
use super::real_dice::RealDice;
use super::undo::Undo;
use crate::battle::{Battle, BattleEvent, Decision, Order, Refusal, Snapshot, Stalled, View};
use crate::rules::Dice;
use crate::scenario::{Scenario, Side, UnitId};

/// A battle and all that has happened in it.
pub struct Game {
    pub(super) battle: Battle,
    /// See [`Game::id`].
    pub(super) id: Option<u64>,
    pub(super) seed: u64,
    /// Preset dice that are used before the seeded ones: a lesson's dice, or real dice that the players entered.
    pub(super) script: Vec<u8>,
    pub(super) orders: Vec<Order>,
    pub(super) events: Vec<BattleEvent>,
    /// The position at the start of the turn, saved as a fallback in case a later version changes a turn's steps.
    pub(super) turn_start: Snapshot,
    pub(super) earlier: Option<EarlierPlay>,
    pub(super) undo: Undo,
    pub(super) rewinds: Vec<Rewind>,
    pub(super) remarks: Vec<Explanation>,
    pub(super) asking: RealDice,
    /// The steps run since the last order.
    pub(super) unasked: usize,
}

/// Why the computer gave an order, or left a unit standing. It is stored as text, so saves survive changes to the AI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The number of events, and of orders, before the remark.
    pub at: usize,
    pub(super) order: usize,
    pub side: Side,
    pub unit: Option<UnitId>,
    pub text: String,
}

/// A point where the players went back past a roll, or past the reveal of secret orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewind {
    /// The number of events before the point that they went back to.
    pub at: usize,
    pub from_turn: u32,
    /// How many dice had been seen after that point.
    pub dice: u64,
}

/// A battle that can be watched as it goes on.
pub trait Steppable {
    fn game(&self) -> &Game;

    /// Runs one step; false if there is none to run.
    fn step(&mut self) -> bool;
}

impl Steppable for Game {
    fn game(&self) -> &Game {
        self
    }

    fn step(&mut self) -> bool {
        Game::step(self)
    }
}

/// A moment that the game can be taken back to.
pub(super) struct Checkpoint {
    pub snapshot: Snapshot,
    pub orders: usize,
    pub events: usize,
    pub dice: u64,
}

/// How a replay of a game's orders differs from its record.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Divergence {
    #[error("order {0} is refused: {1}")]
    Refused(usize, Refusal),
    #[error("event {0} comes out differently")]
    Event(usize),
    #[error("the orders lead to a different position")]
    Position,
    #[error(transparent)]
    Stalled(#[from] Stalled),
}

impl Game {
    pub fn new(scenario: Arc<Scenario>, seed: u64) -> Self {
        Self::with_dice(scenario, Vec::new(), seed)
    }

    /// A new game that uses the faces of `script` before any dice from the seed.
    pub fn with_dice(scenario: Arc<Scenario>, script: Vec<u8>, seed: u64) -> Self {
        let battle = Battle::new(scenario, Dice::seeded(seed).after(&script));
        Self {
            script,
            turn_start: battle.snapshot(),
            battle,
            seed,
            orders: Vec::new(),
            events: Vec::new(),
            id: None,
            earlier: None,
            undo: Undo::default(),
            rewinds: Vec::new(),
            remarks: Vec::new(),
            asking: RealDice::Never,
            unasked: 0,
        }
    }

    pub(super) fn first_dice(&self) -> Dice {
        Dice::seeded(self.seed).after(&self.script)
    }

    /// What the side that must decide now may see.
    pub fn view(&self) -> &View {
        self.battle.view()
    }

    /// The whole table, hidden figures and all.
    pub fn table(&self) -> &View {
        self.battle.table()
    }

    /// The battle as the side that must decide now knows it.
    pub fn as_known(&self) -> Snapshot {
        self.battle.as_known()
    }

    /// The whole position, with its secrets and its dice.
    pub fn snapshot(&self) -> Snapshot {
        self.battle.snapshot()
    }

    /// The dice that were set or entered by hand.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn script(&self) -> &[u8] {
        &self.script
    }

    /// A game with no history, holding [`Battle::asking_ahead`].
    pub fn asking_ahead(&self, decision: Decision, occupied: &[UnitId]) -> Self {
        let battle = self.battle.asking_ahead(decision, occupied);
        Self { battle, ..self.unplayed(self.table().scenario.clone()) }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The draws of the dice that have been rolled, and of none to come.
    pub fn dice_drawn(&self) -> Vec<u8> {
        self.first_dice().draws(self.battle.dice_rolled() as u32)
    }

    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    pub fn events(&self) -> &[BattleEvent] {
        &self.events
    }

    pub fn rewinds(&self) -> &[Rewind] {
        &self.rewinds
    }

    pub fn remarks(&self) -> &[Explanation] {
        &self.remarks
    }

    /// Records a remark about the next order.
    pub fn remark(&mut self, side: Side, unit: Option<UnitId>, text: String) {
        self.remarks.push(Explanation { at: self.events.len(), order: self.orders.len(), side, unit, text });
    }

    /// Runs one step; false if a player must decide or roll, or the battle is over.
    pub fn step(&mut self) -> bool {
        let Some(events) = self.step_if_dice_allow() else { return false };
        if matches!(events.first(), Some(BattleEvent::TurnBegan(_))) {
            self.turn_start = self.battle.snapshot();
        }
        // A move that has revealed something hidden cannot be undone.
        use BattleEvent::{PhaseBegan, Revealed, Thwarted};
        if events.iter().any(|event| matches!(event, PhaseBegan(_) | Revealed { .. } | Thwarted { .. })) {
            self.undo = Undo::default();
        }
        self.events.extend(events);
        self.unasked += 1;
        true
    }

    /// Whether the rules have run too many steps without an order, and so are stuck in a loop.
    pub fn is_stalled(&self) -> bool {
        self.unasked > self.battle.step_limit()
    }

    /// Runs to the next decision, or to the end.
    pub fn advance(&mut self) -> Result<(), Stalled> {
        (0..self.battle.step_limit()).any(|_| !self.step()).then_some(()).ok_or(Stalled)
    }

    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.battle.order(&order)?;
        self.orders.push(order);
        self.unasked = 0;
        Ok(())
    }

    pub(super) fn mark(&self) -> Checkpoint {
        Checkpoint {
            snapshot: self.battle.snapshot(),
            orders: self.orders.len(),
            events: self.events.len(),
            dice: self.battle.dice_rolled(),
        }
    }

    /// Records a rewind from `from_turn`, if it undoes dice that were seen or `secrets`. Earlier rewinds are kept.
    pub(super) fn went_back_from(&mut self, (from_turn, rolled): (u32, u64), secrets: bool) {
        let (at, dice) = (self.events.len(), rolled.saturating_sub(self.battle.dice_rolled()));
        self.trim_remarks_and_rewinds();
        self.rewinds.extend((dice > 0 || secrets).then_some(Rewind { at, from_turn, dice }));
        self.forget_real_dice_ahead();
    }

    /// Drops the remarks about orders that are still to come, and moves any later rewinds back to the present.
    fn trim_remarks_and_rewinds(&mut self) {
        self.rewinds.iter_mut().for_each(|rewind| rewind.at = rewind.at.min(self.events.len()));
        self.remarks.retain(|remark| remark.order < self.orders.len());
    }

    /// The battle replayed up to just before its last order, and that order. It is for recovering from a panic, which
    /// may have left the position inconsistent.
    pub fn before_its_last_order(
        &self,
        scenario: Arc<Scenario>,
    ) -> Result<(Self, Option<&Order>), Divergence> {
        let mut again = self.restarted(scenario);
        (again.rewinds, again.remarks) = (self.rewinds.clone(), self.remarks.clone());
        let last = self.orders.split_last().filter(|_| self.orders.len() > again.orders.len());
        let Some((last, earlier)) = last else { return Ok((again, None)) };
        again.replay(earlier)?;
        again.advance()?;
        self.compare_events(&again, again.events.len())?;
        again.trim_remarks_and_rewinds();
        Ok((again, Some(last)))
    }

    /// Fails at the first of `count` events in which the two games differ.
    pub(super) fn compare_events(&self, other: &Self, count: usize) -> Result<(), Divergence> {
        let differs = (0..count).find(|&at| self.events.get(at) != other.events.get(at));
        differs.map_or(Ok(()), |at| Err(Divergence::Event(at + 1)))
    }

    /// The same battle with the same dice, before anything has happened.
    pub(super) fn unplayed(&self, scenario: Arc<Scenario>) -> Self {
        Self { id: self.id, ..Self::with_dice(scenario, self.script.clone(), self.seed) }
    }

    /// The same battle at the first moment of it that was played under the present rules.
    pub(super) fn restarted(&self, scenario: Arc<Scenario>) -> Self {
        let mut again = Self { earlier: self.earlier.clone(), ..self.unplayed(scenario) };
        again.skip_earlier_play(&self.orders, &self.events);
        again
    }

    /// Jumps to the end of any earlier play. `orders` and `events` must begin with those of the earlier play.
    pub(super) fn skip_earlier_play(&mut self, orders: &[Order], events: &[BattleEvent]) {
        let Some(earlier) = &self.earlier else { return };
        (self.orders, self.events) = (orders[..earlier.orders].to_vec(), events[..earlier.events].to_vec());
        self.battle.restore(&earlier.position);
        self.turn_start.clone_from(&earlier.position);
        // Real dice may have been thrown since.
        self.reload_dice();
    }

    /// Gives the `orders` that this game has not had yet, and stops right after the last.
    pub(super) fn replay(&mut self, orders: &[Order]) -> Result<(), Divergence> {
        for (number, order) in (1..).zip(orders).skip(self.orders.len()) {
            self.advance()?;
            self.order(order.clone()).map_err(|refusal| Divergence::Refused(number, refusal))?;
        }
        Ok(())
    }

    /// Runs one step, or else gives the next of a battle's orders; false if it can do neither.
    pub(super) fn step_or_order(&mut self, orders: &[Order]) -> bool {
        self.step() || orders.get(self.orders.len()).is_some_and(|order| self.order(order.clone()).is_ok())
    }

    #[cfg(all(test, feature = "gui"))]
    pub fn sabotage(&mut self) {
        self.events.push(BattleEvent::Fell { unit: UnitId(9999), figures: Vec::new() });
    }

    /// Plays the orders again, from the seed or from the end of any earlier play, and compares.
    pub fn verify(&self) -> Result<(), Divergence> {
        let mut again = self.restarted(self.table().scenario.clone());
        again.replay(&self.orders)?;
        // The record may have been made part-way between two decisions.
        let position = self.battle.snapshot();
        while again.battle.snapshot() != position && again.step() {}
        self.compare_events(&again, self.events.len().max(again.events.len()))?;
        if again.battle.snapshot() == position { Ok(()) } else { Err(Divergence::Position) }
    }
}
