use serde::{Deserialize, Serialize};

use super::options::{CommanderBonus, Options};

/// Why a roll differs from the plain table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reason {
    Tired,
    Loose,
    StandingHorse,
    Flank,
    Rear,
    PoleArm,
    Impetus,
    Commander,
    CommanderLost,
    BothCharging,
    HeavyCrossbow,
    Mounted,
    AtRider,
    Leader,
    Berserker,
    SoftCover,
    HardCover,
    Rest,
    Shock,
    Swiss,
    Nation,
    Inspired,
    /// Inspired by someone who is hidden.
    Undisclosed,
    Daylight,
    Ranger,
    Element,
    Giant,
    MagicSword,
    MagicArmor,
    EnchantedArrow,
    Rank,
    HisRank,
    Loyalty,
}

impl Reason {
    pub fn title(self) -> &'static str {
        match self {
            Self::Tired => "tired",
            Self::Loose => "loose order",
            Self::StandingHorse => "standing horse",
            Self::Flank => "flank",
            Self::Rear => "rear",
            Self::PoleArm => "pole arms",
            Self::Impetus => "impetus",
            Self::Commander => "commander",
            Self::CommanderLost => "commander lost",
            Self::BothCharging => "both charging",
            Self::HeavyCrossbow => "heavy crossbows",
            Self::Mounted => "mounted",
            Self::AtRider => "at a rider",
            Self::Leader => "leader",
            Self::Berserker => "berserker",
            Self::SoftCover => "soft cover",
            Self::HardCover => "hard cover",
            Self::Rest => "rest",
            Self::Shock => "shock",
            Self::Swiss => "close order",
            Self::Nation => "nation",
            Self::Inspired => "inspired",
            Self::Undisclosed => "undisclosed",
            Self::Daylight => "bright light",
            Self::Ranger => "ranger",
            Self::Element => "its element",
            Self::Giant => "giant",
            Self::MagicSword => "magic sword",
            Self::MagicArmor => "magic armor",
            Self::EnchantedArrow => "enchanted arrow",
            Self::Rank => "lesser caster",
            Self::Loyalty => "loyalty",
            Self::HisRank => "against a lesser caster",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Modifier(pub i32, pub Reason);

impl Modifier {
    pub fn total(modifiers: &[Self]) -> i32 {
        modifiers.iter().map(|modifier| modifier.0).sum()
    }
}

/// How near a unit is to its army commander.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Command {
    #[default]
    None,
    Near,
    Joined,
}

impl Command {
    /// Whether his +1 goes on every die, and not once on the roll.
    pub fn on_every_die(self, options: &Options) -> bool {
        self == Self::Joined || (self == Self::Near && options.commander == CommanderBonus::PerDie)
    }

    /// The commander's bonus to the sum of `dice` dice.
    pub fn bonus(self, dice: i32, options: &Options) -> Option<Modifier> {
        let amount = if self.on_every_die(options) { dice } else { 1 };
        (self != Self::None).then_some(Modifier(amount, Reason::Commander))
    }
}
