//! Notices a unit that gets no nearer to its objective while the army waits for it, so that another can be sent.

use super::Plan;
use super::objectives::moves_to;
use crate::ai::captain::prelude::*;

/// A unit is stuck if it has not come `PROGRESS` moves nearer in `PATIENCE` turns.
const PROGRESS: f64 = 0.25;
const PATIENCE: u32 = 2;

/// A unit's attempt on an objective.
#[derive(Clone, Copy)]
pub struct Attempt {
    errand: (UnitId, usize),
    /// The turn in which it set out or last made progress, and the moves that it then had to go.
    turn: u32,
    moves: f64,
}

impl Attempt {
    fn new(view: &View, errand @ (unit, objective): (UnitId, usize)) -> Self {
        Self {
            errand,
            turn: view.turn(),
            moves: moves_to(&view[unit], view.scenario.objectives[objective].1),
        }
    }

    fn has_progressed(&self, view: &View) -> bool {
        let moves = Self::new(view, self.errand).moves;
        moves == 0.0 || moves < self.moves - PROGRESS
    }

    fn is_stuck(&self, view: &View) -> bool {
        view.turn() >= self.turn + PATIENCE && !self.has_progressed(view)
    }
}

impl Plan {
    pub(super) fn is_stuck(&self, view: &View, errand: (UnitId, usize)) -> bool {
        self.attempts.iter().any(|attempt| attempt.errand == errand && attempt.is_stuck(view))
    }

    /// Brings the attempts up to date with this move's errands.
    pub(super) fn note_attempts(&mut self, view: &View) {
        let is_awaited = |errand: &&(UnitId, usize)| self.waits() && !self.posts.contains(&errand.1);
        let mut awaited: Vec<_> = self.errands.iter().filter(is_awaited).copied().collect();
        self.attempts
            .retain(|it| it.is_stuck(view) || (awaited.contains(&it.errand) && !it.has_progressed(view)));
        awaited.retain(|&errand| self.attempts.iter().all(|attempt| attempt.errand != errand));
        self.attempts.extend(awaited.into_iter().map(|errand| Attempt::new(view, errand)));
    }
}
