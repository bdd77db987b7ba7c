//! Batches of computer battles, and the report on one.

pub mod comparison;
mod melees;
pub mod report;
pub mod review;
mod tally;

use std::sync::Arc;

use rayon::prelude::*;
pub use tally::{Share, Tally};

use crate::ai::{PlayerKind, Reason};
use crate::battle::{Refusal, Stalled};
use crate::record::{Game, catch_panic};
use crate::scenario::{Scenario, Side};

#[derive(Clone, Debug)]
pub struct Match {
    pub scenario: Arc<Scenario>,
    pub players: [PlayerKind; 2],
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("a simulation needs computer players, not a human")]
    Human,
    #[error("seed {0}: {1}")]
    Stalled(u64, Stalled),
    #[error("seed {0}: the computer gave an order that was refused: {1}")]
    Refused(u64, Refusal),
    #[error("seed {0}: the engine failed, which is a fault in Sand Table: {1}")]
    Failed(u64, String),
}

impl Match {
    pub fn play(&self, seed: u64) -> Result<Game, Fault> {
        self.play_with_reasons(seed, |_, _| {})
    }

    /// Plays one game, calling `tell` with the computer's reasons just before each order is given.
    pub fn play_with_reasons(
        &self,
        seed: u64,
        tell: impl FnMut(&mut Game, &[Reason]),
    ) -> Result<Game, Fault> {
        catch_panic(|| self.play_out(seed, tell)).map_err(|why| Fault::Failed(seed, why))?
    }

    fn play_out(&self, seed: u64, mut tell: impl FnMut(&mut Game, &[Reason])) -> Result<Game, Fault> {
        let [red, blue] = Side::BOTH.map(|side| self.players[side].computer(side, seed));
        let mut players = [red.ok_or(Fault::Human)?, blue.ok_or(Fault::Human)?];
        let mut game = Game::new(self.scenario.clone(), seed);
        loop {
            game.advance().map_err(|stalled| Fault::Stalled(seed, stalled))?;
            let player =
                &mut players[game.view().decision.as_ref().map_or(Side::Red, |decision| decision.side)];
            let Some(order) = player.decide(game.view(), &|| game.as_known()) else { return Ok(game) };
            tell(&mut game, player.reasons());
            game.order(order).map_err(|refusal| Fault::Refused(seed, refusal))?;
        }
    }

    /// Plays `games` battles on the current thread pool, with seeds counting up from `seed`. Calls `done` after each.
    pub fn play_many(&self, seed: u64, games: u64, done: impl Fn() + Sync) -> Result<Tally, Fault> {
        let seeds = (0..games).into_par_iter().map(|game| seed.wrapping_add(game));
        let tallies = seeds.map(|seed| self.play(seed).map(|game| Tally::of(&game)));
        tallies.inspect(|_| done()).try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
    }
}
