//! Rolls of 2d6 against a number: excess casualties, the cavalry charge, and saves.

use super::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    pub needs: i32,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CheckRoll {
    pub check: Check,
    pub dice: [u8; 2],
}

impl Check {
    pub fn plain(needs: i32) -> Self {
        Self { needs, modifiers: Vec::new() }
    }

    /// A morale check, with the modifiers that all of them share.
    pub fn morale(needs: i32, tired: bool, command: Command, options: &Options) -> Self {
        Self::plain(needs).with(tired.then_some(Modifier(-1, Reason::Tired))).with(command.bonus(2, options))
    }

    pub fn with(mut self, modifier: Option<Modifier>) -> Self {
        self.modifiers.extend(modifier);
        self
    }

    /// The least that the dice themselves must show.
    pub fn natural(&self) -> i32 {
        self.needs - Modifier::total(&self.modifiers)
    }

    pub fn chance(&self) -> f64 {
        Self::chance_of(self.natural())
    }

    /// The chance that 2d6 show `natural` or more.
    pub fn chance_of(natural: i32) -> f64 {
        f64::from((natural.max(2)..=12).map(ways).sum::<i32>()) / 36.0
    }

    pub fn roll(self, dice: &mut Dice) -> CheckRoll {
        CheckRoll { check: self, dice: dice.pair() }
    }
}

impl CheckRoll {
    pub fn total(&self) -> i32 {
        i32::from(self.dice[0] + self.dice[1]) + Modifier::total(&self.check.modifiers)
    }

    pub fn passed(&self) -> bool {
        self.total() >= self.check.needs
    }
}

/// What `troop` needs to stand against `charger`. Charging foot count as Light Horse.
pub fn against_charge(troop: &Troop, charger: Class) -> i32 {
    let column = (charger as usize).saturating_sub(Class::LightHorse as usize);
    troop.morale.against_horse[column]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Losses {
    Bearable,
    /// The unit must check, once.
    Excess,
    /// Twice the excess losses: the unit is removed without a roll.
    Ruinous,
}

/// The least losses that call for a check, and the least that remove the unit.
pub fn loss_limits(troop: &Troop, began: u32, check: CasualtyCheck) -> [u32; 2] {
    let one_in = troop.morale.one_in;
    let excess = match check {
        CasualtyCheck::Exceeding => began / one_in + 1,
        CasualtyCheck::Reaching => began.div_ceil(one_in),
    };
    [excess, (2 * began).div_ceil(one_in)]
}

pub fn weigh_losses(troop: &Troop, lost: u32, began: u32, check: CasualtyCheck) -> Losses {
    match loss_limits(troop, began, check) {
        [_, ruinous] if lost >= ruinous => Losses::Ruinous,
        [excess, _] if lost >= excess => Losses::Excess,
        _ => Losses::Bearable,
    }
}

/// How many of the 36 throws of 2d6 make `sum`.
pub fn ways(sum: i32) -> i32 {
    6 - (sum - 7).abs()
}
