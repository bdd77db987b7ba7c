//! What one man carries, wears and rides.

use crate::rules::prelude::*;
use crate::rules::variants::armor::{ClericPowers, Health};

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Weapon: name {
        Dagger = "dagger", HandAxe = "hand-axe", Mace = "mace", Sword = "sword", BattleAxe = "battle-axe",
        MorningStar = "morning-star", Flail = "flail", Spear = "spear", PoleArm = "pole-arm", Halberd = "halberd",
        TwoHandedSword = "two-handed-sword", Lance = "lance", Pike = "pike";
        "mounted-lance" => Lance
    }
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum MissileWeapon: name {
        ShortBow = "short-bow", HorseBow = "horse-bow", LightCrossbow = "light-crossbow", Longbow = "longbow",
        CompositeBow = "composite-bow", HeavyCrossbow = "heavy-crossbow", Arquebus = "arquebus", Sling = "sling",
        Javelin = "javelin", ThrowingAxe = "throwing-axe"
    }
    /// One man's armor, in the order of the melee table.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum BodyArmor: name {
        #[default]
        None = "none", Leather = "leather", Shield = "shield", LeatherShield = "leather-shield", Chain = "chain",
        ChainShield = "chain-shield", Plate = "plate", PlateShield = "plate-shield"
    }
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Horse: name { Light = "light-horse", Medium = "medium-horse", Heavy = "heavy-horse" }
}

impl Weapon {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    pub fn title(self) -> String {
        self.name().replace('-', " ").replace("two ", "two-")
    }

    /// Whether, in a charge, this weapon strikes before any weapon of a lower class.
    pub fn is_couched(self) -> bool {
        matches!(self, Self::Spear | Self::Lance | Self::Pike)
    }
}

impl MissileWeapon {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    pub fn title(self) -> String {
        self.name().replace('-', " ")
    }
}

impl BodyArmor {
    pub fn title(self) -> String {
        if self == Self::None { "no armor".to_owned() } else { self.name().replace('-', " and ") }
    }

    pub fn has_shield(self) -> bool {
        matches!(self, Self::Shield | Self::LeatherShield | Self::ChainShield | Self::PlateShield)
    }

    /// The troop class of a man who is given none.
    pub fn class(self, mounted: bool) -> Class {
        let by_weight = match self {
            Self::None | Self::Leather | Self::Shield => [Class::LightFoot, Class::LightHorse],
            Self::LeatherShield | Self::Chain | Self::ChainShield => [Class::HeavyFoot, Class::MediumHorse],
            Self::Plate | Self::PlateShield => [Class::ArmoredFoot, Class::HeavyHorse],
        };
        by_weight[usize::from(mounted)]
    }
}

impl Horse {
    /// The default horse for a rider in `body_armor`: one as heavy as his armor.
    pub fn under(body_armor: BodyArmor) -> Self {
        Self::ALL.into_iter().find(|horse| horse.class() == body_armor.class(true)).unwrap_or(Self::Light)
    }

    /// The weapon that the horse's hooves count as, and how many blows they strike.
    pub fn blows(self) -> (Weapon, u32) {
        match self {
            Self::Light => (Weapon::Mace, 1),
            Self::Medium => (Weapon::Mace, 2),
            Self::Heavy => (Weapon::Flail, 2),
        }
    }

    pub fn class(self) -> Class {
        [Class::LightHorse, Class::MediumHorse, Class::HeavyHorse][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mount {
    pub horse: Horse,
    pub barded: bool,
}

/// One man's current arms and condition, as far as they affect blows and shots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Man {
    /// The weapon in his hand, then his spares.
    pub weapons: Vec<Weapon>,
    pub body_armor: BodyArmor,
    /// The horse that he is sitting on.
    pub mount: Option<Mount>,
    pub leader: bool,
    pub berserker: bool,
    /// Turns that he has still to lie prone, this one included.
    pub stunned: u32,
    pub prowess: Prowess,
    /// His hit points and armor damage, for a hit-point skirmish.
    pub health: Health,
    pub gifts: ClericPowers,
    /// What his Dexterity adds under individual initiative.
    pub initiative: i32,
    /// His place in this round's order, once that has been rolled.
    pub place: Option<usize>,
    /// Modifiers to his blows from his surroundings and his current foe.
    pub modifiers: Vec<Modifier>,
    /// Whether he is unable to strike, as when he cannot see his foe or is paralyzed.
    pub barred: bool,
}

/// The extra blows and protection of a hero, a caster, or a man with magic arms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prowess {
    /// His blows each round, replacing the usual count. All are struck at his first place in the order.
    pub blows: Option<u32>,
    pub extra_blows: u32,
    /// How many killing blows he survives in one round.
    pub hits_survived: u32,
    pub magic_armor: bool,
}

impl Man {
    /// A man with `weapons`, and a dagger as his last spare.
    pub fn new(weapons: &[Weapon], body_armor: BodyArmor) -> Self {
        let dagger = (weapons.last() != Some(&Weapon::Dagger)).then_some(Weapon::Dagger);
        Self { weapons: weapons.iter().copied().chain(dagger).collect(), body_armor, ..Self::default() }
    }

    /// The weapon in his hand. A man whose last weapon has broken counts as having a dagger until the round ends.
    pub fn weapon(&self) -> Weapon {
        self.weapons.first().copied().unwrap_or(Weapon::Dagger)
    }

    /// A leader's +1 on his own rolls.
    pub fn leadership(&self) -> Option<Modifier> {
        self.leader.then_some(Modifier(1, Reason::Leader))
    }

    /// Magic armor's penalty on rolls made against him.
    pub fn ward(&self) -> Option<Modifier> {
        self.prowess.magic_armor.then_some(Modifier(-3, Reason::MagicArmor))
    }

    pub fn is_armed(&self) -> bool {
        !self.weapons.is_empty()
    }

    pub fn break_weapon(&mut self) {
        self.weapons.drain(..self.weapons.len().min(1));
    }

    pub fn dismount(&mut self) {
        self.mount = None;
        self.weapons.retain(|&weapon| weapon != Weapon::Lance);
    }

    /// Unhorses him. Unless `turns` is 0, he is stunned for the rest of this turn and `turns` more.
    pub fn throw(&mut self, turns: u32) {
        self.dismount();
        self.stunned = if turns == 0 { 0 } else { turns + 1 };
    }
}
