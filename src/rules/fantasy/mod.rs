//! The Fantasy Supplement's tables and arithmetic.

mod combat;
pub mod harm;
mod spell;

use crate::rules::prelude::*;

pub use combat::{Kind, Line, Strike, Stroke, Way, hates, on_the_dice};
pub use spell::{CastResult, Complexity, Spell, SpellRow, SpellSet, TargetKind, counter};

/// The tables of `assets/rules/fantasy.ron`, which says what each field holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FantasyTables {
    pub combat: BTreeMap<Kind, [i32; 13]>,
    pub elf_sword: BTreeMap<Kind, i32>,
    pub troll_slaying: BTreeMap<Kind, i32>,
    pub magic_against_trolls: i32,
    pub torches: (i32, BTreeMap<Kind, i32>),
    pub complexity: [[(i32, i32); 5]; 6],
    pub spells: BTreeMap<Spell, SpellRow>,
}
