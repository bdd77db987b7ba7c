//! The data of a caster's orders.

use super::prelude::*;
use crate::rules::TerrainKind;
use crate::rules::ability::Element;
use crate::rules::fantasy::Spell;

/// A caster's one magical thing in a turn, unless he keeps it for a fireball, a bolt or a counter-spell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Magic {
    /// Any spell that he was keeping up lapses.
    Rest,
    Cast(Casting),
    /// With where to steer a cloud, or moving terrain.
    Maintain(Option<Point>),
    /// An enemy's spell that is still running, by its number.
    Dispel(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Casting {
    pub spell: Spell,
    pub variety: Variety,
    pub aim: SpellAim,
}

impl Casting {
    /// A spell on a unit that the viewer cannot see is aimed, for him, at nothing.
    pub fn forget_target(&mut self, is_unseen: impl Fn(UnitId) -> bool) {
        if matches!(self.aim, SpellAim::Unit(unit) if is_unseen(unit)) {
            self.aim = SpellAim::Nothing;
        }
    }
}

/// Which of the things that a spell can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Variety {
    Plain,
    Copy(UnitId),
    /// The copy takes the place of this unit, which goes where the spell is aimed.
    Exchange(UnitId),
    Element(Element),
    /// By its place among the troop types.
    Shape(u32),
    /// By its place among the terrain.
    Feature(u32),
    /// False ground of this kind. `Plain` is a wood.
    Ground(TerrainKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SpellAim {
    Nothing,
    Unit(UnitId),
    Place(Point),
}
