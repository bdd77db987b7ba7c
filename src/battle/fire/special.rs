//! Missiles and the fantastic: whom ordinary ones can hurt, enchanted arrows, and a hero's shot at a dragon.

use super::Shooting;
use crate::battle::fantasy::{heroes, light};
use crate::battle::prelude::*;
use crate::rules::checks::Check;
use crate::rules::fantasy::{Kind, Line, Strike, harm};
use crate::rules::melee::{Setting, Weight};
use crate::rules::variants::armor::Survival;
use crate::rules::{MissileKind, Modifier, regrouped, sum_of};

pub fn arrows_left(unit: &Unit) -> u32 {
    unit.troop().arrows().map_or(0, |arrows| arrows.saturating_sub(unit.used_up.arrows))
}

pub fn counts_double(view: &View, unit: &Unit, target: &Unit) -> bool {
    Weight::of(unit.troop(), target.troop(), view.options()) == Weight::Double
}

/// What inspiration and daylight do to a unit's shots.
pub fn modifiers(view: &View, unit: &Unit) -> impl Iterator<Item = Modifier> + use<> {
    let setting = Setting {
        inspired: heroes::inspiration(view, unit).1,
        dazzled: light::dazzles(view, unit),
        ..Setting::default()
    };
    let ranger = unit.troop().abilities.iter().filter_map(|ability| match *ability {
        Ability::Bonus(amount, crate::rules::ability::Against::Anyone) => {
            Some(Modifier(amount, crate::rules::Reason::Ranger))
        }
        _ => None,
    });
    setting.on_its_dice().chain(ranger.collect::<Vec<_>>())
}

/// The shot that takes the place of the missile table, if there is one; or why there can be no shot at all.
pub fn shot(view: &View, unit: &Unit, target: &Unit, enchanted: bool) -> Result<Option<Shooting>, Refusal> {
    let (troop, row) = (unit.troop(), target.troop().fantastic());
    let blind = !troop.has(Ability::NightSight) && light::is_unlit(view, &target.body);
    Refusal::first([(blind, Refusal::TooDark), (enchanted && arrows_left(unit) == 0, Refusal::NoArrow)])?;
    let has_bow = troop.missile().is_some_and(|missile| missile.kind == MissileKind::Bow);
    let on_the_wing = has_bow && target.is_aloft() && target.troop().column() == Some(Kind::Dragon);
    let strike = match troop.shoots_dragons().filter(|_| on_the_wing) {
        Some(needs) => {
            let arrow = enchanted.then_some(Modifier(1, crate::rules::Reason::EnchantedArrow));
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

/// The chance of each number of figures that `target` loses to all these shots, from none up.
pub fn losses<'a>(target: &Unit, shots: impl IntoIterator<Item = &'a Shooting>) -> Vec<f64> {
    let (kills, hits): (Vec<_>, Vec<_>) = shots.into_iter().partition(|shot| shot.takes_the_turn());
    let wounding = hits.iter().filter_map(|shot| {
        if let Shooting::Wounding(attack, health) = shot { Some((attack, *health)) } else { None }
    });
    if let Some((_, health)) = wounding.clone().next() {
        let mut man = Survival::of(health);
        wounding.for_each(|(attack, _)| man.suffer(|_| attack.tolls()));
        let lives = kills.iter().fold(man.chance(), |lives, shot| lives * (1.0 - shot.mean_kills()));
        return vec![lives, 1.0 - lives];
    }
    let hits = hits.iter().fold(vec![1.0], |sum, shot| sum_of(&sum, &shot.chances()));
    let lost = regrouped(&hits, |hits| {
        harm::of_hits(target.troop(), target.strength(), target.hurts.wounds, hits).0
    });
    regrouped(&kills.iter().fold(lost, |sum, shot| sum_of(&sum, &shot.chances())), |lost| {
        lost.min(target.strength())
    })
}
