//! Day, dusk and night, and what gives light in them.

use super::Event;
use crate::battle::core::prelude::*;
use crate::rules::options::Light;

const SWORD: f64 = 12.0;
/// The radius that a campfire or a torch lights, in inches.
const FIRE: f64 = 6.0;

/// The light over the whole table, allowing for Darkness spells.
pub fn now(view: &View) -> Light {
    let darkness =
        view.magic().of(Spell::Darkness).map(|spell| view.turn().saturating_sub(spell.since)).max();
    let by_spell = [Light::Day, Light::Dusk, Light::Night][darkness.unwrap_or(0).min(2) as usize];
    if by_spell as u8 > view.options().light as u8 { by_spell } else { view.options().light }
}

/// The area that each light source lights, and whether brightly. Hidden figures give no light.
pub fn light_sources(view: &View) -> impl Iterator<Item = (Rect, bool)> {
    let radius = view.fantasy_tables().spells[&Spell::WizardLight].inches.get();
    let spells = view
        .magic()
        .of(Spell::WizardLight)
        .map(move |spell| (Rect::disc(view[spell.caster].body.center, radius), true));
    let carried = view.on_table().filter(|unit| !unit.is_hidden()).filter_map(|unit| {
        let torch = unit.troop().has(Ability::Torches).then_some(FIRE);
        let reach = unit.troop().magic_sword().map(|_| SWORD).or(torch)?;
        Some((Rect::disc(unit.body.center, reach), false))
    });
    let fires =
        view.ground().of_kind(TerrainKind::Campfire).map(|fire| (Rect::disc(fire.middle(), FIRE), false));
    spells.chain(carried).chain(fires)
}

pub fn is_unlit(view: &View, body: &Rect) -> bool {
    view.scenario.is_fantasy
        && now(view) == Light::Night
        && !light_sources(view).any(|(lamp, _)| lamp.touches(body))
}

/// Whether `unit` shuns daylight, and is in daylight or other bright light.
pub fn has_daylight_penalty(view: &View, unit: &Unit) -> bool {
    unit.troop().daylight().is_some()
        && (now(view) == Light::Day
            || light_sources(view).any(|(lamp, bright)| bright && lamp.touches(&unit.body)))
}

pub fn nightfall(_: In<()>, mut referee: Referee) {
    referee.report(Event::Night);
}
