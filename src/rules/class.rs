use serde::{Deserialize, Serialize};

/// A combat class, in the order of the melee table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Class {
    LightFoot,
    HeavyFoot,
    ArmoredFoot,
    LightHorse,
    MediumHorse,
    HeavyHorse,
}

impl Class {
    pub const ALL: [Self; 6] = [
        Self::LightFoot,
        Self::HeavyFoot,
        Self::ArmoredFoot,
        Self::LightHorse,
        Self::MediumHorse,
        Self::HeavyHorse,
    ];

    pub fn is_horse(self) -> bool {
        self >= Self::LightHorse
    }

    /// The armor, against missiles, of a fantastic figure that defends as this class.
    pub fn armor(self) -> Armor {
        [Armor::Unarmored, Armor::Half, Armor::Full][self as usize % 3]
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

    pub fn title(self) -> &'static str {
        ["Light Foot", "Heavy Foot", "Armored Foot", "Light Horse", "Medium Horse", "Heavy Horse"]
            [self as usize]
    }
}

/// Protection against missiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Armor {
    Unarmored,
    Half,
    Full,
}

impl Armor {
    pub const NAMES: [(&str, Self); 3] =
        [("unarmored", Self::Unarmored), ("half", Self::Half), ("full", Self::Full)];

    /// The armor that this counts as under indirect fire; `None` is immune.
    pub fn step_up(self) -> Option<Self> {
        match self {
            Self::Unarmored => Some(Self::Half),
            Self::Half => Some(Self::Full),
            Self::Full => None,
        }
    }

    pub fn title(self) -> &'static str {
        ["unarmored", "half armor", "full armor"][self as usize]
    }
}
