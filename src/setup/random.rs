//! Seeded random numbers for generating a battle.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What the numbers are for. Each purpose has its own sequence, so that changing the points does not change the
/// cards.
#[derive(Clone, Copy)]
pub enum Purpose {
    Sides = 1,
    Cards,
    RedArmy,
    BlueArmy,
    Name,
    Neutrals,
    Castle,
    Campaign,
}

/// Ranges and shuffles are computed here, not by `rand`, so that updating `rand` cannot change the battle a seed
/// gives.
#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ (purpose as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count.max(1) as u64) as usize
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.below(1001) as f64 / 1000.0
    }

    pub fn shuffled<T>(&mut self, mut all: Vec<T>) -> Vec<T> {
        (1..all.len()).rev().for_each(|last| all.swap(last, self.below(last + 1)));
        all
    }
}
