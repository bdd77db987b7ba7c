use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::real_dice::Asking;
use crate::battle::{Battle, BattleEvent, Order, Question, Refusal, Snapshot, Stalled, View};
use crate::rules::Dice;
use crate::scenario::{Scenario, Side, UnitId};

/// A battle and all that has happened in it.
pub struct Game {
    pub(super) battle: Battle,
    pub(super) seed: u64,
    /// The faces that fell before the seed took over, in a battle that began as a lesson.
    pub(super) script: Vec<u8>,
    pub(super) orders: Vec<Order>,
    pub(super) events: Vec<BattleEvent>,
    /// Kept in saves, so that a later version can fall back on it if the steps of a turn change.
    pub(super) turn_start: Snapshot,
    pub(super) marks: Vec<Mark>,
    pub(super) rewinds: Vec<Rewind>,
    pub(super) remarks: Vec<Remark>,
    pub(super) asking: Asking,
    /// The steps run since the last order.
    pub(super) unasked: usize,
}

/// Why the computer gave an order, or left a unit standing. It is kept as words, so a save outlives any change of mind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    /// The events and the orders that stand before it.
    pub at: usize,
    order: usize,
    pub side: Side,
    pub unit: Option<UnitId>,
    pub text: String,
}

/// A place where the players went back past a roll, or past the showing of secret orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewind {
    /// The events that stand before it.
    pub at: usize,
    pub from_turn: u32,
    /// How many dice had been seen since.
    pub dice: u64,
}

/// A battle that can be watched as it goes on.
pub trait Unfolding {
    fn game(&self) -> &Game;

    /// Runs one step; false if there is none to run.
    fn step(&mut self) -> bool;
}

impl Unfolding for Game {
    fn game(&self) -> &Game {
        self
    }

    fn step(&mut self) -> bool {
        Game::step(self)
    }
}

/// A moment that the game can be taken back to.
pub(super) struct Mark {
    pub snapshot: Snapshot,
    pub orders: usize,
    pub events: usize,
}

/// Where a record and a fresh run of its orders part company.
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

    /// The faces of `script` fall before any from the seed.
    pub fn with_dice(scenario: Arc<Scenario>, script: Vec<u8>, seed: u64) -> Self {
        let battle = Battle::new(scenario, Dice::seeded(seed).after(&script));
        Self {
            script,
            turn_start: battle.snapshot(),
            battle,
            seed,
            orders: Vec::new(),
            events: Vec::new(),
            marks: Vec::new(),
            rewinds: Vec::new(),
            remarks: Vec::new(),
            asking: Asking::Never,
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

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn events(&self) -> &[BattleEvent] {
        &self.events
    }

    pub fn rewinds(&self) -> &[Rewind] {
        &self.rewinds
    }

    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// About the order that is given next.
    pub fn remark(&mut self, side: Side, unit: Option<UnitId>, text: String) {
        self.remarks.push(Remark { at: self.events.len(), order: self.orders.len(), side, unit, text });
    }

    /// Runs one step; false if a player must decide or roll, or the battle is over.
    pub fn step(&mut self) -> bool {
        let Some(events) = self.step_if_dice_allow() else { return false };
        if matches!(events.first(), Some(BattleEvent::TurnBegan(_))) {
            self.turn_start = self.battle.snapshot();
        }
        // A move that has found something hidden cannot be unmade.
        if events.iter().any(|event| {
            matches!(
                event,
                BattleEvent::PhaseBegan(_) | BattleEvent::Revealed { .. } | BattleEvent::Thwarted { .. }
            )
        }) {
            self.marks.clear();
        }
        self.events.extend(events);
        self.unasked += 1;
        true
    }

    /// The rules are going round in a loop.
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

    pub(super) fn mark(&self) -> Mark {
        Mark { snapshot: self.battle.snapshot(), orders: self.orders.len(), events: self.events.len() }
    }

    /// An order that `undo` can take back, if it is a move.
    pub fn order_undoably(&mut self, order: Order) -> Result<(), Refusal> {
        let (mark, moving) = (self.mark(), self.is_moving());
        self.order(order)?;
        self.marks.extend(moving.then_some(mark));
        Ok(())
    }

    fn is_moving(&self) -> bool {
        self.view().decision.as_ref().is_some_and(|decision| decision.question == Question::Move)
    }

    pub fn can_undo(&self) -> bool {
        !self.marks.is_empty() && self.is_moving()
    }

    /// The dice go back with the position, so the same ones fall again.
    pub fn undo(&mut self) {
        let can = self.can_undo();
        let Some(mark) = self.marks.pop_if(|_| can) else { return };
        let left = (self.table().turn(), self.dice_seen());
        self.battle.restore(&mark.snapshot);
        self.orders.truncate(mark.orders);
        self.events.truncate(mark.events);
        self.went_back_from(left, false);
    }

    /// Notes the turn that was left, if more dice had been seen by then, or `secrets`. No earlier note is ever lost.
    pub(super) fn went_back_from(&mut self, (from_turn, rolled): (u32, u64), secrets: bool) {
        let (at, dice) = (self.events.len(), rolled.saturating_sub(self.battle.dice_rolled()));
        self.rewinds.iter_mut().for_each(|rewind| rewind.at = rewind.at.min(at));
        self.rewinds.extend((dice > 0 || secrets).then_some(Rewind { at, from_turn, dice }));
        self.remarks.retain(|remark| remark.order < self.orders.len());
        self.forget_real_dice_ahead();
    }

    /// After a fault, which may have left the position in pieces: the battle played again up to its last order, and that
    /// order.
    pub fn before_its_last_order(
        &self,
        scenario: Arc<Scenario>,
    ) -> Result<(Self, Option<&Order>), Divergence> {
        let Some((last, earlier)) = self.orders.split_last() else {
            return Ok((self.again(scenario, &[])?, None));
        };
        let mut again = self.again(scenario, earlier)?;
        again.advance()?;
        let differs = (0..again.events.len()).find(|&at| self.events.get(at) != again.events.get(at));
        again.remarks = self.remarks.iter().filter(|remark| remark.order < earlier.len()).cloned().collect();
        again.rewinds = self
            .rewinds
            .iter()
            .map(|&rewind| Rewind { at: rewind.at.min(again.events.len()), ..rewind })
            .collect();
        differs.map_or(Ok((again, Some(last))), |at| Err(Divergence::Event(at + 1)))
    }

    /// From the same dice, as far as the last of these orders.
    fn again(&self, scenario: Arc<Scenario>, orders: &[Order]) -> Result<Self, Divergence> {
        let mut again = Self::with_dice(scenario, self.script.clone(), self.seed);
        for (number, order) in (1..).zip(orders) {
            again.advance()?;
            again.order(order.clone()).map_err(|refusal| Divergence::Refused(number, refusal))?;
        }
        Ok(again)
    }

    #[cfg(all(test, feature = "gui"))]
    pub fn sabotage(&mut self) {
        self.events.push(BattleEvent::Fell { unit: UnitId(9999), figures: Vec::new() });
    }

    /// Plays the orders again from the seed, and compares.
    pub fn verify(&self) -> Result<(), Divergence> {
        let mut again = self.again(self.view().scenario.clone(), &self.orders)?;
        // The record may have been made part-way between two decisions.
        let position = self.battle.snapshot();
        while again.battle.snapshot() != position && again.step() {}
        match (0..self.events.len().max(again.events.len()))
            .find(|&at| self.events.get(at) != again.events.get(at))
        {
            Some(at) => Err(Divergence::Event(at + 1)),
            None if again.battle.snapshot() != position => Err(Divergence::Position),
            None => Ok(()),
        }
    }
}
