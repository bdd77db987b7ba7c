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

trait Choice: Copy + 'static {
    const VALUES: &'static [(&'static str, Self)];
}

impl Choice for bool {
    const VALUES: &'static [(&'static str, Self)] = &[("on", true), ("off", false)];
}

macro_rules! choices {
    ($($kind:ident { $($value:ident = $name:literal),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind { $($value),+ }

        impl Choice for $kind {
            const VALUES: &'static [(&'static str, Self)] = &[$(($name, Self::$value)),+];
        }
    )+};
}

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
    UnseenFirstRound { Sprites = "sprites", All = "all" }
    SmallFolkDefense { Lighter = "lighter", AsAttack = "as-attack" }
    DwarfHalfKills { Taken = "taken", Both = "both" }
    Hatred { Paired = "paired", Any = "any" }
    OrcTribes { Named = "named", EveryUnit = "every-unit" }
    ElfMagicBonus { ExtraDie = "extra-die", PlusOne = "plus-one" }
    WizardAids { Morale = "morale", AllDice = "all-dice" }
    FearRule { InReach = "in-reach", OnCharge = "on-charge" }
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

macro_rules! options {
    ($($name:literal $field:ident: $kind:ty),+) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Options { $(pub $field: $kind),+ }

        /// Each option's first value.
        impl Default for Options {
            fn default() -> Self {
                Self { $($field: <$kind>::VALUES[0].1),+ }
            }
        }

        impl Options {
            /// Sets an option, and gives its name as the tables spell it.
            pub fn set(&mut self, name: &str, value: &str) -> Result<&'static str, UnknownName> {
                let name = names::find("rule option", name, [$(($name, $name)),+, (PRESET, PRESET)])?;
                if name == PRESET {
                    let changes = names::find(PRESET, value, PRESETS)?;
                    // A preset is a reading of the rules, so undoes any other but leaves the battle's own choices.
                    let defaults = Self::default().named();
                    for &(option, _) in PRESETS.iter().flat_map(|preset| preset.1) {
                        self.set(option, &defaults[option])?;
                    }
                    changes.iter().try_for_each(|(option, value)| self.set(option, value).map(drop))?;
                }
                let what = format!("value of {name}");
                $(if name == $name {
                    self.$field = names::find(&what, value, <$kind>::VALUES.iter().copied())?;
                })+
                Ok(name)
            }

            /// Each option's name, and the name of its present value.
            pub fn named(&self) -> BTreeMap<String, String> {
                let values = [$(($name, <$kind>::VALUES.iter().find(|value| value.1 == self.$field).map(|value| value.0))),+];
                values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned()))).collect()
            }

            /// Every option's name and values, the default first.
            pub fn all() -> Vec<(&'static str, Vec<&'static str>)> {
                vec![$(($name, <$kind>::VALUES.iter().map(|value| value.0).collect())),+]
            }
        }
    };
}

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
    "prisoners" prisoners: Extra,
    "baggage" baggage: Extra,
    "knights" knights: Extra,
    "peasants" peasants: bool,
    "mercenaries" mercenaries: Extra,
    "mercenary-trouble" mercenary_trouble: MercenaryTrouble,
    "mercenaries-heed-commander" mercenaries_heed_commander: Extra,
    "stakes" stakes: Extra,
    "stakes-effect" stakes_effect: StakesEffect,
    "nations" nations: Extra,
    "weather" weather: Extra,
    "season" season: Season,
    "light" light: Light,
    "unseen-first-round" unseen_first_round: UnseenFirstRound,
    "small-folk-defense" small_folk_defense: SmallFolkDefense,
    "dwarf-half-kills" dwarf_half_kills: DwarfHalfKills,
    "hatred" hatred: Hatred,
    "orc-tribes" orc_tribes: OrcTribes,
    "elf-magic-bonus" elf_magic_bonus: ElfMagicBonus,
    "wizard-aids" wizard_aids: WizardAids,
    "fear" fear: FearRule,
    "six-always-kills" six_always_kills: Extra,
    "ogre-bane" ogre_bane: OgreBane,
    "spell-complexity" spell_complexity: Extra,
    "morale" morale: MoraleSystem,
    "armor" armor: ArmorModel,
    "ties" ties: Ties,
    "low-dexterity-penalty" low_dexterity_penalty: bool,
    "unnerving-checks" unnerving_checks: Extra,
    "no-rash-advance" no_rash_advance: bool,
    "friendly-fire" friendly_fire: Extra,
    "luck-move" luck_move: LuckMove,
    "levies" levies: Extra
}

impl Options {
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
