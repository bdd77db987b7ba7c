//! The numbers for troops who may not do as they are told: knights, peasants and mercenaries.

use serde::{Deserialize, Serialize};

use super::{Ability, Class, PoleArm, Troop};

/// What knights need on one die to hold back.
pub const KNIGHTS_HOLD: u8 = 6;
pub const PEASANTS_MOVE: i32 = 7;

/// Where an enemy comes in a knight's choice, from 1.
pub fn knights_choice(enemy: &Troop, shoots_at_them: bool) -> u8 {
    match enemy.class {
        _ if enemy.has(Ability::Knight) => 1,
        _ if enemy.is_horse() => 2,
        _ if shoots_at_them && enemy.is_missile_troop() => 3,
        _ if enemy.pole_arm() == Some(PoleArm::Pike) => 9,
        _ if enemy.is_missile_troop() => 5,
        _ if enemy.engine().is_some() => 6,
        Class::HeavyFoot if !enemy.is_poorly_trained() => 7,
        Class::LightFoot | Class::HeavyFoot => 8,
        _ => 4,
    }
}

fn column(enemy: &Troop) -> usize {
    if enemy.has(Ability::Peasant) { 0 } else { enemy.class as usize + 1 }
}

pub fn peasants_attack(enemy: &Troop) -> i32 {
    [4, 6, 8, 9, 10, 11, 12][column(enemy)]
}

pub fn peasants_stand(enemy: &Troop) -> i32 {
    [5, 6, 7, 8, 9, 10, 11][column(enemy)]
}

/// What mercenaries do in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mood {
    Obey,
    Idle,
    WantPay,
    Desert,
    ChangeSides,
}

impl Mood {
    /// The turns for which those who want more pay do nothing.
    pub const STRIKE: u32 = 3;

    /// A second die is rolled only after a 6.
    pub fn of(dice: &[u8]) -> Self {
        match dice {
            [1] => Self::Idle,
            [6, 1 | 2] => Self::WantPay,
            [6, 3..=5] => Self::Desert,
            [6, 6] => Self::ChangeSides,
            _ => Self::Obey,
        }
    }
}
