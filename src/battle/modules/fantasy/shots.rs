//! Missiles in fantasy battles: whom ordinary ones can hurt, enchanted arrows, and a hero's shot at a dragon.

use super::{heroes, light};
use crate::battle::core::fire;
use crate::battle::core::prelude::*;
use crate::rules::ability::Against;
use crate::rules::fantasy::{Kind, Line, Strike};
use crate::rules::melee::Setting;

/// The modifiers to `unit`'s shots for inspiration, daylight and being a ranger.
pub fn modifiers(view: &View, unit: &Unit) -> impl Iterator<Item = Modifier> + use<> {
    let setting = Setting {
        inspired: heroes::inspiration(view, unit).1,
        dazzled: light::has_daylight_penalty(view, unit),
        ..Setting::default()
    };
    let ranger = unit.troop().abilities.iter().filter_map(|ability| match *ability {
        Ability::Bonus(amount, Against::Anyone) => Some(Modifier(amount, Reason::Ranger)),
        _ => None,
    });
    setting.on_its_dice().chain(ranger.collect::<Vec<_>>())
}

/// The shot that takes the place of the missile table, if there is one; or why there can be no shot at all.
pub fn shot(view: &View, unit: &Unit, target: &Unit, enchanted: bool) -> Legal<Option<Shooting>> {
    let (troop, row) = (unit.troop(), target.troop().fantastic());
    let blind = !troop.has(Ability::NightSight) && light::is_unlit(view, &target.body);
    Refusal::first([
        (blind, Refusal::TooDark),
        (enchanted && fire::arrows_left(unit) == 0, Refusal::NoArrow),
    ])?;
    let has_bow = troop.missile().is_some_and(|missile| missile.kind == MissileKind::Bow);
    let on_the_wing = has_bow && target.is_aloft() && target.troop().column() == Some(Kind::Dragon);
    let strike = match troop.shoots_dragons().filter(|_| on_the_wing) {
        Some(needs) => {
            let arrow = enchanted.then_some(Modifier(1, Reason::EnchantedArrow));
            Strike { line: Line::DragonShot, check: Check::plain(needs).with(arrow) }
        }
        None if enchanted && row.is_none() => return Ok(Some(Shooting::Unerring)),
        None if enchanted => {
            Strike::of_enchanted_arrow(view.fantasy_tables(), troop, target.troop()).ok_or(Refusal::Immune)?
        }
        None if row.is_some_and(|row| !row.missiles) => return Err(Refusal::Immune),
        None => return heroes::hosts(view, target).next().map_or(Ok(None), |_| Err(Refusal::Sheltered)),
    };
    let mut check = strike.check;
    check.modifiers.extend(modifiers(view, unit));
    Ok(Some(Shooting::Fantasy { strike: Strike { check, ..strike }, enchanted }))
}
