//! Basic D&D's initiative: a d6 for each figure.

use crate::rules::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub surprised_on: u8,
    quick: u32,
    slow: u32,
}

impl Tables {
    /// The initiative bonus for a Dexterity score. Monsters have no score and get no bonus.
    pub fn bonus(&self, dexterity: Option<u32>, options: &Options) -> i32 {
        let slow = |score| score <= self.slow && options.low_dexterity_penalty;
        dexterity.map_or(0, |score| i32::from(score >= self.quick) - i32::from(slow(score)))
    }
}

/// Given two figures' bonuses, the chances that the first acts first, that the second does, and of a tie.
pub fn chances([first, second]: [i32; 2], ties: Ties) -> [f64; 3] {
    let mut ways = [0.0; 3];
    for gap in (1..=6).flat_map(|his| (1..=6).map(move |other| his + first - other - second)) {
        ways[[1, 2, 0][(gap.signum() + 1) as usize]] += 1.0;
    }
    if ties == Ties::Reroll {
        ways[2] = 0.0;
    }
    ways.map(|count| count / ways.iter().sum::<f64>())
}
