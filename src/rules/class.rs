use super::prelude::*;

named_enum! {
    /// A combat class, in the order of the melee table.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Class: title {
        LightFoot = "Light Foot",
        HeavyFoot = "Heavy Foot",
        ArmoredFoot = "Armored Foot",
        LightHorse = "Light Horse",
        MediumHorse = "Medium Horse",
        HeavyHorse = "Heavy Horse",
    }
}

impl Class {
    pub fn is_horse(self) -> bool {
        self >= Self::LightHorse
    }

    /// The armor, against missiles, of a fantastic figure that defends as this class.
    pub fn armor(self) -> Armor {
        Armor::ALL[self as usize % 3]
    }

    pub fn lower_attack(self) -> Self {
        match self {
            Self::LightFoot | Self::HeavyFoot => Self::LightFoot,
            Self::ArmoredFoot => Self::HeavyFoot,
            Self::LightHorse => Self::ArmoredFoot,
            Self::MediumHorse => Self::LightHorse,
            Self::HeavyHorse => Self::MediumHorse,
        }
    }

    pub fn lower_defense(self) -> Self {
        if self == Self::LightHorse { Self::HeavyFoot } else { self.lower_attack() }
    }

    /// The next class up. `None` for the top class of foot or horse, which adds 1 to each die instead.
    pub fn higher(self) -> Option<Self> {
        match self {
            Self::LightFoot => Some(Self::HeavyFoot),
            Self::HeavyFoot => Some(Self::ArmoredFoot),
            Self::LightHorse => Some(Self::MediumHorse),
            Self::MediumHorse => Some(Self::HeavyHorse),
            Self::ArmoredFoot | Self::HeavyHorse => None,
        }
    }
}

named_enum! {
    /// Protection against missiles.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Armor: name {
        #[default]
        Unarmored = "unarmored",
        Half = "half",
        Full = "full",
    }
}

impl Armor {
    /// The armor that this counts as under indirect fire; `None` is immune.
    pub fn step_up(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn title(self) -> &'static str {
        ["unarmored", "half armor", "full armor"][self as usize]
    }
}
