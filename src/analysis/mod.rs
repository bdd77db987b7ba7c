//! Batches of computer battles, and the report on one.

pub mod report;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fnv::FnvHasher;
use rayon::prelude::*;

use crate::ai::PlayerKind;
use crate::battle::{Refusal, Stalled};
use crate::record::Game;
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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub turns: u64,
    pub rules_used: BTreeMap<&'static str, u64>,
    /// Of every event of every game. It is a sum, so the order in which games finish does not matter.
    pub digest: u64,
}

impl Match {
    pub fn play(&self, seed: u64) -> Result<Game, Fault> {
        let [red, blue] = Side::BOTH.map(|side| self.players[side].computer(side, seed));
        let mut players = [red.ok_or(Fault::Human)?, blue.ok_or(Fault::Human)?];
        let mut game = Game::new(self.scenario.clone(), seed);
        loop {
            game.advance().map_err(|stalled| Fault::Stalled(seed, stalled))?;
            let Some(decision) = &game.view().decision else { return Ok(game) };
            let order = players[decision.side].decide(game.view(), decision);
            game.order(order).map_err(|refusal| Fault::Refused(seed, refusal))?;
        }
    }

    /// Plays `games` battles with seeds counting up from `seed`, on the present thread pool.
    pub fn play_many(&self, seed: u64, games: u64) -> Result<Tally, Fault> {
        let tallies = (0..games)
            .into_par_iter()
            .map(|game| self.play(seed.wrapping_add(game)).map(|game| Tally::of(&game)));
        tallies.try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
    }
}

impl Tally {
    fn of(game: &Game) -> Self {
        let mut tally = Self { games: 1, turns: u64::from(game.view().turn()), ..Self::default() };
        match game.view().progress.outcome.and_then(|outcome| outcome.winner) {
            Some(side) => tally.wins[side] = 1,
            None => tally.draws = 1,
        }
        for event in game.events() {
            *tally.rules_used.entry(event.rule().name()).or_default() += 1;
        }
        let mut hasher = FnvHasher::default();
        game.events().hash(&mut hasher);
        Self { digest: hasher.finish(), ..tally }
    }

    fn plus(mut self, other: Self) -> Self {
        for (rule, times) in other.rules_used {
            *self.rules_used.entry(rule).or_default() += times;
        }
        Self {
            games: self.games + other.games,
            wins: Side::BOTH.map(|side| self.wins[side] + other.wins[side]),
            draws: self.draws + other.draws,
            turns: self.turns + other.turns,
            rules_used: self.rules_used,
            digest: self.digest.wrapping_add(other.digest),
        }
    }
}
