//! Marks the log when loading an earlier save undoes a roll or sealed orders.
//!
//! A save cannot know what happened after it was written, so the window keeps a [`LatestPlay`] for each battle.

use serde::{Deserialize, Serialize};

use super::{Game, Rewind};
use crate::battle::{BattleEvent, Phase};

/// What the players have seen or committed to by some moment of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    turn: u32,
    dice: u64,
    /// How many times a side has sealed its written orders.
    sealed: usize,
    /// How many times the players have rewound.
    rewinds: usize,
}

/// How far a battle has been played, in all its saves together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LatestPlay {
    /// The maximum of each count, over every branch of the battle.
    most: Seen,
    /// Where play last stopped, which is behind `most` if the players have gone back.
    last: Seen,
}

impl LatestPlay {
    pub fn after(self, last: Seen) -> Self {
        let most = Seen {
            turn: self.most.turn.max(last.turn),
            dice: self.most.dice.max(last.dice),
            sealed: self.most.sealed.max(last.sealed),
            rewinds: self.most.rewinds.max(last.rewinds),
        };
        Self { most, last }
    }
}

impl Game {
    /// The battle's id, which is the same in all its saves and branches. It is generated on first use.
    pub fn id(&mut self) -> u64 {
        *self.id.get_or_insert_with(rand::random)
    }

    pub fn seen(&self) -> Seen {
        let phases = self.events.iter().filter(|event| matches!(event, BattleEvent::PhaseBegan(_)));
        let ended = phases.rev().skip(1);
        let sealed = ended.filter(|event| matches!(event, BattleEvent::PhaseBegan(Phase::Orders(_)))).count();
        let (turn, dice) = (self.table().turn(), self.battle.dice_rolled());
        Seen { turn, dice, sealed, rewinds: self.rewinds.len() }
    }

    /// Marks the log if the battle has been played past a roll or sealed orders that are still to come in this save,
    /// and returns whether it did. Resuming a battle where it was last left is never marked.
    pub fn mark_if_behind(&mut self, LatestPlay { most, last }: LatestPlay) -> bool {
        let (own, at) = (self.seen(), self.events.len());
        let reaches = |other: Seen| own.dice >= other.dice && own.sealed >= other.sealed;
        let rewind = Rewind { at, from_turn: most.turn, dice: most.dice.saturating_sub(own.dice) };
        let is_behind = !(reaches(most) || (reaches(last) && own.rewinds >= last.rewinds));
        let marks =
            is_behind && self.table().progress.outcome.is_none() && self.rewinds.last() != Some(&rewind);
        self.rewinds.extend(marks.then_some(rewind));
        marks
    }
}
