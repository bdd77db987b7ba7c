//! The layout of these types in a save.

use super::armor::{Arm, Attack, AttackRoll, ClericPowers, Damage, Health};
use super::basic_morale::{Roll, Test};
use super::day_of_battle::{Column, Factor, Test as DayOfBattleTest};
use super::war_round::{Sum, Test as WarRoundTest};
use crate::rules::prelude::*;
use crate::saved::saved;

saved! {
    struct Health { most: u32, left: u32, dents: u32 }
    struct ClericPowers { healing: u32, smite: u32 }
    enum Arm { Melee(Weapon), Missile(MissileWeapon) }
    enum Damage { Rolled { sides: u8, reduction: u32 }, Penetrating { sides: u8, value: u8, fixed: u32 } }
    struct Attack {
        arm: Arm, body_armor: BodyArmor, needs: i32, modifiers: Vec<Modifier>, damage: Damage,
        ablates: Option<(i32, u32)>,
    }
    struct AttackRoll { attack: Attack, to_hit: u8, die: Option<u8>, smite: u32 }
    struct Test { score: u32, denning: bool }
    struct Roll { test: Test, dice: Option<[u8; 2]> }
    struct DayOfBattleTest {
        grade: u32, factors: Vec<(Factor, i32)>, column: Column, advanced: bool, exposed: bool,
    }
    struct WarRoundTest { bonus: i32, needs: i32 }
    struct Sum {
        base: u32, surviving: (u32, u32), own_luck: i32, enemy_luck: i32, advantage: i32, cover: i32,
        halved: bool, dealt: u32,
    }
}
