//! Individual missile fire: range bands, cover and indirect fire.

use super::blow::Against;
use super::{ManTables, Mark};
use crate::rules::prelude::*;

/// Positions are rounded, so a distance this far over a boundary is still on it.
const ON_THE_BOUNDARY: f64 = 0.004;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum RangeBand: title {
        Short = "short",
        Medium = "medium",
        Long = "long",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Soft,
    Hard,
}

/// One man's shot at another, ready to roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SingleShot {
    pub weapon: MissileWeapon,
    pub distance: Inches,
    pub band: RangeBand,
    /// The column read, after any step up for indirect fire.
    pub against: Against,
    pub indirect: bool,
    pub check: Check,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SingleShotRoll {
    pub shot: SingleShot,
    pub dice: [u8; 2],
}

/// The missile table's columns. A shield alone reads as leather.
const COLUMNS: [Against; 9] = [
    Against::Man(BodyArmor::None),
    Against::Man(BodyArmor::Leather),
    Against::Man(BodyArmor::LeatherShield),
    Against::Man(BodyArmor::Chain),
    Against::Man(BodyArmor::ChainShield),
    Against::Man(BodyArmor::Plate),
    Against::Man(BodyArmor::PlateShield),
    Against::Horse { barded: false },
    Against::Horse { barded: true },
];

impl Cover {
    pub fn modifier(self) -> Modifier {
        match self {
            Self::Soft => Modifier(-1, Reason::SoftCover),
            Self::Hard => Modifier(-2, Reason::HardCover),
        }
    }
}

impl RangeBand {
    /// The band that `distance` is in, each being a third of `range`. `None` beyond the range.
    pub fn at(distance: Inches, range: Inches) -> Option<Self> {
        let end = |band: Self| range.get() * f64::from(band as u8 + 1) / 3.0;
        Self::ALL.into_iter().find(|&band| distance.get() <= end(band) + ON_THE_BOUNDARY)
    }
}

impl SingleShot {
    pub fn range(tables: &ManTables, weapon: MissileWeapon, indirect: bool) -> Inches {
        if indirect { Missile::lofted(tables.range(weapon)) } else { tables.range(weapon) }
    }

    /// `None` if it is out of range, or the table has no number for it.
    pub fn new(
        tables: &ManTables,
        weapon: MissileWeapon,
        distance: Inches,
        (target, mark): (&Man, Mark),
        indirect: bool,
    ) -> Option<Self> {
        let band = RangeBand::at(distance, Self::range(tables, weapon, indirect))?;
        let horse = target.mount.filter(|_| mark == Mark::Horse);
        let worn =
            horse.map_or(Against::Man(target.body_armor), |mount| Against::Horse { barded: mount.barded });
        let column = COLUMNS.iter().position(|&column| column == worn).unwrap_or(1) + usize::from(indirect);
        // A step past the best armor, for a man or for a horse, is immunity.
        let read =
            COLUMNS.get(column).filter(|read| matches!(read, Against::Horse { .. }) == horse.is_some())?;
        let needs = *tables.missiles[&weapon].kills[column].get(band as usize)?;
        let against = if indirect { *read } else { worn };
        let warded = target.ward().filter(|_| horse.is_none());
        Some(Self { weapon, distance, band, against, indirect, check: Check::plain(needs).with(warded) })
    }

    pub fn by(self, shooter: &Man) -> Self {
        Self { check: self.check.with(shooter.leadership()), ..self }
    }

    pub fn covered(self, cover: Option<Cover>) -> Self {
        Self { check: self.check.with(cover.map(Cover::modifier)), ..self }
    }

    pub fn is_at_horse(&self) -> bool {
        matches!(self.against, Against::Horse { .. })
    }

    pub fn roll(self, dice: &mut Dice) -> SingleShotRoll {
        SingleShotRoll { shot: self, dice: dice.pair() }
    }
}

impl SingleShotRoll {
    pub fn natural(&self) -> i32 {
        i32::from(self.dice[0] + self.dice[1])
    }

    pub fn kills(&self) -> bool {
        self.natural() >= self.shot.check.natural()
    }
}
