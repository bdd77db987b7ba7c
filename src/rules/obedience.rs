//! The numbers for troops who may not do as they are told: knights, peasants and mercenaries.

use super::prelude::*;

/// What knights need on one die to hold back.
pub const KNIGHTS_HOLD: u8 = 6;
pub const PEASANTS_MOVE: i32 = 7;

/// The priority of `enemy` as a target for knights, with 1 the highest.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MercenaryResult {
    Obey,
    Idle,
    WantPay,
    Desert,
    ChangeSides,
    /// They obey, and do not roll again for some turns.
    Content,
}

impl MercenaryResult {
    /// How many turns, counting this one, `WantPay` and `Content` last.
    pub const TURNS: u32 = 3;

    /// The mood that `dice` give. A second die is rolled only after a 6.
    pub fn of(dice: &[u8], options: &Options) -> Self {
        use MercenaryResult::{ChangeSides, Content, Desert, WantPay};
        let trouble = match options.mercenary_trouble {
            MercenaryTrouble::Half => [WantPay, Desert, ChangeSides, Content, Content, Content],
            MercenaryTrouble::Always => [WantPay, WantPay, Desert, Desert, Desert, ChangeSides],
        };
        match *dice {
            [1] => Self::Idle,
            [6, second] => trouble[usize::from(second - 1)],
            _ => Self::Obey,
        }
    }
}
