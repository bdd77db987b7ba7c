use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{MissileWeapon, Weapon};
use crate::rules::variants::armor;
use crate::rules::{Inches, MissileKind};

/// The tables of `assets/rules/man-to-man.ron`, which says what each field holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ManTables {
    pub(super) weapons: BTreeMap<Weapon, WeaponRow>,
    pub(super) missiles: BTreeMap<MissileWeapon, MissileRow>,
    stunned: [u32; 6],
    #[serde(default)]
    pub armor: armor::Tables,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WeaponRow {
    class: i32,
    pub kills: [i32; 10],
    #[serde(default)]
    pub prone: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct MissileRow {
    range: Inches,
    kind: MissileKind,
    pub kills: [Vec<i32>; 9],
}

static STOCK: LazyLock<ManTables> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/rules/man-to-man.ron")).expect("the stock tables parse")
});

impl Default for ManTables {
    fn default() -> Self {
        STOCK.clone()
    }
}

impl ManTables {
    pub fn class(&self, weapon: Weapon) -> i32 {
        self.weapons[&weapon].class
    }

    pub fn range(&self, weapon: MissileWeapon) -> Inches {
        self.missiles[&weapon].range
    }

    pub fn kind(&self, weapon: MissileWeapon) -> MissileKind {
        self.missiles[&weapon].kind
    }

    /// The turns that a thrown rider lies stunned.
    pub fn stun(&self, die: u8) -> u32 {
        self.stunned[usize::from(die - 1)]
    }
}
