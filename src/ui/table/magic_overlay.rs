//! A spell before it is cast: how far it reaches, whom it could be cast on, and what it would do.

use super::move_overlay::ghost;
use super::prelude::*;
use crate::battle::core::fire::blast::Called;
use crate::battle::core::placing;
use crate::battle::modules::magic::{cloud, ground, illusion, phantasm, targets};
use crate::battle::{Casting, Magic, SpellAim, Variety};
use crate::geometry::Pose;
use crate::rules::fantasy::{Spell, TargetKind};
use crate::ui::spell_selection::SpellSelection;

pub fn show(canvas: &mut Canvas, view: &View, caster: &Unit, spell_selection: &SpellSelection) {
    canvas.ring(&caster.body, theme::MAGIC);
    if let Some((spell, variety)) = spell_selection.spell {
        let near =
            Some(view.fantasy_tables().spells[&spell].inches).filter(|_| spell == Spell::ConjureElemental);
        let range = near.or(caster.troop().caster().and_then(|own| own.spell_range));
        if let Some(range) = range.filter(|_| spell_selection.takes() != Some(TargetKind::Nothing)) {
            canvas.dashed_loop(&reach::around(&caster.body, range.get()), (1.5, theme::MAGIC));
        }
        if let Variety::Copy(of) | Variety::Exchange(of) = variety
            && phantasm::is_free(view, caster, &view[of])
        {
            canvas.dashed_loop(&reach::around(&view[of].body, phantasm::BESIDE), (2.0, theme::GOLD));
        }
        if let Variety::Feature(at) = variety {
            canvas.dashed_loop(view.ground().features[at as usize].region.outline(), (2.5, theme::MAGIC));
        }
    }
    for unit in view.on_table() {
        if spell_selection
            .at(SpellAim::Unit(unit.id))
            .is_some_and(|casting| targets::affected(view, caster, casting).is_ok())
        {
            canvas.dashed_loop(&reach::around(&unit.body, 0.3), (2.5, theme::GOLD));
        }
    }
    match &spell_selection.trial {
        Some((_, Err(why))) => {
            let pointer = canvas.pointer;
            canvas
                .labels
                .extend(pointer.map(|at| Label::at(at, why.words(caster.spec.scale()), theme::WARNING)));
        }
        &Some((Magic::Cast(casting), _)) => effect(canvas, view, caster, casting),
        &Some((Magic::Maintain(Some(toward)), _)) => match view.progress.modules.magic.held_by(caster.id) {
            Some(held) if let Some(pose) = held.cloud => {
                rolling(canvas, view, caster, cloud::steered(caster, pose, toward.vector()))
            }
            Some(held) => {
                effect(canvas, view, caster, Casting { aim: SpellAim::Place(toward), ..held.casting })
            }
            None => {}
        },
        _ => spell_selection.unaimed().into_iter().for_each(|casting| effect(canvas, view, caster, casting)),
    }
}

fn effect(canvas: &mut Canvas, view: &View, caster: &Unit, casting: Casting) {
    match (casting.spell, casting.variety, casting.aim) {
        (Spell::WizardLight | Spell::ProtectionFromEvil | Spell::AntiMagicShell, ..) => {
            let radius = view.fantasy_tables().spells[&casting.spell].inches.get();
            canvas.circle(caster.body.center, radius, theme::MAGIC.with_opacity(0.12), (2.0, theme::MAGIC));
        }
        (Spell::Cloudkill, _, SpellAim::Place(toward)) => {
            rolling(canvas, view, caster, cloud::before(caster, toward.vector()))
        }
        (Spell::HallucinatoryTerrain, ..) => {
            illusion::illusory_region(view, casting)
                .iter()
                .for_each(|region| canvas.dashed_loop(region.outline(), (2.5, theme::MAGIC)));
        }
        (_, Variety::Feature(at), SpellAim::Place(toward)) => {
            let (region, by) =
                (&view.ground().features[at as usize].region, ground::plan(view, at, toward.vector()));
            let by = by.map_or(Vector::ZERO, |plan| plan.0);
            canvas.dashed_loop(region.shifted(by).outline(), (2.5, Color32::WHITE));
            canvas.arrow(region.middle(), region.middle() + by, (2.5, theme::MAGIC));
        }
        _ => match targets::summons(view, caster, casting) {
            Some(summons) => {
                let unit = placing::summoned(view, &summons);
                ghost(canvas, &unit, summons.pose);
                summons
                    .copy
                    .into_iter()
                    .for_each(|of| double(canvas, view, caster, (&unit, &view[of]), casting));
            }
            None => {
                for unit in targets::affected(view, caster, casting).unwrap_or_default() {
                    canvas.ring(&view[unit].body, theme::MAGIC);
                }
            }
        },
    }
}

/// Labels which of a unit and its illusion will be real, and whether the enemy could tell.
fn double(
    canvas: &mut Canvas,
    view: &View,
    caster: &Unit,
    (new, original): (&Unit, &Unit),
    casting: Casting,
) {
    let exchange = Casting { variety: Variety::Exchange(original.id), ..casting };
    let (words, color) = match targets::affected(view, caster, exchange) {
        Ok(_) if casting == exchange => {
            ("The real one goes here, and the illusion takes its place", theme::MAGIC)
        }
        Ok(_) => ("The illusion. The enemy cannot tell which is which", theme::MAGIC),
        Err(_) if original.is_hidden() && original.id != caster.id => {
            ("The illusion. The real one stays unseen", theme::MAGIC)
        }
        Err(_) => (
            "The two could not have changed places, so the enemy can tell that this is the illusion",
            theme::WARNING,
        ),
    };
    canvas.label(Label::beside(new.body, words, color));
}

/// Previews a cloudkill's next move and the figures that it would kill.
fn rolling(canvas: &mut Canvas, view: &View, caster: &Unit, pose: Pose) {
    let (end, track) = cloud::track(view, pose);
    canvas.template(
        &track,
        super::fantasy_effects::POISON.with_opacity(0.3),
        (2.0, super::fantasy_effects::POISON),
    );
    let victims = Called::cloud(view, caster).victims(track);
    let friends = victims.iter().filter(|victim| view[victim.0].side() == caster.side()).count();
    let words = format!("Kills {} of the enemy, and {friends} of yours", victims.len() - friends);
    canvas.label(Label::beside(
        cloud::body(end),
        words,
        if friends > 0 { theme::WARNING } else { theme::MAGIC },
    ));
}
