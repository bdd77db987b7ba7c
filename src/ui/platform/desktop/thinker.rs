//! A computer player that thinks on another thread.

use crate::ai::{Computer, Hurry};
use crate::ui::jobs::Answer;
use crate::ui::prelude::*;

pub struct Thinker {
    /// The task has it while it thinks.
    computer: Option<Computer>,
    task: Option<Task<(Computer, Answer)>>,
    hurry: Hurry,
}

impl Thinker {
    /// `None` for a human.
    pub fn new(kind: PlayerKind, side: Side, seed: u64) -> Option<Self> {
        let computer = kind.computer(side, seed)?;
        Some(Self { hurry: computer.hurry(), computer: Some(computer), task: None })
    }

    pub fn is_thinking(&self) -> bool {
        self.task.is_some()
    }

    /// Starts on the game's decision if it has not already, and returns the answer once it has one.
    pub fn poll(&mut self, game: &Game, is_hurried: bool) -> Option<Result<Answer, String>> {
        self.hurry.set(is_hurried);
        if let Some(mut computer) = self.computer.take() {
            let (view, known) = (game.view().clone(), game.as_known());
            self.task = Some(background::spawn(async move {
                let answer = Answer::of(&mut computer, &view, &|| known.clone());
                (computer, answer)
            }));
        }
        let (computer, answer) = check_ready(self.task.as_mut()?)?;
        (self.computer, self.task) = (Some(computer), None);
        Some(Ok(answer))
    }
}
