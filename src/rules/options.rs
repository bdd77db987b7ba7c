//! The readings of the rules that players choose between.

use std::collections::BTreeMap;

use super::names::{self, UnknownName};

/// The name that sets several options at once.
pub const PRESET: &str = "preset";

type Changes = &'static [(&'static str, &'static str)];

/// The book's side of each option on which it has one.
#[rustfmt::skip]
pub const BOOK: Changes = &[
    ("initiative", "winner-chooses"), ("turn-cost", "fractions"), ("free-turn", "off"), ("fatigue", "on"),
    ("commander", "per-roll"), ("commander-stays", "on"), ("scatter", "off"), ("ranks", "contact"), ("impetus", "off"),
    ("impetus-bonus", "extra-die"), ("pole-arm-wall", "on"), ("loose-penalty", "off"), ("turn-to-face", "off"),
    ("stalemate", "off"), ("morale-depth", "whole-unit"), ("horse-ratings", "high"), ("band-20-39", "half-move"),
    ("rout-contact", "spreads"), ("casualty-check", "exceeding"), ("first-blow", "book"), ("extra-blows", "on"),
    ("parry", "on"), ("fire-at-engaged", "never"), ("refuse-distance", "3"), ("shoot-after-refusing", "off"),
    ("hedgehog-joins", "off"), ("stakes-effect", "impale"), ("peasants", "on"), ("mercenary-trouble", "half"),
    ("mercenaries-heed-commander", "off"), ("unseen-first-round", "sprites"), ("small-folk-defense", "lighter"),
    ("dwarf-half-kills", "taken"), ("hatred", "paired"), ("orc-tribes", "named"), ("elf-magic-bonus", "extra-die"),
    ("ogre-bane", "elves-and-heroes"), ("six-always-kills", "off"), ("fear", "in-reach"), ("wizard-aids", "morale"),
    ("fireball-scatter", "off"), ("spell-complexity", "off"),
];

/// The values that are our own rulings, and have no source.
#[rustfmt::skip]
pub const OURS: Changes = &[
    ("free-turn", "on"), ("stalemate", "on"), ("loose-penalty", "on"), ("turn-to-face", "on"), ("commander-stays", "off"),
    ("hedgehog-joins", "on"), ("stakes-effect", "bar"), ("mercenary-trouble", "always"),
    ("mercenaries-heed-commander", "on"), ("six-always-kills", "on"),
];

/// The defaults; the book with no exceptions; and the game as two well-known articles describe it.
#[rustfmt::skip]
pub const PRESETS: [(&str, Changes); 3] = [
    ("default", &[]),
    ("book", BOOK),
    ("articles", &[
        ("initiative", "winner-first"), ("turn-cost", "inches"), ("ranks", "whole-unit"), ("impetus-bonus", "plus-one"),
        ("rout-contact", "stops"), ("commander", "per-die"), ("first-blow", "article"), ("extra-blows", "off"),
        ("parry", "off"), ("refuse-distance", "1"), ("unseen-first-round", "all"), ("small-folk-defense", "as-attack"),
        ("dwarf-half-kills", "both"), ("hatred", "any"), ("orc-tribes", "every-unit"), ("elf-magic-bonus", "plus-one"),
        ("wizard-aids", "all-dice"), ("fear", "on-charge"),
    ]),
];

pub trait Choice: Copy + PartialEq + 'static {
    /// The first is the default.
    const VALUES: &'static [(&'static str, Self)];
}

impl Choice for bool {
    const VALUES: &'static [(&'static str, Self)] = &[("on", true), ("off", false)];
}

/// One option's value, whatever its type.
pub trait OptionValue {
    fn names(&self) -> Vec<&'static str>;
    fn name(&self) -> &'static str;
    fn set(&mut self, option: &str, value: &str) -> Result<(), UnknownName>;
}

impl<T: Choice> OptionValue for T {
    fn names(&self) -> Vec<&'static str> {
        T::VALUES.iter().map(|value| value.0).collect()
    }

    fn name(&self) -> &'static str {
        T::VALUES.iter().find(|value| value.1 == *self).map_or("", |value| value.0)
    }

    fn set(&mut self, option: &str, value: &str) -> Result<(), UnknownName> {
        *self = names::find(&format!("value of {option}"), value, T::VALUES.iter().copied())?;
        Ok(())
    }
}

pub trait OptionSet {
    fn by_name(&mut self) -> Vec<(&'static str, &mut dyn OptionValue)>;
}

/// The modules and scales that the battle's engine lists. It implements this trait and others from that list.
pub struct Installed;

pub trait ModuleOptions {
    /// A struct with a field for each module's options.
    type Options;
}

/// Declares enums that options can have as their types.
macro_rules! choices {
    ($($kind:ident { $($value:ident = $name:literal),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind { $($value),+ }

        impl $crate::rules::options::Choice for $kind {
            const VALUES: &'static [(&'static str, Self)] = &[$(($name, Self::$value)),+];
        }
    )+};
}
pub(crate) use choices;

choices! {
    Sequence { MoveCountermove = "move-countermove", Simultaneous = "simultaneous", Individual = "individual", WarRound = "war-round" }
    MoraleSystem {
        Chainmail = "chainmail", Moldvay = "moldvay", Denning = "denning", DayOfBattle = "day-of-battle",
        DayOfBattleAdvanced = "day-of-battle-advanced", None = "none"
    }
    ArmorModel {
        Chainmail = "chainmail", ArmorClass = "armor-class", DamageReduction = "damage-reduction",
        Penetration = "penetration", Ablative = "ablative", DeflectAndReduce = "deflect-and-reduce"
    }
    Ties { Reroll = "reroll", Simultaneous = "simultaneous" }
    Rounds { One = "one", Repeat = "repeat" }
    Ranks { Contact = "contact", WholeUnit = "whole-unit" }
    MoraleDepth { WholeUnit = "whole-unit", ThreeRanks = "three-ranks" }
    Initiative { WinnerChooses = "winner-chooses", WinnerFirst = "winner-first" }
    TurnCost { Fractions = "fractions", Inches = "inches" }
    ImpetusBonus { ExtraDie = "extra-die", PlusOne = "plus-one" }
    RoutContact { Spreads = "spreads", Stops = "stops" }
    ExtraDie { Entry = "per-entry", Figure = "per-figure", Unit = "per-unit" }
    HorseRatings { High = "high", Low = "low" }
    FirstBand { HalfMove = "half-move", TwoMoves = "two-moves" }
    Doubling { Survivors = "survivors", BothBegan = "both-began", EitherBegan = "either-began" }
    CommanderBonus { PerRoll = "per-roll", PerDie = "per-die" }
    FireAtEngaged { BeforeFirstRound = "before-first-round", Never = "never" }
    FirstBlow { Book = "book", Article = "article" }
    RefuseDistance { Three = "3", One = "1" }
    Extra { Off = "off", On = "on" }
    Season { Summer = "summer", Other = "other" }
    Light { Day = "day", Dusk = "dusk", Night = "night" }
    SmallFolkDefense { Lighter = "lighter", AsAttack = "as-attack" }
    DwarfHalfKills { Taken = "taken", Both = "both" }
    Hatred { Paired = "paired", Any = "any" }
    ElfMagicBonus { ExtraDie = "extra-die", PlusOne = "plus-one" }
    LuckMove { FiveInches = "five-inches", OneInch = "one-inch" }
    CasualtyCheck { Exceeding = "exceeding", Reaching = "reaching" }
    StakesEffect { Impale = "impale", Bar = "bar" }
    MercenaryTrouble { Half = "half", Always = "always" }
    OgreBane { ElvesAndHeroes = "elves-and-heroes", Elves = "elves" }
}

/// A rule that is left out unless it is asked for.
impl Extra {
    pub fn is_on(self) -> bool {
        self == Self::On
    }
}

/// Declares a struct named `Options`. Each entry has an option's name, its field and its type.
macro_rules! options {
    ($($name:literal $field:ident: $kind:ty),+ $(; $nested:ident: $set:ty)?) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Options { $(pub $field: $kind,)+ $(pub $nested: $set)? }

        impl Default for Options {
            fn default() -> Self {
                Self { $($field: <$kind as $crate::rules::options::Choice>::VALUES[0].1,)+ $($nested: <$set>::default())? }
            }
        }

        impl $crate::rules::options::OptionSet for Options {
            fn by_name(&mut self) -> Vec<(&'static str, &mut dyn $crate::rules::options::OptionValue)> {
                let own = [$(($name, &mut self.$field as &mut dyn $crate::rules::options::OptionValue)),+];
                own.into_iter()$(.chain(self.$nested.by_name()))?.collect()
            }
        }
    };
}
pub(crate) use options;

options! {
    "sequence" sequence: Sequence,
    "rounds" rounds: Rounds,
    "ranks" ranks: Ranks,
    "morale-depth" morale_depth: MoraleDepth,
    "initiative" initiative: Initiative,
    "turn-cost" turn_cost: TurnCost,
    "impetus-bonus" impetus_bonus: ImpetusBonus,
    "rout-contact" rout_contact: RoutContact,
    "extra-die" extra_die: ExtraDie,
    "horse-ratings" horse_ratings: HorseRatings,
    "band-20-39" first_band: FirstBand,
    "doubling" doubling: Doubling,
    "commander" commander: CommanderBonus,
    "scatter" scatter: bool,
    "fireball-scatter" fireball_scatter: bool,
    "fatigue" fatigue: bool,
    "pole-arm-wall" pole_arm_wall: bool,
    "impetus" impetus: bool,
    "standing-cavalry" standing_cavalry: bool,
    "free-turn" free_turn: bool,
    "stalemate" stalemate: bool,
    "loose-penalty" loose_penalty: Extra,
    "turn-to-face" turn_to_face: Extra,
    "casualty-check" casualty_check: CasualtyCheck,
    "commander-stays" commander_stays: bool,
    "fire-at-engaged" fire_at_engaged: FireAtEngaged,
    "first-blow" first_blow: FirstBlow,
    "refuse-distance" refuse_distance: RefuseDistance,
    "shoot-after-refusing" shoot_after_refusing: bool,
    "extra-blows" extra_blows: bool,
    "parry" parry: bool,
    "hedgehog" hedgehog: bool,
    "hedgehog-joins" hedgehog_joins: Extra,
    "mercenaries" mercenaries: Extra,
    "mercenary-trouble" mercenary_trouble: MercenaryTrouble,
    "mercenaries-heed-commander" mercenaries_heed_commander: Extra,
    "stakes-effect" stakes_effect: StakesEffect,
    "nations" nations: Extra,
    "light" light: Light,
    "small-folk-defense" small_folk_defense: SmallFolkDefense,
    "dwarf-half-kills" dwarf_half_kills: DwarfHalfKills,
    "hatred" hatred: Hatred,
    "elf-magic-bonus" elf_magic_bonus: ElfMagicBonus,
    "six-always-kills" six_always_kills: Extra,
    "ogre-bane" ogre_bane: OgreBane,
    "morale" morale: MoraleSystem,
    "armor" armor: ArmorModel,
    "ties" ties: Ties,
    "low-dexterity-penalty" low_dexterity_penalty: bool,
    "luck-move" luck_move: LuckMove,
    "levies" levies: Extra;
    modules: <Installed as ModuleOptions>::Options
}

impl Options {
    /// Sets an option, and gives its name as the tables spell it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&'static str, UnknownName> {
        let known =
            self.by_name().into_iter().map(|option| option.0).chain([PRESET]).map(|name| (name, name));
        let name = names::find("rule option", name, known.collect::<Vec<_>>())?;
        if name == PRESET {
            let changes = names::find(PRESET, value, PRESETS)?;
            // A preset is a reading of the rules, so undoes any other but leaves the battle's own choices.
            let defaults = Self::default().named();
            for &(option, _) in PRESETS.iter().flat_map(|preset| preset.1) {
                self.set(option, &defaults[option])?;
            }
            changes.iter().try_for_each(|(option, value)| self.set(option, value).map(drop))?;
        }
        for (_, option) in self.by_name().into_iter().filter(|option| option.0 == name) {
            option.set(name, value)?;
        }
        Ok(name)
    }

    /// Each option's name, and the name of its present value.
    pub fn named(&self) -> BTreeMap<String, String> {
        let mut copy = self.clone();
        copy.by_name().into_iter().map(|(name, value)| (name.to_owned(), value.name().to_owned())).collect()
    }

    /// Every option's name and values, the default first.
    pub fn all() -> Vec<(&'static str, Vec<&'static str>)> {
        Self::default().by_name().into_iter().map(|(name, value)| (name, value.names())).collect()
    }

    /// For code that may not name the module that owns the option.
    pub fn is_on(&self, name: &str) -> bool {
        self.clone().by_name().into_iter().any(|option| option.0 == name && option.1.name() == "on")
    }

    /// Those that differ from their defaults, by name.
    pub fn changes(&self) -> BTreeMap<String, String> {
        let usual = Self::default().named();
        self.named().into_iter().filter(|(name, value)| usual[name] != *value).collect()
    }

    pub fn turn_title(&self) -> &'static str {
        if self.sequence == Sequence::WarRound { "Round" } else { "Turn" }
    }

    pub fn is_individual(&self) -> bool {
        self.sequence == Sequence::Individual
    }

    pub fn has_hit_points(&self) -> bool {
        self.armor != ArmorModel::Chainmail
    }

    /// The War Round has a morale check of its own.
    pub fn has_chainmail_morale(&self) -> bool {
        self.morale == MoraleSystem::Chainmail && self.sequence != Sequence::WarRound
    }

    pub fn is_day_of_battle(&self) -> bool {
        matches!(self.morale, MoraleSystem::DayOfBattle | MoraleSystem::DayOfBattleAdvanced)
    }
}

impl ArmorModel {
    /// Those that have hit points, by name.
    pub fn all() -> &'static [(&'static str, Self)] {
        &Self::VALUES[1..]
    }
}
