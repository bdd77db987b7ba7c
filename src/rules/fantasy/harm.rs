//! What hits, stones, fire, breath and a basilisk do to each kind of figure.

use super::Kind;
use crate::rules::prelude::*;

/// How many of `figures` are killed by `hits` on top of their earlier `wounds`, and the wounds left over.
pub fn of_hits(troop: &Troop, figures: u32, wounds: u32, hits: u32) -> (u32, u32) {
    match troop.fantastic().map(|row| row.dies_to) {
        None => (hits.min(figures), 0),
        Some(DiesTo::Nothing) => (0, 0),
        Some(DiesTo::AtOnce(each) | DiesTo::InAll(each)) => {
            (((wounds + hits) / each).min(figures), (wounds + hits) % each)
        }
    }
}

/// What becomes of a figure that is struck.
#[derive(Clone, Debug, PartialEq)]
pub enum Harm {
    Dies,
    UnlessSaved(Check),
    DrivenBack,
    /// Passing the check is no effect, failing it drives the figure back, and a total under the number routs it.
    Staggers(Check, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HarmTaken {
    Nothing,
    DrivenBack,
    Routed,
    Death,
}

impl Harm {
    pub fn chance_of_death(&self) -> f64 {
        match self {
            Self::Dies => 1.0,
            Self::UnlessSaved(save) => 1.0 - save.chance(),
            Self::DrivenBack | Self::Staggers(..) => 0.0,
        }
    }

    pub fn check(&self) -> Option<&Check> {
        if let Self::UnlessSaved(check) | Self::Staggers(check, _) = self { Some(check) } else { None }
    }

    /// The result of this harm. `roll` is the roll of its check, if it has one.
    pub fn suffered(&self, roll: Option<&CheckRoll>) -> HarmTaken {
        match (self, roll) {
            (_, Some(roll)) if roll.passed() => HarmTaken::Nothing,
            (&Self::Staggers(_, least), Some(roll)) if roll.total() < least => HarmTaken::Routed,
            (Self::DrivenBack | Self::Staggers(..), _) => HarmTaken::DrivenBack,
            (Self::Dies | Self::UnlessSaved(_), _) => HarmTaken::Death,
        }
    }

    /// The harm of a catapult's stone, a giant's rock or a cannonball.
    pub fn of_stone(victim: &Troop) -> Option<Self> {
        victim.fantastic().is_none_or(|row| row.stones).then_some(Self::Dies)
    }

    pub fn of_wizard_missile(missile: WizardMissile, rank: u8, victim: &Troop) -> Option<Self> {
        let save =
            |needs| Check::plain(needs).with((rank > 0).then_some(Modifier(rank.into(), Reason::HisRank)));
        let fireball = matches!(missile, WizardMissile::Fireball { .. });
        match victim.fantastic().map_or(BlastEffect::Dies, |row| row.blasted) {
            BlastEffect::Dies => Some(Self::Dies),
            BlastEffect::SavesOn(needs) => Some(Self::UnlessSaved(save(needs))),
            BlastEffect::Staggers(stands, least) => Some(Self::Staggers(save(stands), least)),
            BlastEffect::DrivenBack => Some(Self::DrivenBack),
            BlastEffect::DrivenBackByFireballs => fireball.then_some(Self::DrivenBack),
            BlastEffect::DrivenBackByLightning => (!fireball).then_some(Self::DrivenBack),
            BlastEffect::Unharmed => None,
        }
    }

    pub fn of_breath(victim: &Troop) -> Option<Self> {
        match (victim.element(), victim.column()) {
            (Some(Element::Earth | Element::Fire), _) => None,
            (_, Some(Kind::Dragon | Kind::SuperHero | Kind::Wizard)) => {
                Some(Self::UnlessSaved(Check::plain(7)))
            }
            _ => Some(Self::Dies),
        }
    }

    pub fn of_gaze(victim: &Troop) -> Self {
        match victim.column() {
            Some(Kind::SuperHero | Kind::Wizard) => Self::UnlessSaved(Check::plain(6)),
            _ => Self::Dies,
        }
    }

    pub fn of_petrifying_touch(victim: &Troop) -> Self {
        let earthy = victim.kin().is_some_and(|kin| !matches!(kin, Kin::Elf | Kin::Sprite))
            || matches!(victim.column(), Some(Kind::Treant | Kind::Giant));
        Self::UnlessSaved(Check::plain(if earthy { 10 } else { 7 }))
    }

    /// Death to ordinary figures only, as from a fire demon's touch or a cloudkill.
    pub fn to_the_ordinary(victim: &Troop) -> Option<Self> {
        victim.fantastic().is_none().then_some(Self::Dies)
    }
}
