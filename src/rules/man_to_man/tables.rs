use crate::rules::prelude::*;
use crate::rules::variants::armor;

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

impl ManTables {
    pub fn class(&self, weapon: Weapon) -> i32 {
        self.weapons[&weapon].class
    }

    /// The score that kills a standing man in this armor.
    pub fn needs(&self, weapon: Weapon, armor: BodyArmor) -> i32 {
        self.weapons[&weapon].kills[armor as usize]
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
