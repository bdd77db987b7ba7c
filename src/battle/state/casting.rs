//! The data in a caster's orders.

use super::prelude::*;
use crate::rules::ability::Element;

/// A caster's one magic action in a turn, unless he saves it for a fireball, a bolt or a counter-spell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Magic {
    /// Casts nothing. Any spell that he was maintaining ends.
    Rest,
    Cast(Casting),
    /// Maintains his spell. The point is where to steer a cloud or moving terrain.
    Maintain(Option<Point>),
    /// Dispels the enemy's active spell that has this number.
    Dispel(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Casting {
    pub spell: Spell,
    pub variety: Variety,
    pub aim: SpellAim,
}

impl Casting {
    /// Clears the spell's target if it is a unit that the viewer cannot see.
    pub fn forget_target(&mut self, is_unseen: impl Fn(UnitId) -> bool) {
        if matches!(self.aim, SpellAim::Unit(unit) if is_unseen(unit)) {
            self.aim = SpellAim::Nothing;
        }
    }
}

/// The caster's choice, for a spell that has several possible effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variety {
    Plain,
    Copy(UnitId),
    /// The copy takes the place of this unit, which goes where the spell is aimed.
    Exchange(UnitId),
    Element(Element),
    /// An index into the troop types.
    Shape(u32),
    /// An index into the terrain features.
    Feature(u32),
    /// Illusory terrain of this kind. `Variety::Plain` gives a wood.
    Ground(TerrainKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpellAim {
    Nothing,
    Unit(UnitId),
    Place(Point),
}
