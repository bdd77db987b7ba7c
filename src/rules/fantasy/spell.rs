//! The sixteen spells, their complexity, and counter-spells.

use super::FantasyTables;
use crate::rules::prelude::*;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Spell: name {
        Darkness = "darkness",
        WizardLight = "wizard-light",
        PhantasmalForces = "phantasmal-forces",
        Detection = "detection",
        Levitate = "levitate",
        Concealment = "concealment",
        ProtectionFromEvil = "protection-from-evil",
        Slowness = "slowness",
        Haste = "haste",
        Polymorph = "polymorph",
        Confusion = "confusion",
        HallucinatoryTerrain = "hallucinatory-terrain",
        ConjureElemental = "conjure-elemental",
        Cloudkill = "cloudkill",
        MovingTerrain = "moving-terrain",
        AntiMagicShell = "anti-magic-shell",
    }
}

/// What a spell is cast on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    Nothing,
    Friend,
    Enemy,
    Place,
}

impl Spell {
    pub fn title(self) -> String {
        capital(&self.name().replace('-', " ").replace("anti ", "anti-"))
    }

    pub fn takes(self) -> TargetKind {
        use Spell::*;
        match self {
            Darkness | WizardLight | Detection | ProtectionFromEvil | Polymorph | AntiMagicShell => {
                TargetKind::Nothing
            }
            Levitate | Concealment | Haste => TargetKind::Friend,
            Slowness | Confusion => TargetKind::Enemy,
            PhantasmalForces | HallucinatoryTerrain | ConjureElemental | Cloudkill | MovingTerrain => {
                TargetKind::Place
            }
        }
    }

    /// Whether the enemy is told only that a spell has been cast, since knowing which would make it useless.
    pub fn is_secret(self) -> bool {
        matches!(self, Self::PhantasmalForces | Self::HallucinatoryTerrain | Self::Confusion)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SpellSet(u16);

impl SpellSet {
    pub fn contains(self, spell: Spell) -> bool {
        self.0 & (1 << spell as u16) != 0
    }

    pub fn with(self, spell: Spell) -> Self {
        Self(self.0 | (1 << spell as u16))
    }

    pub fn without_secrets(self) -> Self {
        let open = Spell::ALL.into_iter().filter(|spell| !spell.is_secret());
        open.filter(|&spell| self.contains(spell)).fold(Self::default(), Self::with)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpellRow {
    pub complexity: usize,
    pub maintained: bool,
    /// The most turns that the spell lasts after the one in which it works; 0 is no limit.
    pub turns: u32,
    pub inches: Inches,
    pub figures: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastResult {
    Now,
    NextTurn,
    Never,
}

/// A spell's roll on 2d6: it works now on `works` or more, fails on `fails` or less, and is otherwise delayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Complexity {
    pub works: i32,
    pub fails: i32,
}

impl Complexity {
    pub fn of(tables: &FantasyTables, spell: Spell, rank: u8) -> Self {
        let (works, fails) = tables.complexity[tables.spells[&spell].complexity - 1][usize::from(rank)];
        Self { works, fails }
    }

    pub fn result(self, [first, second]: [u8; 2]) -> CastResult {
        match i32::from(first + second) {
            total if total >= self.works => CastResult::Now,
            total if total <= self.fails => CastResult::Never,
            _ => CastResult::NextTurn,
        }
    }

    pub fn chance(self, result: CastResult) -> f64 {
        let [now, ever] = [self.works, self.fails + 1].map(Check::chance_of);
        match result {
            CastResult::Now => now,
            CastResult::NextTurn => ever - now,
            CastResult::Never => 1.0 - ever,
        }
    }
}

/// The check for a caster of `rank` to counter one of rank `theirs`. Between equals, the roll-off's loser needs 1 more.
pub fn counter(rank: u8, theirs: u8, lost_roll_off: bool) -> Check {
    Check::plain(7 + i32::from(rank.saturating_sub(theirs)) + i32::from(rank == theirs && lost_roll_off))
}
