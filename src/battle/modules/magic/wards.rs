//! The two magic circles: protection from evil, and the anti-magic shell.

use super::{ActiveSpell, MagicStep};
use crate::battle::core::placing;
use crate::battle::core::prelude::*;
use crate::rules::ability::Alignment;

pub fn circle(view: &View, running: &ActiveSpell) -> Option<Rect> {
    let spell = running.casting.spell;
    matches!(spell, Spell::ProtectionFromEvil | Spell::AntiMagicShell).then(|| {
        Rect::disc(view[running.caster].body.center, view.fantasy_tables().spells[&spell].inches.get())
    })
}

/// The circles that a unit cannot enter.
pub fn against<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = Rect> + 'a {
    let bars = move |running: &&ActiveSpell| match running.casting.spell {
        Spell::ProtectionFromEvil => {
            unit.troop().alignment() == Some(Alignment::Chaos) && running.caster != unit.id
        }
        _ => unit.troop().element().is_some(),
    };
    view.magic().running.iter().filter(bars).filter_map(|running| circle(view, running))
}

pub fn is_shell_between(view: &View, from: Vector, to: Vector) -> bool {
    let mut shells = view.magic().of(Spell::AntiMagicShell).filter_map(|running| circle(view, running));
    shells.any(|shell| (shell.distance_to(from) > 0.0) != (shell.distance_to(to) > 0.0))
}

/// Moves to its edge each unit that is inside a newly cast circle that bars it.
pub fn repel(In(caster): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let is_outside = |unit: &Unit, body: &Rect| against(&view, unit).all(|ward| !ward.overlaps(body));
    let inside = view.in_order().filter(|unit| !is_outside(unit, &unit.body));
    let mut places = inside.filter_map(|unit| {
        Some((unit.id, placing::room_near(&view, unit, unit.body.center, |body| is_outside(unit, body))?))
    });
    if let Some((unit, pose)) = places.next() {
        referee.then_all([Step::Place((unit, pose, Placing::Repelled)), MagicStep::Repel(caster).into()]);
    }
}
