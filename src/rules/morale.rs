//! Post-melee morale.

use super::prelude::*;

named_enum! {
    /// What the side with the lower total does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum MoraleResult: name {
        BackHalf = "back-half",
        Back = "back",
        Retreats = "retreats",
        Routs = "routs",
        Surrenders = "surrenders",
    }
}

impl MoraleResult {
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoraleScore {
    /// The figures that counted when the round began.
    pub began: u32,
    pub lost: u32,
    /// Survivors and their rating, unit by unit.
    pub units: Vec<(u32, u32)>,
    /// The modifiers to this side's die, if it rolls one.
    pub modifiers: Vec<Modifier>,
}

impl MoraleScore {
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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PostMelee {
    pub sides: [MoraleScore; 2],
    /// Rolled by the side that lost fewer, unless losses were equal.
    pub die: Option<u8>,
    pub totals: [u32; 2],
    pub doubled: bool,
    /// The index of the side that gives way, and how.
    pub result: Option<(usize, MoraleResult)>,
}

impl PostMelee {
    pub fn roll(tables: &Tables, options: &Options, sides: [MoraleScore; 2], dice: &mut Dice) -> Self {
        let die = (sides[0].lost != sides[1].lost).then(|| dice.d6());

        let Sum { totals, doubled } = Sum::new(options, sides.each_ref(), die);
        Self { result: Sum { totals, doubled }.result(tables), sides, die, totals, doubled }
    }

    pub fn difference(&self) -> u32 {
        Sum { totals: self.totals, doubled: self.doubled }.difference()
    }
}

/// The post-melee totals alone, cheap enough to compute for every outcome of a round.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    totals: [u32; 2],
    doubled: bool,
}

impl Sum {
    pub fn new(options: &Options, sides: [&MoraleScore; 2], die: Option<u8>) -> Self {
        let survivors = [sides[0].survivors(), sides[1].survivors()];
        let total = |side: usize| {
            let (ours, theirs) = (sides[side], sides[1 - side]);
            theirs.lost.saturating_sub(ours.lost) * die.map_or(0, |die| ours.multiplier(die))
                + survivors[side].saturating_sub(survivors[1 - side])
                + ours.units.iter().map(|(survivors, rating)| survivors * rating).sum::<u32>()
        };
        let doubled = match options.doubling {
            Doubling::Survivors => survivors[0].max(survivors[1]) < 20,
            Doubling::BothBegan => sides[0].began.max(sides[1].began) <= 20,
            Doubling::EitherBegan => sides[0].began.min(sides[1].began) < 20,
        };
        Self { totals: [total(0), total(1)], doubled }
    }

    fn difference(self) -> u32 {
        self.totals[0].abs_diff(self.totals[1]) * if self.doubled { 2 } else { 1 }
    }

    pub fn result(self, tables: &Tables) -> Option<(usize, MoraleResult)> {
        let difference = self.difference();
        let band = tables.post_melee.iter().rfind(|(least, _)| difference >= *least);
        band.map(|&(_, verdict)| (usize::from(self.totals[1] < self.totals[0]), verdict))
    }
}
