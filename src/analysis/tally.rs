//! Totals for a batch of battles. Every field is a sum, so tallies can be added in any order.

use std::collections::BTreeMap;

use serde::Serialize;

use super::melees::Melees;
use crate::hash::portable_hash;
use crate::record::Game;
use crate::scenario::Side;

/// How many times each named thing happened.
pub type Counts = BTreeMap<&'static str, u64>;

pub(super) fn add_counts(counts: &mut Counts, more: Counts) {
    more.into_iter().for_each(|(name, times)| *counts.entry(name).or_default() += times);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub turns: u64,
    /// By unit, the figures that left the table.
    pub lost: Vec<u64>,
    pub rules_used: Counts,
    pub melees: Melees,
    /// A hash of every event of every game.
    pub digest: u64,
}

/// A share of some games, with Wilson's 95% interval for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn of(part: f64, games: u64) -> Self {
        const Z: f64 = 1.96;
        let (games, rate) = (games as f64, part / games as f64);
        let (middle, scale) = (rate + Z * Z / (2.0 * games), 1.0 + Z * Z / games);
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        Self { rate, low: ((middle - spread) / scale).max(0.0), high: ((middle + spread) / scale).min(1.0) }
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:5.1}% ({:.1} to {:.1})", 100.0 * self.rate, 100.0 * self.low, 100.0 * self.high)
    }
}

impl Tally {
    pub(super) fn of(game: &Game) -> Self {
        let view = game.table();
        let starters = view.units.iter().filter(|unit| unit.spec.reserve.is_none());
        let lost = starters.map(|unit| u64::from(view.real(unit).lost())).collect();
        let mut tally = Self { games: 1, turns: u64::from(view.turn()), lost, ..Self::default() };
        match view.progress.outcome.and_then(|outcome| outcome.winner) {
            Some(side) => tally.wins[side] = 1,
            None => tally.draws = 1,
        }
        for event in game.events() {
            *tally.rules_used.entry(event.rule().name()).or_default() += 1;
        }
        Self {
            digest: portable_hash(game.events()),
            melees: Melees::of(&view.scenario, game.events()),
            ..tally
        }
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        add_counts(&mut self.rules_used, other.rules_used);
        self.lost.resize(self.lost.len().max(other.lost.len()), 0);
        self.lost.iter_mut().zip(other.lost).for_each(|(lost, more)| *lost += more);
        Self {
            games: self.games + other.games,
            wins: Side::BOTH.map(|side| self.wins[side] + other.wins[side]),
            draws: self.draws + other.draws,
            turns: self.turns + other.turns,
            digest: self.digest.wrapping_add(other.digest),
            melees: self.melees.plus(other.melees),
            ..self
        }
    }

    /// A side's wins, and half the draws.
    #[cfg(test)]
    pub fn score(&self, side: Side) -> f64 {
        self.wins[side] as f64 + self.draws as f64 / 2.0
    }
}

#[test]
fn the_interval_is_wilsons() {
    // The textbook values for 50 of 100, and for none of 10.
    for (part, games, low, high) in [(50.0, 100, 0.4038, 0.5962), (0.0, 10, 0.0, 0.2775)] {
        let share = Share::of(part, games);
        assert!((share.low - low).abs() < 1e-4 && (share.high - high).abs() < 1e-4, "{share:?}");
    }
}
