use super::prelude::*;

named_enum! {
    /// Why a roll differs from the plain table.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Reason: title {
        Tired = "tired",
        Loose = "loose order",
        StandingHorse = "standing horse",
        Flank = "flank",
        Rear = "rear",
        PoleArm = "pole arms",
        Impetus = "impetus",
        Commander = "commander",
        CommanderLost = "commander lost",
        BothCharging = "both charging",
        HeavyCrossbow = "heavy crossbows",
        Mounted = "mounted",
        AtRider = "at a rider",
        Leader = "leader",
        Berserker = "berserker",
        SoftCover = "soft cover",
        HardCover = "hard cover",
        Rest = "rest",
        Shock = "shock",
        Swiss = "close order",
        Nation = "stubborn",
        Inspired = "inspired",
        /// Inspired by someone who is hidden.
        Undisclosed = "undisclosed",
        Daylight = "bright light",
        Ranger = "ranger",
        Element = "its element",
        Giant = "giant",
        MagicSword = "magic sword",
        MagicArmor = "magic armor",
        EnchantedArrow = "enchanted arrow",
        Rank = "lesser caster",
        HisRank = "against a lesser caster",
        Loyalty = "loyalty",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
