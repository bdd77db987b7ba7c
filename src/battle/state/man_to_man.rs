//! The data of orders and events that only single figures have.

use super::prelude::*;
use crate::rules::man_to_man::{Duel, FirstBlowReason, Stance, Stroke, Weapon};
use crate::rules::variants::armor::{AttackRoll, Health};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    OpenDoor,
    Mount,
    Dismount,
    BatterDoor,
}

/// A round between two men, before any dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exchange {
    /// The attacker and the defender.
    pub men: [UnitId; 2],
    pub round: u32,
    pub opening: Opening,
    pub strokes: Vec<Stroke>,
}

/// Who has the first blow, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    pub first: Role,
    pub why: FirstBlowReason,
    /// The attacker's weapon and its class, then the defender's.
    pub arms: [(Weapon, i32); 2],
}

impl Opening {
    pub fn of(duel: &Duel, stances: [Stance; 2]) -> Self {
        let (first, why) = duel.opener(stances);
        let arms = duel.men.each_ref().map(|man| (man.weapon(), duel.tables.class(man.weapon())));
        Self { first, why, arms }
    }
}

/// A figure that fights as at least this many men batters doors as a monster.
const MONSTER: u32 = 4;

/// What a door is battered with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tool {
    Shoulder,
    Axe,
    Strength,
}

impl Tool {
    pub fn of(unit: &Unit) -> Self {
        let is_axe =
            |weapon: &Weapon| matches!(weapon, Weapon::HandAxe | Weapon::BattleAxe | Weapon::Halberd);
        if unit.troop().fantastic().is_some_and(|row| row.counts_as >= MONSTER) {
            Self::Strength
        } else if unit.man().is_some_and(|man| man.weapons.iter().any(is_axe)) {
            Self::Axe
        } else {
            Self::Shoulder
        }
    }

    /// The lowest die roll that hits.
    pub fn needs(self) -> u8 {
        match self {
            Self::Shoulder => 6,
            Self::Axe => 5,
            Self::Strength => 3,
        }
    }

    pub fn chance(self) -> f64 {
        f64::from(7 - self.needs()) / 6.0
    }
}

/// One attempt to break a barred door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Battering {
    pub unit: UnitId,
    /// The door's index among the terrain features.
    pub door: u32,
    pub tool: Tool,
    pub die: u8,
    /// The hits that the door can still take, after this try.
    pub left: u32,
}

impl Battering {
    pub fn hits(&self) -> bool {
        self.die >= self.tool.needs()
    }

    pub(in crate::battle) fn apply(&self, progress: &mut Progress) {
        progress.door_hits.extend(self.hits().then_some(self.door));
        progress.open_doors.extend((self.left == 0).then_some(self.door));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum WoundEvent {
    /// `occasion` is `None` for a melee blow. `health` is what `enemy` had before the attack.
    Attacked { unit: UnitId, enemy: UnitId, occasion: Option<FireTiming>, roll: AttackRoll, health: Health },
    /// `health` is what `patient` has afterward.
    Healed { unit: UnitId, patient: UnitId, points: u32, health: Health },
}

impl WoundEvent {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Attacked { .. } => Rule::HitPoints,
            Self::Healed { .. } => Rule::Griffon,
        }
    }

    pub fn kills(&self) -> bool {
        matches!(self, Self::Attacked { roll, health, .. } if health.left > 0 && health.after(roll.damage_taken()).left == 0)
    }
}

/// How far to one side a horse stands once its rider is off.
const HORSE_ASIDE: f64 = 0.9;

/// Where his horse stands once he is off it.
pub fn horse_beside(rider: &Unit) -> Pose {
    rider.pose.shifted(rider.body.right() * HORSE_ASIDE)
}
