//! The Fantasy Supplement on the table. Its spells are in `magic`, and its missiles in `fire`.

pub mod fear;
pub mod flying;
pub mod hatred;
pub mod heroes;
pub mod invisibility;
pub mod light;
pub mod pace;
pub mod paralysis;
pub mod placing;
pub mod touch;
pub mod trees;
pub mod tribes;

use super::magic;
use super::prelude::*;

/// Something that must happen at once, because of the step that has just been taken.
pub(super) fn interruption(view: &View, agenda: &[Step]) -> Option<Step> {
    (view.scenario.has_secrets && view.progress.outcome.is_none()).then_some(())?;
    let exposed = || {
        let mut hidden = view.units.iter().filter(|unit| unit.is_hidden() && unit.is_alive());
        hidden.find_map(|unit| Some(Step::Reveal((unit.id, invisibility::exposure(view, unit)?))))
    };
    // A move was planned on the table as it stood, so a spell that it breaks ends only when it does.
    let moving = agenda.iter().any(|step| matches!(step, Step::Travel(_)));
    magic::effects::broken(view).filter(|_| !moving).or_else(exposed)
}

pub(super) fn as_turn_ends(view: &View) -> Vec<Step> {
    if !view.scenario.is_fantasy {
        return Vec::new();
    }
    let mut steps = vec![
        Step::ExpireSpells(()),
        Step::Free(()),
        Step::CatchBreath(()),
        Step::TireWings(()),
        Step::RootTrees(()),
    ];
    steps.extend(view.units.iter().filter(|unit| unit.is_alive()).map(|unit| Step::MakePeace(unit.id)));
    steps.push(Step::Vanish(()));
    steps
}
