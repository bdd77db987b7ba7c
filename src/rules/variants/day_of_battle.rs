//! Day of Battle's morale: a grade plus modifiers is looked up in a table. Only the saving throw uses a die.

use crate::rules::prelude::*;

pub const SAVING_DIE: u8 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    per_rating: u32,
    pub grades: (u32, u32),
    pub factors: BTreeMap<Factor, i32>,
    pub columns: BTreeMap<Training, Column>,
    pub ranges: Ranges,
    pub flight: f64,
    pub ranks: BTreeMap<Rank, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub fail: i32,
    pub carry_on: i32,
    pub advance: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ranges {
    pub alarm: Inches,
    pub enemy_retired: Inches,
    pub friend_retired: Inches,
    pub flank: Inches,
    pub line: Inches,
    pub support: (Inches, Inches),
}

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Factor: name {
        EnemyRetired = "enemy-going-back",
        Defending = "square-or-rough",
        BattleLine = "battle-line",
        Supported = "supported",
        Losses = "losses",
        FriendRetired = "friend-going-back",
        Disordered = "disordered",
        Broken = "broken",
        Outflanked = "outflanked",
        Horse = "facing-horse",
        HalfLost = "over-half-lost",
    }
}

impl Factor {
    pub fn title(self) -> String {
        self.name().replace('-', " ")
    }
}

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Training: name {
        #[default]
        Untrained = "untrained",
        Individual = "individual",
        Trained = "trained",
    }
}

named_enum! {
    /// A leader's social rank.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    pub enum Rank: name {
        Commoner = "commoner",
        Knight = "knight",
        #[default]
        Noble = "noble",
        Earl = "earl",
        Duke = "duke",
        King = "king",
        GreatKing = "great-king",
    }
}

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Reading: title {
        Break = "Break",
        Fail = "Fail",
        CarryOn = "Carry On",
        Advance = "Advance",
    }
}

/// The inputs to one unit's morale check.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub grade: u32,
    pub factors: Vec<(Factor, i32)>,
    pub column: Column,
    pub advanced: bool,
    /// A Fail counts as a Break. Applies after a melee in the open, to skirmishers and to units fighting knights.
    pub exposed: bool,
}

impl Tables {
    pub fn usual_grade(&self, troop: &Troop, options: &Options) -> u32 {
        (self.per_rating * troop.rating(options)).clamp(self.grades.0, self.grades.1)
    }

    /// How many harassing checks a leader may call per turn, and per game.
    pub fn calls(&self, rank: Rank) -> (u32, u32) {
        (self.ranks[&rank], 2 * self.ranks[&rank])
    }

    /// A check with no modifiers. Training counts only in the advanced game.
    pub fn test(&self, grade: u32, training: Training, advanced: bool) -> Test {
        let column = self.columns[&if advanced { training } else { Training::Untrained }];
        Test { grade, factors: Vec::new(), column, advanced, exposed: false }
    }
}

impl Test {
    /// Adds a modifier for each factor, multiplied by its count.
    pub fn with(mut self, tables: &Tables, factors: impl IntoIterator<Item = (Factor, u32)>) -> Self {
        let present = factors.into_iter().filter(|factor| factor.1 > 0);
        self.factors.extend(present.map(|(factor, times)| (factor, tables.factors[&factor] * times as i32)));
        self
    }

    fn sum(&self, counts: impl Fn(Factor) -> bool) -> i32 {
        self.grade as i32 + self.factors.iter().filter(|it| counts(it.0)).map(|it| it.1).sum::<i32>()
    }

    pub fn total(&self) -> i32 {
        self.sum(|_| true)
    }

    /// The total without the battle line and support bonuses, which do not count toward an Advance.
    pub fn unaided(&self) -> i32 {
        self.sum(|factor| !matches!(factor, Factor::BattleLine | Factor::Supported))
    }

    pub fn has_saving_throw(&self) -> bool {
        self.advanced && (self.column.carry_on - 1..=self.column.carry_on).contains(&self.total())
    }

    /// The result of the check. `die` is the saving throw, if there is one.
    pub fn reading(&self, die: Option<u8>) -> Reading {
        let (total, Column { fail, carry_on, advance }) = (self.total(), self.column);
        let holds = die.map_or(total >= carry_on, |die| u32::from(die) <= self.grade);
        match holds {
            true if self.advanced && total >= advance && self.unaided() >= advance => Reading::Advance,
            true => Reading::CarryOn,
            false if total < fail || self.exposed => Reading::Break,
            false => Reading::Fail,
        }
    }

    pub fn chance(&self, reading: Reading) -> f64 {
        if !self.has_saving_throw() {
            return f64::from(u8::from(self.reading(None) == reading));
        }
        let faces = (1..=SAVING_DIE).filter(|&die| self.reading(Some(die)) == reading);
        faces.count() as f64 / f64::from(SAVING_DIE)
    }

    pub fn chance_to_give_way(&self) -> f64 {
        self.chance(Reading::Fail) + self.chance(Reading::Break)
    }
}

pub fn is_skirmisher(troop: &Troop) -> bool {
    matches!(troop.class, Class::LightFoot | Class::LightHorse)
}

pub fn is_knight(troop: &Troop) -> bool {
    troop.is_horse() && (troop.class == Class::HeavyHorse || troop.has(Ability::Knight))
}

/// The weapons of choice, from lowest to highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    MenAtArms,
    Sergeants,
    Knights,
    FirstCharge,
    Spears,
}

impl Choice {
    pub fn of(fighter: &Fighter, disordered: bool, has_charged: bool) -> Option<Self> {
        let troop = fighter.troop;
        let ordered = fighter.close_order && fighter.engaged_on == Aspect::Front && !disordered;
        let lines = [
            (troop.pole_arm().is_some() && ordered, Self::Spears),
            (is_knight(troop) && fighter.charging && !has_charged, Self::FirstCharge),
            (is_knight(troop) && fighter.charging, Self::Knights),
            (troop.class == Class::MediumHorse && fighter.charging, Self::Sergeants),
            (troop.class == Class::ArmoredFoot, Self::MenAtArms),
        ];
        lines.into_iter().find(|line| line.0 && troop.fantastic().is_none()).map(|line| line.1)
    }
}
