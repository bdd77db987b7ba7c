//! Playing with dice that are thrown on a real table.
//!
//! A rule rolls whatever it needs as it runs, so each step is run on trial, and undone if it rolled a die that the
//! players have not entered. The trial's events show what the dice are for.

use super::Game;
use crate::battle::BattleEvent;

pub(super) enum RealDice {
    Never,
    AsNeeded,
    Now(PendingRoll),
}

/// A step that needs more dice than the players have entered.
pub struct PendingRoll {
    /// The step's events with made-up dice. They may be used to show what is being rolled, but not the result.
    pub events: Vec<BattleEvent>,
    /// How many of the step's dice the players have entered.
    pub given: usize,
}

impl Game {
    pub fn use_real_dice(&mut self, real: bool) {
        if real == matches!(self.asking, RealDice::Never) {
            self.asking = if real { RealDice::AsNeeded } else { RealDice::Never };
        }
    }

    /// The step that is waiting for dice.
    pub fn wants_dice(&self) -> Option<&PendingRoll> {
        if let RealDice::Now(trial) = &self.asking { Some(trial) } else { None }
    }

    /// The number of dice rolled, plus those entered for a step that is still waiting for more.
    pub fn dice_seen(&self) -> u64 {
        self.battle.dice_rolled() + self.wants_dice().map_or(0, |trial| trial.given as u64)
    }

    pub(super) fn step_if_dice_allow(&mut self) -> Option<Vec<BattleEvent>> {
        let before = match self.asking {
            RealDice::Never => return self.battle.step(),
            RealDice::AsNeeded => self.battle.snapshot(),
            RealDice::Now(_) => return None,
        };
        let events = self.battle.step()?;
        let given = (self.script.len() as u64).saturating_sub(before.dice_rolled());
        if self.battle.dice_rolled() - before.dice_rolled() <= given {
            return Some(events);
        }
        self.battle.restore(&before);
        self.asking = RealDice::Now(PendingRoll { events, given: given as usize });
        None
    }

    /// Enters real dice, to be used after any entered already.
    pub fn throw(&mut self, faces: &[u8]) {
        let rolled = self.battle.dice_rolled() as usize;
        if self.script.len() < rolled {
            // The script starts at the first die, so copy in the seeded dice, and reseed so they do not repeat.
            self.script = self.first_dice().draws(rolled as u32);
            self.seed = self.seed.wrapping_add(1);
        }
        self.script.extend(faces);
        self.reload_dice();
    }

    /// After a rewind, drops the real dice entered past this point, so that the players roll them again.
    pub(super) fn forget_real_dice_ahead(&mut self) {
        if !matches!(self.asking, RealDice::Never) {
            self.script.truncate(self.battle.dice_rolled() as usize);
        }
        self.reload_dice();
    }

    pub(super) fn reload_dice(&mut self) {
        let mut dice = self.first_dice();
        dice.draws(self.battle.dice_rolled() as u32);
        self.battle.load_dice(dice);
        if let RealDice::Now(_) = self.asking {
            self.asking = RealDice::AsNeeded;
        }
    }
}
