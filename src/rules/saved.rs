//! The layout of these types in a save.

use super::checks::{Check, CheckRoll};
use super::dice::Dice;
use super::fantasy::{Complexity, Line};
use super::fatigue::Fatigue;
use super::melee::{Barred, HitValue, Pool, PoolRoll};
use super::missile::{Group, Volley, VolleyRoll};
use super::modifier::Modifier;
use super::morale::{MoraleResult, MoraleScore, PostMelee};
use super::obedience::MercenaryResult;
use super::prelude::*;
use super::weather::{Sky, Weather};
use crate::saved::saved;
use rand::rngs::Xoshiro256PlusPlus;
use std::collections::VecDeque;

saved! {
    struct Check { needs: i32, modifiers: Vec<Modifier> }
    struct CheckRoll { check: Check, dice: [u8; 2] }

    struct Dice { generator: Xoshiro256PlusPlus, script: VecDeque<u8>, rolled: u64 }

    enum Line { Table, ElfSword, TrollSlaying, Torch, Venom, EnchantedArrow, DragonShot }

    struct Complexity { works: i32, fails: i32 }

    struct Fatigue { moves: u32, rounds: u32, charge: Option<(u32, u32)>, tired: bool }

    enum Barred { PoleArmWall, StruckFromBehind, Dark, Unseen, Immune }
    enum HitValue { Half = 1, Whole = 2, Double = 4 }
    struct Pool {
        figures: u32, attack: Class, defense: Class, attack_steps: Vec<Modifier>,
        defense_steps: Vec<Modifier>, entry: (u32, u32), extra_dice: Vec<Reason>, dice: u32, needs: i32,
        on_each_die: Vec<Modifier>, commander_bonus: bool, barred: Option<Barred>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] added_dice: Vec<Modifier>,
        weight: HitValue, sixes_can_fail: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")] halved: bool,
    }
    struct PoolRoll { pool: Pool, dice: Vec<u8> }

    struct Group { figures: u32, low: u32, high: u32 }
    struct Volley {
        armor: Armor, groups: Vec<Group>, high_from: i32, modifiers: Vec<Modifier>, indirect: bool,
        soft_cover: bool, guns: bool, double: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")] after: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")] behind: Option<TerrainKind>,
    }
    struct VolleyRoll { volley: Volley, dice: Vec<u8> }

    struct Modifier(i32, Reason);

    struct MoraleScore { began: u32, lost: u32, units: Vec<(u32, u32)>, modifiers: Vec<Modifier> }
    struct PostMelee {
        sides: [MoraleScore; 2], die: Option<u8>, totals: [u32; 2], doubled: bool,
        result: Option<(usize, MoraleResult)>,
    }

    enum MercenaryResult { Obey, Idle, WantPay, Desert, ChangeSides, Content }

    struct Weather { sky: Sky, hard_rain_turns: u32, mud: bool }
}
