//! Doors: opening one, the bar that holds it from one side, and breaking it down.

use super::walls;
use crate::battle::prelude::*;
use crate::battle::turn::Progress;
use crate::rules::TerrainKind;
use crate::rules::man_to_man::Weapon;

/// A figure that fights as this many men batters as a monster.
const MONSTER: u32 = 4;

/// What a door is battered with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// The least face of one die that is a hit.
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

/// One try at a barred door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Battering {
    pub unit: UnitId,
    /// Its place among the terrain.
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

/// The shut door that he is touching, by its place among the terrain.
pub fn at_hand(view: &View, unit: &Unit) -> Option<u32> {
    let mut features = (0..).zip(&view.ground().features);
    let at_hand = features.find(|(at, feature)| {
        feature.kind == TerrainKind::Door
            && !view.progress.open_doors.contains(at)
            && within(feature.region.distance_to(unit.body.center), unit.body.half.x + walls::ARMS_LENGTH)
    });
    at_hand.map(|door| door.0)
}

/// Whether the door has a bar, and it is on the other side from him.
pub fn is_barred_against(view: &View, door: u32, unit: &Unit) -> bool {
    let door = &view.ground().features[door as usize];
    door.bar.is_some_and(|bar| (unit.body.center - bar.at).dot(bar.inward) < 0.0)
}

/// The door that he is touching, if it is barred against him.
pub fn barred_at_hand(view: &View, unit: &Unit) -> Option<u32> {
    at_hand(view, unit).filter(|&door| is_barred_against(view, door, unit))
}

/// The hits that a door with a bar can still take. At 0 it is broken.
pub fn defense_left(view: &View, door: u32) -> Option<u32> {
    let hits = view.progress.door_hits.iter().filter(|&&hit| hit == door).count() as u32;
    Some(view.ground().features[door as usize].bar?.defense.saturating_sub(hits))
}

/// Rolls one try at the barred door that he is touching.
pub fn batter(view: &View, unit: &Unit, progress: &mut Progress, roller: &mut Roller) -> Option<Battering> {
    let door = barred_at_hand(view, unit)?;
    let left = defense_left(view, door)?;
    let mut battering = Battering { unit: unit.id, door, tool: Tool::of(unit), die: roller.d6(), left };
    battering.left = left.saturating_sub(battering.hits().into());
    battering.apply(progress);
    Some(battering)
}
