//! The selected spell and its target.

use super::prelude::*;
use crate::battle::modules::magic::{self, targets};
use crate::battle::{Casting, Magic, Refusal, SpellAim, Variety};
use crate::rules::fantasy::{Spell, TargetKind};

#[derive(Default)]
pub struct SpellSelection {
    pub spell: Option<(Spell, Variety)>,
    /// What a click on the table would do, and whether it may be done.
    pub trial: Option<(Magic, Result<(), Refusal>)>,
}

/// Whether the caster is maintaining a spell that he can steer with the pointer.
pub fn steers(view: &View, caster: &Unit) -> bool {
    let held = view.progress.modules.magic.held_by(caster.id).map(|held| held.casting.spell);
    matches!(held, Some(Spell::Cloudkill | Spell::MovingTerrain))
        && magic::casting::may_maintain(view, caster).is_ok()
}

impl SpellSelection {
    pub fn takes(&self) -> Option<TargetKind> {
        self.spell.map(|(spell, variety)| targets::takes(spell, variety))
    }

    pub fn at(&self, aim: SpellAim) -> Option<Casting> {
        self.spell.map(|(spell, variety)| Casting { spell, variety, aim })
    }

    /// The selected spell, if it needs no target.
    pub fn unaimed(&self) -> Option<Casting> {
        self.at(SpellAim::Nothing).filter(|_| self.takes() == Some(TargetKind::Nothing))
    }

    pub fn point(&mut self, view: &View, caster: &Unit, place: Option<Vector>, unit: Option<UnitId>) {
        let aim = match self.takes() {
            Some(TargetKind::Friend | TargetKind::Enemy) => unit.map(SpellAim::Unit),
            Some(TargetKind::Place) => place.map(|at| SpellAim::Place(at.into())),
            Some(TargetKind::Nothing) | None => None,
        };
        let steering = place.filter(|_| self.spell.is_none() && steers(view, caster));
        let cast = aim.and_then(|aim| self.at(aim)).map(Magic::Cast);
        let magic = cast.or(steering.map(|at| Magic::Maintain(Some(at.into()))));
        self.trial = magic.map(|magic| (magic, magic::plan(view, caster, magic).map(drop)));
    }
}
