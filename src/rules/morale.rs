//! Post-melee morale.

use serde::{Deserialize, Serialize};

use super::options::{Doubling, FirstBand};
use super::{Command, Dice, Modifier, Options, Reason, Tables};

/// What the side with the lower total does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    BackHalf,
    Back,
    Retreats,
    Routs,
    Surrenders,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["back-half", "back", "retreats", "routs", "surrenders"][self as usize]
    }

    /// How far the losers go, in moves.
    pub fn moves(self, options: &Options) -> f64 {
        match self {
            Self::BackHalf if options.first_band == FirstBand::TwoMoves => 2.0,
            Self::BackHalf => 0.5,
            Self::Back | Self::Retreats => 1.0,
            Self::Routs => 1.5,
            Self::Surrenders => 0.0,
        }
    }
}

/// One side of a melee after a round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Standing {
    /// The figures that counted when the round began.
    pub began: u32,
    pub lost: u32,
    /// Survivors and their rating, unit by unit.
    pub units: Vec<(u32, u32)>,
    /// On this side's die, if it rolls one.
    pub modifiers: Vec<Modifier>,
}

impl Standing {
    pub fn new(tired: bool, command: Command, options: &Options) -> Self {
        let modifiers = [tired.then_some(Modifier(-1, Reason::Tired)), command.bonus(1, options)];
        Self { modifiers: modifiers.into_iter().flatten().collect(), ..Self::default() }
    }

    pub fn add_unit(&mut self, began: u32, lost: u32, rating: u32) {
        self.began += began;
        self.lost += lost;
        self.units.push((began.saturating_sub(lost), rating));
    }

    pub fn survivors(&self) -> u32 {
        self.units.iter().map(|unit| unit.0).sum()
    }

    pub fn multiplier(&self, die: u8) -> u32 {
        (i32::from(die) + Modifier::total(&self.modifiers)).max(1) as u32
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PostMelee {
    pub sides: [Standing; 2],
    /// Rolled by the side that lost fewer, unless losses were equal.
    pub die: Option<u8>,
    pub totals: [u32; 2],
    pub doubled: bool,
    /// The index of the side that gives way, and how.
    pub result: Option<(usize, Verdict)>,
}

impl PostMelee {
    pub fn roll(tables: &Tables, options: &Options, sides: [Standing; 2], dice: &mut Dice) -> Self {
        let die = (sides[0].lost != sides[1].lost).then(|| dice.d6());
        Self::with_die(tables, options, sides, die)
    }

    pub fn with_die(tables: &Tables, options: &Options, sides: [Standing; 2], die: Option<u8>) -> Self {
        let totals = [0, 1].map(|side| {
            let (ours, theirs) = (&sides[side], &sides[1 - side]);
            theirs.lost.saturating_sub(ours.lost) * die.map_or(0, |die| ours.multiplier(die))
                + ours.survivors().saturating_sub(theirs.survivors())
                + ours.units.iter().map(|(survivors, rating)| survivors * rating).sum::<u32>()
        });
        let doubled = match options.doubling {
            Doubling::Survivors => sides.iter().all(|side| side.survivors() < 20),
            Doubling::BothBegan => sides.iter().all(|side| side.began <= 20),
            Doubling::EitherBegan => sides.iter().any(|side| side.began < 20),
        };
        let mut test = Self { sides, die, totals, doubled, result: None };
        let band = tables.post_melee.iter().rfind(|(least, _)| test.difference() >= *least);
        test.result = band.map(|&(_, verdict)| (usize::from(totals[1] < totals[0]), verdict));
        test
    }

    pub fn difference(&self) -> u32 {
        self.totals[0].abs_diff(self.totals[1]) * if self.doubled { 2 } else { 1 }
    }
}
