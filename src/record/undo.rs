//! Taking back moves, one at a time, until the phase ends.

use super::Game;
use super::game::Checkpoint;
use crate::battle::{Order, Question, Refusal};

/// The moves that can be taken back, the latest last.
#[derive(Default)]
pub(super) struct Undo {
    /// The moves made before the battle was loaded, each as the number of orders before it. A save has no snapshots for
    /// them, so the first undo replays the orders to make those.
    loaded: Vec<usize>,
    marks: Vec<Checkpoint>,
}

impl Undo {
    pub fn loaded(moves: Vec<usize>) -> Self {
        Self { loaded: moves, marks: Vec::new() }
    }

    /// For a save: the number of orders before each move.
    pub fn moves(&self) -> Vec<usize> {
        self.loaded.iter().copied().chain(self.marks.iter().map(|mark| mark.orders)).collect()
    }
}

impl Game {
    /// Gives an order and, if it is a move, lets `undo` take it back.
    pub fn order_undoably(&mut self, order: Order) -> Result<(), Refusal> {
        let (mark, moving) = (self.mark(), self.is_moving());
        self.order(order)?;
        self.undo.marks.extend(moving.then_some(mark));
        Ok(())
    }

    fn is_moving(&self) -> bool {
        self.view().decision.as_ref().is_some_and(|decision| decision.question == Question::Move)
    }

    pub fn can_undo(&self) -> bool {
        !(self.undo.marks.is_empty() && self.undo.loaded.is_empty()) && self.is_moving()
    }

    /// Whether the last move may have rolled a die. That is not known of a move made before the battle was loaded.
    pub fn undo_may_pass_a_roll(&self) -> bool {
        self.undo.marks.last().is_none_or(|mark| mark.dice != self.battle.dice_rolled())
    }

    /// Takes back the last move. The dice are restored with the position, so the same ones are rolled again.
    pub fn undo(&mut self) {
        if !self.can_undo() {
            return;
        }
        if self.undo.marks.is_empty() {
            let moves = std::mem::take(&mut self.undo.loaded);
            self.undo.marks = self.marks_before(&moves).unwrap_or_default();
        }
        let Some(mark) = self.undo.marks.pop() else { return };
        let left = (self.table().turn(), self.dice_seen());
        self.battle.restore(&mark.snapshot);
        self.orders.truncate(mark.orders);
        self.events.truncate(mark.events);
        self.went_back_from(left, false);
    }

    /// The position before each of these orders. `None` if the orders no longer give this battle.
    fn marks_before(&self, moves: &[usize]) -> Option<Vec<Checkpoint>> {
        let (mut again, mut marks) = (self.restarted(self.table().scenario.clone()), Vec::new());
        for &orders in moves {
            again.replay(self.orders.get(..orders)?).ok()?;
            again.advance().ok()?;
            marks.push(again.mark());
        }
        self.events.starts_with(&again.events).then_some(marks)
    }
}
