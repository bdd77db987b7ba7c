//! One blow: what it needs, and what each roll does.

use super::ManTables;
use crate::rules::prelude::*;

/// What a blow or a shot at a rider is meant to do. A man on foot is only ever struck to kill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    #[default]
    Man,
    Unhorse,
    Horse,
}

impl Mark {
    /// Only a man on foot can pull a rider down.
    pub fn open_to(striker: &Man, target: &Man) -> &'static [Self] {
        match (striker.mount, target.mount) {
            (_, None) => &[Self::Man],
            (Some(_), Some(_)) => &[Self::Man, Self::Horse],
            (None, Some(_)) => &[Self::Man, Self::Unhorse, Self::Horse],
        }
    }
}

/// The column of the melee table that a blow reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Against {
    Man(BodyArmor),
    Prone(BodyArmor),
    Horse { barded: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parry {
    pub takes_off: i32,
    pub can_break: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    pub weapon: Weapon,
    pub mark: Mark,
    pub against: Against,
    pub check: Check,
    pub parry: Option<Parry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Misses,
    Parried,
    BreaksWeapon,
    Kills,
    Unhorses,
    KillsHorse,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlowRoll {
    pub blow: Blow,
    pub dice: [u8; 2],
}

impl Against {
    pub fn title(self) -> String {
        match self {
            Self::Man(body_armor) => body_armor.title(),
            Self::Prone(body_armor) => format!("{}, prone", body_armor.title()),
            Self::Horse { barded } => if barded { "barded horse" } else { "horse" }.to_owned(),
        }
    }
}

impl Blow {
    /// A blow with the table's number and no modifiers, as a horse strikes.
    pub fn plain(tables: &ManTables, weapon: Weapon, target: &Man, mark: Mark) -> Self {
        let row = &tables.weapons[&weapon];
        // A rider who has been thrown by an earlier blow is now struck to kill.
        let mark = target.mount.map_or(Mark::Man, |_| mark);
        let prone = row.prone.filter(|_| target.stunned > 0 && target.body_armor >= BodyArmor::Plate);
        let (against, needs) = match (target.mount.filter(|_| mark == Mark::Horse), prone) {
            (Some(mount), _) => {
                (Against::Horse { barded: mount.barded }, row.kills[8 + usize::from(mount.barded)])
            }
            (None, Some(needs)) => (Against::Prone(target.body_armor), needs),
            (None, None) => (Against::Man(target.body_armor), row.kills[target.body_armor as usize]),
        };
        Self { weapon, mark, against, check: Check::plain(needs), parry: None }
    }

    pub fn new(tables: &ManTables, striker: &Man, target: &Man, mark: Mark, round: u32, rear: bool) -> Self {
        let plain = Self::plain(tables, striker.weapon(), target, mark);
        let saddle = match (striker.mount, target.mount) {
            (Some(_), None) => Some(Modifier(if round == 1 { 2 } else { 1 }, Reason::Mounted)),
            (None, Some(_)) if plain.mark == Mark::Man => Some(Modifier(-1, Reason::AtRider)),
            _ => None,
        };
        let mut check = (plain.check.clone().with(saddle))
            .with((rear && round == 1).then_some(Modifier(1, Reason::Rear)))
            .with(striker.leadership())
            .with(striker.berserker.then_some(Modifier(2, Reason::Berserker)))
            .with(target.ward());
        check.modifiers.extend(&striker.modifiers);
        Self { check, ..plain }
    }

    /// The blow's effect when the two dice show `natural`.
    pub fn effect(&self, natural: i32) -> Effect {
        let margin = natural - self.check.natural();
        match self.parry.filter(|_| natural < 12) {
            _ if margin < 0 => Effect::Misses,
            Some(parry) if margin == 0 && parry.can_break => Effect::BreaksWeapon,
            Some(parry) if margin < parry.takes_off => Effect::Parried,
            _ => match self.mark {
                Mark::Man => Effect::Kills,
                Mark::Unhorse => Effect::Unhorses,
                Mark::Horse => Effect::KillsHorse,
            },
        }
    }

    /// The least that the two dice must show to hit despite any parry. It is over 12 if no roll does.
    pub fn needs(&self) -> i32 {
        let natural = self.check.natural();
        let tells = |roll: &i32| !matches!(self.effect(*roll), Effect::Parried | Effect::BreaksWeapon);
        (natural..=12).find(tells).unwrap_or(natural)
    }

    /// Each effect that it can have, with its chance.
    pub fn chances(&self) -> Vec<(Effect, f64)> {
        merged((2..=12).map(|sum| (self.effect(sum), f64::from(checks::ways(sum)) / 36.0)), PartialEq::eq)
    }

    pub fn chance_to_kill(&self) -> f64 {
        self.chances().into_iter().filter(|effect| effect.0 == Effect::Kills).map(|effect| effect.1).sum()
    }

    pub fn roll(self, dice: &mut Dice) -> BlowRoll {
        BlowRoll { blow: self, dice: dice.pair() }
    }
}

impl BlowRoll {
    pub fn natural(&self) -> i32 {
        i32::from(self.dice[0] + self.dice[1])
    }

    pub fn effect(&self) -> Effect {
        self.blow.effect(self.natural())
    }
}
