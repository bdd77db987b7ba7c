use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A draw is a number from 1 to this, which is a multiple of every die's number of sides. Any draw can serve as any
/// die, so a list of draws replays a battle without recording which kinds of dice were rolled.
const DRAWS: u8 = 120;

/// The source of every die: a script for as long as it lasts, then a seeded generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    pub(super) generator: Xoshiro256PlusPlus,
    pub(super) script: VecDeque<u8>,
    pub(super) rolled: u64,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(seed), script: VecDeque::new(), rolled: 0 }
    }

    pub fn scripted(faces: &[u8]) -> Self {
        Self::seeded(0).after(faces)
    }

    /// These dice, with `faces` scripted to come first.
    pub fn after(self, faces: &[u8]) -> Self {
        Self { script: faces.iter().copied().collect(), ..self }
    }

    pub fn refill(&mut self, dice: Self) {
        *self = Self { rolled: self.rolled, ..dice };
    }

    fn draw(&mut self) -> u8 {
        self.rolled += 1;
        if let Some(face) = self.script.pop_front() {
            return face;
        }
        // Our own mapping, so that no release of `rand` can change a seed's battle.
        loop {
            let bits = self.generator.next_u64();
            let (three_bits, rest) = ((bits >> 61) as u8, ((bits >> 8) % u64::from(DRAWS / 6)) as u8);
            if three_bits < 6 {
                return three_bits + 1 + 6 * rest;
            }
        }
    }

    /// Takes the next `count` draws, in the form that `after` accepts.
    pub fn draws(&mut self, count: u32) -> Vec<u8> {
        (0..count).map(|_| self.draw()).collect()
    }

    /// The face that `draw` shows on a die with `sides` sides. A draw of `sides` or less shows as itself.
    pub fn face(draw: u8, sides: u8) -> u8 {
        draw.wrapping_sub(1) % sides + 1
    }

    pub fn die(&mut self, sides: u8) -> u8 {
        Self::face(self.draw(), sides)
    }

    pub fn d6(&mut self) -> u8 {
        self.die(6)
    }

    pub fn pair(&mut self) -> [u8; 2] {
        [self.d6(), self.d6()]
    }

    /// A roll-off: one die each, repeated until they differ. Returns every pair rolled.
    pub fn contest(&mut self) -> Vec<[u8; 2]> {
        let mut rolls = vec![self.pair()];
        while rolls.last().is_some_and(|[a, b]| a == b) {
            rolls.push(self.pair());
        }
        rolls
    }

    pub fn handful(&mut self, count: u32) -> Vec<u8> {
        (0..count).map(|_| self.d6()).collect()
    }

    /// How many dice have been thrown so far.
    pub fn rolled(&self) -> u64 {
        self.rolled
    }
}

/// The mean of a distribution, where `chances[n]` is the chance of `n`.
pub fn mean(chances: &[f64]) -> f64 {
    chances.iter().zip(0..).map(|(chance, number)| chance * f64::from(number)).sum()
}

/// The distribution of the sum of two independent numbers, each given as its chances from 0 up.
pub fn sum_of(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut totals = vec![0.0; a.len() + b.len() - 1];
    for (first, chance) in a.iter().enumerate() {
        totals[first..].iter_mut().zip(b).for_each(|(total, other)| *total += chance * other);
    }
    totals
}

/// The distribution of `to(n)`, given that of `n`. `to` must never decrease.
pub fn regrouped(chances: &[f64], to: impl Fn(u32) -> u32) -> Vec<f64> {
    let mut grouped = vec![0.0; to(chances.len() as u32 - 1) as usize + 1];
    (0..).zip(chances).for_each(|(number, chance)| grouped[to(number) as usize] += chance);
    grouped
}

/// Adds together the chances of outcomes that are the `same`. The first of each is kept, in order.
pub fn merged<T>(all: impl IntoIterator<Item = (T, f64)>, same: impl Fn(&T, &T) -> bool) -> Vec<(T, f64)> {
    let mut merged: Vec<(T, f64)> = Vec::new();
    for (outcome, chance) in all {
        match merged.iter_mut().find(|known| same(&known.0, &outcome)) {
            Some(known) => known.1 += chance,
            None => merged.push((outcome, chance)),
        }
    }
    merged
}

/// The chance that one die shows this or more.
pub fn chance_of_at_least(face: u8) -> f64 {
    f64::from(7_u8.saturating_sub(face).min(6)) / 6.0
}
