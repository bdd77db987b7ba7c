//! The computer's knights. A choice depends only on the rides so far, so it cannot use the other knight's.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Choice, Joust, Ride, strategy};
use crate::scenario::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Picks evenly among his legal pairs.
    Recruit,
    /// Plays the solved strategy.
    Captain,
}

impl Level {
    fn weights(self, joust: &Joust, side: Side) -> Vec<(Choice, u32)> {
        match self {
            Self::Recruit => Choice::open_to(joust.is_held(side)).map(|choice| (choice, 1)).collect(),
            Self::Captain => strategy::solved(joust, side),
        }
    }

    /// The pairs that he may pick, each with its chance.
    pub fn mix(self, joust: &Joust, side: Side) -> Vec<(Choice, f64)> {
        let weights = self.weights(joust, side);
        let total: u32 = weights.iter().map(|pair| pair.1).sum();
        weights.into_iter().map(|(choice, weight)| (choice, f64::from(weight) / f64::from(total))).collect()
    }
}

pub struct Computer(Xoshiro256PlusPlus);

impl Computer {
    pub fn seeded(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn choose(&mut self, level: Level, joust: &Joust, side: Side) -> Choice {
        let weights = level.weights(joust, side).into_iter();
        let repeated: Vec<_> =
            weights.flat_map(|(choice, weight)| std::iter::repeat_n(choice, weight as usize)).collect();
        // Our own mapping, so that no release of `rand` can change a seed's joust.
        repeated[(self.0.next_u64() % repeated.len() as u64) as usize]
    }

    /// Rides the rest of `joust`, for Red and for Blue.
    pub fn finish(&mut self, mut joust: Joust, levels: [Level; 2]) -> Joust {
        while !joust.is_over() {
            let ride = Ride(Side::BOTH.map(|side| self.choose(levels[side], &joust, side)));
            joust = joust.after(ride).expect("the computer picks only legal pairs");
        }
        joust
    }
}
