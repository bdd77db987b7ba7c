//! A caster's spells: what each does, its chance of working, and who could counter it.

use crate::battle::modules::magic::{casting, counter, targets};
use crate::battle::{Magic, Variety};
use crate::rules::fantasy::{CastResult, Spell};
use crate::scene::narration::magic;
use crate::ui::prelude::*;
use crate::ui::spell_selection::SpellSelection;

/// Returns the order to dispel, if that is chosen.
pub fn show(ui: &mut Ui, view: &View, caster: &Unit, spell_selection: &mut SpellSelection) -> Option<Order> {
    ui.title(format!("{}'s magic", caster.name()), 19.0);
    let cost = if caster.is_hidden() { " Casting shows him." } else { "" };
    ui.note(format!("One thing a turn: a spell, a counter-spell, or his missile.{cost}"));
    if caster.in_melee() && view.options().is_individual() {
        ui.note("Under individual initiative he may cast in melee, if he has not moved.");
    }
    if let Some(held) = view.progress.modules.magic.held_by(caster.id) {
        let otherwise = match held.casting.spell {
            Spell::Cloudkill => "it drifts at random",
            Spell::ConjureElemental => "it turns on him",
            _ => "it ends",
        };
        let spell = magic::casting(&view.scenario, held.casting);
        let words = format!("He is keeping up {spell}. If he does anything else, {otherwise}.");
        ui.label(RichText::new(words).size(13.5).color(theme::MAGIC));
    }
    let width = ui.available_width() - 6.0;
    let unready = casting::ready(view, caster).err().map(|why| why.words(caster.spec.scale()));
    for (at, spell) in caster.spells().enumerate() {
        let varieties = targets::varieties(view, caster, spell);
        let is_chosen = spell_selection.spell.is_some_and(|held| held.0 == spell);
        let works =
            casting::complexity(view, caster, spell).map_or(1.0, |needs| needs.chance(CastResult::Now));
        let why_not =
            unready.clone().or(varieties.is_empty().then(|| "There is nothing to cast it on".to_owned()));
        let button = Button::new(format!("{} · {}", spell.title(), percent(works))).tip(magic::gist(spell));
        if button
            .key(widgets::DIGITS.get(at).copied())
            .selected(is_chosen)
            .disabled(why_not)
            .size(width, 25.0)
            .show(ui)
        {
            spell_selection.spell = varieties.first().filter(|_| !is_chosen).map(|&variety| (spell, variety));
        }
        if is_chosen {
            widgets::card(ui, theme::MAGIC, |ui| {
                particulars(ui, view, caster, (spell, &varieties), spell_selection)
            });
        }
    }
    counter::open_to(view, caster).fold(None, |chosen, running| {
        let chance = counter::check(view, caster, &view[running.caster]).map_or(0.0, |check| check.chance());
        let label = format!("Dispel {} · {}", running.casting.spell.title(), percent(chance));
        let clicked = Button::new(label).size(width, 25.0).show(ui);
        clicked.then_some(Order::Magic(Magic::Dispel(running.number))).or(chosen)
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
            if Button::new(title).selected(chosen).height(22.0).show(ui) {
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
        ui.small_note(format!("On 2d6, {}. Next turn {later}, never {never}.", magic::complexity(needs)));
    }
    for enemy in view.enemies_of(caster) {
        if let Some(check) = counter::check(view, enemy, caster) {
            ui.small_note(format!("{} may counter it: {}.", enemy.name(), percent(check.chance())));
        }
    }
}

/// A toggle that moves the real unit to the spell's aim point and leaves the illusion in its place.
fn change_places(ui: &mut Ui, of: UnitId, varieties: &[Variety], spell_selection: &mut SpellSelection) {
    let (exchange, spell) = (Variety::Exchange(of), Spell::PhantasmalForces);
    let chosen = spell_selection.spell == Some((spell, exchange));
    let why_not = (!varieties.contains(&exchange)).then_some(
        "They must be in sight, on the ground, on their own, and not fighting, fleeing or under fire",
    );
    let button = Button::new("Change places in secret").key(Key::C).selected(chosen).disabled(why_not);
    let tip = "The real unit goes where you click, within 3″, and the illusion stands where it stood";
    if button.tip(tip).size(ui.available_width(), 24.0).show(ui) {
        spell_selection.spell = Some((spell, if chosen { Variety::Copy(of) } else { exchange }));
    }
}
