//! Basic D&D's morale: 2d6 at or under a score.

use super::VariantTables;
use crate::rules::prelude::*;

/// Troops with a score of `CRAVEN` will not fight. Those with `FEARLESS` never check morale.
pub const CRAVEN: u32 = 2;
pub const FEARLESS: u32 = 12;

pub fn usual_score(tables: &VariantTables, troop: &Troop) -> u32 {
    (tables.score_from - troop.morale.needs).clamp(CRAVEN as i32, FEARLESS as i32) as u32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub score: u32,
    /// Denning's variant: a roll of 12 passes, and the unit makes no more checks in this battle.
    pub denning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub test: Test,
    /// `None` for troops who will not fight.
    pub dice: Option<[u8; 2]>,
}

impl Test {
    pub fn chance(self) -> f64 {
        match self.score {
            ..=CRAVEN => 0.0,
            FEARLESS.. => 1.0,
            score => 1.0 - Check::chance_of(score as i32 + 1) + self.chance_of_fanatics(),
        }
    }

    pub fn chance_of_fanatics(self) -> f64 {
        if self.denning && (CRAVEN + 1..FEARLESS).contains(&self.score) { Check::chance_of(12) } else { 0.0 }
    }

    pub fn roll(self, dice: &mut Dice) -> Roll {
        Roll { test: self, dice: (self.score > CRAVEN).then(|| dice.pair()) }
    }
}

impl Roll {
    pub fn is_fanatic(self) -> bool {
        self.test.denning && self.dice == Some([6, 6])
    }

    pub fn passed(self) -> bool {
        self.is_fanatic() || self.dice.is_some_and(|[a, b]| u32::from(a + b) <= self.test.score)
    }
}
