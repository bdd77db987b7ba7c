//! The layout of these types in a save.

use super::attack::{Advantage, Attack, AttackKind, TargetDamage};
use super::command::{CommandState, Courier, Difficulty};
use super::luck::LuckSpent;
use super::{Event, Slot, UnitOrders, War, WarRoundStep};
use crate::battle::core::prelude::*;
use crate::rules::variants::war_round::{Sum, Test};
use crate::saved::saved;

saved! {
    enum AttackKind { Initiative, AfterMoving, Full }
    enum Advantage { Archers, Flank, HigherGround, Cover, Surprise, ShotAt, Flanked, LowerGround, Surprised }
    struct TargetDamage { enemy: UnitId, edges: Vec<Advantage>, sum: Sum, damage: u32, had: u32 }
    struct Attack {
        unit: UnitId, effort: AttackKind, shoots: bool, shares: Vec<TargetDamage>, dice: Vec<u8>,
        friendly_fire: u32,
    }

    struct Courier { unit: UnitId, directive: Directive, from: Point, sent: u32, due: u32 }
    struct CommandState { has_led: bool, in_reach: Vec<UnitId>, margin: Option<i32>, luck: u32 }
    enum Difficulty { Shaken, Terrain, Complications, Fog, Flanked, Winning, Losing }

    struct LuckSpent([u32; Boon::ALL.len()]);

    struct UnitOrders {
        directive: Directive, damage: u32, checked: u32, failed: bool, rallied: Option<u32>,
        shot_at: Option<u32>, dealt: u32, luck_spent: LuckSpent,
    }
    struct War {
        unit_orders: Vec<UnitOrders>, couriers: Vec<Courier>, commands: [CommandState; 2],
        numbers: Vec<i32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] targets: Vec<(UnitId, Vec<UnitId>)>,
    }
    struct Slot { unit: UnitId, die: u8, initiative: Option<i32>, action: i32 }
    enum Event {
        Rolled(Vec<Slot>),
        Leadership { side: Side, die: u8, test: Test, parts: Vec<(Difficulty, i32)>, units: u32 },
        Dispatched { side: Side, units: Vec<(UnitId, u32)> }, Delivered { side: Side, units: Vec<UnitId> },
        Luck { side: Side, die: u8, bonus: i32, points: u32 },
        Favored { side: Side, spent: Vec<(UnitId, Boon, u32)> },
        Morale { unit: UnitId, die: u8, test: Test, rallies: bool }, Attack(Attack),
        Targeted { unit: UnitId, enemies: Vec<UnitId> },
    }
    enum WarRoundStep {
        BeginWarRound(()), RollCountdown(()), OpenCommand(Side), Lead(Side),
        Dispatch((Side, Vec<(UnitId, Directive)>)), Deliver(()), SpendLuck((Side, Vec<(UnitId, Boon)>)),
        PickTargets((UnitId, Vec<UnitId>)), CheckWarMorale(UnitId), Obey((UnitId, bool)),
        WarAttack((UnitId, AttackKind)),
    }
}
