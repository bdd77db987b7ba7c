//! A computer player that thinks in a worker of its own.

use super::worker::Worker;
use crate::ui::jobs::Answer;
use crate::ui::jobs::remote::Told;
use crate::ui::prelude::*;

pub struct Thinker {
    player: (PlayerKind, Side, u64),
    worker: Option<(Worker, Told)>,
    /// While it thinks, whether it was told to hurry when it began.
    asked: Option<bool>,
}

impl Thinker {
    /// `None` for a human.
    pub fn new(kind: PlayerKind, side: Side, seed: u64) -> Option<Self> {
        (kind != PlayerKind::Human).then_some(Self { player: (kind, side, seed), worker: None, asked: None })
    }

    pub fn is_thinking(&self) -> bool {
        self.asked.is_some()
    }

    /// Starts on the game's decision if it has not already, and returns the answer once it has one.
    pub fn poll(&mut self, game: &Game, is_hurried: bool) -> Option<Result<Answer, String>> {
        // A busy worker reads no messages, so it is replaced. The new player plans afresh, as after loading a save.
        if is_hurried && self.asked == Some(false) {
            (self.worker, self.asked) = (None, None);
        }
        let (worker, told) = self.worker.get_or_insert_with(|| (Worker::take(), Told::default()));
        if self.asked.replace(is_hurried).is_none() {
            worker.send(told.next(game, self.player, is_hurried));
        }
        worker.receive().inspect(|_| self.asked = None)
    }
}
