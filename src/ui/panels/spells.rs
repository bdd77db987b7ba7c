//! A caster's spells: what each does, its chance of working, and who could counter it.

use bevy_egui::egui::{Key, RichText, Ui};

use crate::battle::modules::magic::{casting, counter, targets};
use crate::battle::{Magic, Order, Unit, Variety, View};
use crate::rules::fantasy::{CastResult, Spell};
use crate::scenario::UnitId;
use crate::scene::narration::magic;
use crate::scene::working::percent;
use crate::ui::spell_selection::SpellSelection;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// Returns the order to dispel, if that is chosen.
pub fn show(ui: &mut Ui, view: &View, caster: &Unit, spell_selection: &mut SpellSelection) -> Option<Order> {
    ui.label(theme::heading(format!("{}'s magic", caster.name()), 19.0));
    let cost = if caster.is_hidden() { " Casting shows him." } else { "" };
    ui.label(theme::note(format!("One thing a turn: a spell, a counter-spell, or his missile.{cost}")));
    if caster.in_melee() && view.options().is_individual() {
        ui.label(theme::note("Under individual initiative he may cast in melee, if he has not moved."));
    }
    if let Some(held) = view.progress.modules.magic.held_by(caster.id) {
        let words = format!(
            "He is keeping up {}. If he does anything else, {}.",
            magic::casting(&view.scenario, held.casting),
            match held.casting.spell {
                Spell::Cloudkill => "it drifts at random",
                Spell::ConjureElemental => "it turns on him",
                _ => "it ends",
            }
        );
        ui.label(RichText::new(words).size(13.5).color(theme::MAGIC));
    }
    let (width, unready) = (
        ui.available_width() - 6.0,
        casting::ready(view, caster).err().map(|why| why.words(caster.spec.scale())),
    );
    for (spell, key) in
        caster.spells().zip(widgets::DIGITS.map(Some).into_iter().chain(std::iter::repeat(None)))
    {
        let (varieties, in_hand) = (
            targets::varieties(view, caster, spell),
            spell_selection.spell.is_some_and(|held| held.0 == spell),
        );
        let works =
            casting::complexity(view, caster, spell).map_or(1.0, |needs| needs.chance(CastResult::Now));
        let barred =
            unready.clone().or(varieties.is_empty().then(|| "There is nothing to cast it on".to_owned()));
        let button = Button::new(format!("{} · {}", spell.title(), percent(works))).tip(magic::gist(spell));
        if key.into_iter().fold(button, Button::key).lit(in_hand).barred(barred).size(width, 25.0).show(ui) {
            spell_selection.spell = varieties.first().filter(|_| !in_hand).map(|&variety| (spell, variety));
        }
        if in_hand {
            widgets::card(ui, theme::MAGIC, |ui| {
                particulars(ui, view, caster, (spell, &varieties), spell_selection)
            });
        }
    }
    counter::open_to(view, caster).fold(None, |chosen, running| {
        let chance = counter::check(view, caster, &view[running.caster]).map_or(0.0, |check| check.chance());
        let label = format!("Dispel {} · {}", running.casting.spell.title(), percent(chance));
        Button::new(label)
            .size(width, 25.0)
            .show(ui)
            .then_some(Order::Magic(Magic::Dispel(running.number)))
            .or(chosen)
    })
}

fn particulars(
    ui: &mut Ui,
    view: &View,
    caster: &Unit,
    (spell, varieties): (Spell, &[Variety]),
    spell_selection: &mut SpellSelection,
) {
    ui.label(RichText::new(magic::gist(spell)).size(13.5));
    let copied = match spell_selection.spell {
        Some((_, Variety::Copy(of) | Variety::Exchange(of))) => Some(of),
        _ => None,
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &variety in varieties.iter().filter(|variety| !matches!(variety, Variety::Exchange(_))) {
            let Some(title) = magic::variety(&view.scenario, spell, variety) else { continue };
            let chosen =
                spell_selection.spell == Some((spell, variety)) || copied.map(Variety::Copy) == Some(variety);
            if Button::new(title).lit(chosen).size(0.0, 22.0).show(ui) {
                spell_selection.spell = Some((spell, variety));
            }
        }
    });
    if let Some(of) = copied {
        change_places(ui, of, varieties, spell_selection);
    }
    if let Some(needs) = casting::complexity(view, caster, spell) {
        let [later, never] =
            [CastResult::NextTurn, CastResult::Never].map(|result| percent(needs.chance(result)));
        ui.label(
            theme::note(format!("On 2d6, {}. Next turn {later}, never {never}.", magic::complexity(needs)))
                .size(12.0),
        );
    }
    for enemy in view.enemies_of(caster) {
        if let Some(check) = counter::check(view, enemy, caster) {
            ui.label(
                theme::note(format!("{} may counter it: {}.", enemy.name(), percent(check.chance())))
                    .size(12.0),
            );
        }
    }
}

/// A toggle that moves the real unit to the spell's aim point and leaves the illusion in its place.
fn change_places(ui: &mut Ui, of: UnitId, varieties: &[Variety], spell_selection: &mut SpellSelection) {
    let (exchange, spell) = (Variety::Exchange(of), Spell::PhantasmalForces);
    let chosen = spell_selection.spell == Some((spell, exchange));
    let barred = (!varieties.contains(&exchange)).then_some(
        "They must be in sight, on the ground, on their own, and not fighting, fleeing or under fire",
    );
    let button = Button::new("Change places in secret").key(Key::C).lit(chosen).barred(barred);
    let tip = "The real unit goes where you click, within 3″, and the illusion stands where it stood";
    if button.tip(tip).size(ui.available_width(), 24.0).show(ui) {
        spell_selection.spell = Some((spell, if chosen { Variety::Copy(of) } else { exchange }));
    }
}
