//! The special abilities and conditions on a unit's card.

use crate::battle::core::fire;
use crate::battle::modules::fantasy::{hatred, heroes, light, monster, tribes};
use crate::battle::modules::{compulsion, peasants};
use crate::rules::{Ability, Reason};
use crate::scene::abilities;
use crate::ui::prelude::*;

pub fn conditions(ui: &mut Ui, view: &View, unit: &Unit) {
    let conditions = crate::ui::table::conditions(view, unit);
    if !conditions.is_empty() {
        ui.colored_label(theme::WARNING, list(conditions, " · "));
    }
}

pub fn show(ui: &mut Ui, view: &View, unit: &Unit) {
    for warning in just_now(view, unit) {
        ui.label(RichText::new(warning).size(13.0).color(theme::GOLD));
    }
    let mut troop = unit.troop().clone();
    troop.abilities.retain(|ability| match ability {
        Ability::Knows(_) => !unit.presence.spells_unknown,
        Ability::Stakes => !unit.modules.stakes.planted,
        Ability::Fantastic(_) => !view.options().has_hit_points(),
        Ability::Fear(_) => view.options().has_chainmail_morale(),
        _ => true,
    });
    for ability in abilities::in_words(&troop, view.options()) {
        ui.note(ability);
    }
}

/// The spells that a caster has been seen to cast, if his list is hidden from the viewer.
fn spells_seen(unit: &Unit) -> Option<String> {
    (unit.presence.spells_unknown && unit.knows_spells()).then(|| {
        match list(unit.spells().map(|spell| spell.title()), ", ") {
            none if none.is_empty() => "His spells are secret until he is seen to cast them.".to_owned(),
            seen => format!("Has been seen to cast {seen}."),
        }
    })
}

/// The card text for an illusion, or for a unit that has one.
fn double(view: &View, unit: &Unit) -> Option<&'static str> {
    let twin = view.scenario.twin(unit.id).map(|twin| &view[twin]).filter(|twin| twin.is_alive());
    match twin.filter(|_| unit.presence.doubled) {
        _ if unit.presence.illusory => {
            Some("An illusion: it can do no harm, and is gone if it is hit or met.")
        }
        Some(twin) if twin.presence.illusory => {
            Some("The real one. While it has a double it takes no pass-through shots, and joins no melee.")
        }
        Some(_) => Some("Seen in two places. One is an illusion, which is gone if it is hit or met."),
        None => None,
    }
}

fn inspired(view: &View, unit: &Unit) -> Option<String> {
    let (morale, dice) = heroes::inspiration(view, unit);
    let what = if dice.is_some() { "on every die" } else { "to morale" };
    let secret = dice.or(morale)? == Reason::Undisclosed;
    let cause = if secret { " Its cause is hidden, so the log says “undisclosed”." } else { "" };
    Some(format!("Inspired: +1 {what}.{cause}"))
}

fn just_now(view: &View, unit: &Unit) -> impl Iterator<Item = String> {
    let (troop, free) = (unit.troop(), unit.is_on_table() && !unit.in_melee());
    let knight = free
        && view.options().modules.compulsion.knights.is_on()
        && troop.has(Ability::Knight)
        && troop.is_horse();
    let knights = knight.then(|| compulsion::knights_mark(view, unit)).flatten().map(|(mark, may_hold)| {
        let unless = if may_hold { ", unless they roll a 6" } else { "" };
        format!("As things stand they will go for {}{unless}.", mark.name())
    });
    let rival = (free && troop.has(Ability::Territorial)).then(|| compulsion::rival(view, unit)).flatten();
    let tribe = view.army(unit.side()).find(|other| tribes::are_rivals(view, unit, other));
    let delayed = view.progress.modules.magic.delayed.iter().find(|delayed| delayed.0 == unit.id);
    let delayed = delayed.map(|(_, casting)| casting.spell.title());
    let host = unit.allegiance.company.map(|host| view[host].name());
    let hated = hatred::mark(view, unit).filter(|_| free);
    [
        double(view, unit).map(str::to_owned),
        spells_seen(unit),
        delayed
            .map(|spell| format!("{spell} works in his next magic, if he stands still and is left alone.")),
        (unit.injuries.wounds > 0)
            .then(|| format!("Has taken {}.", count(unit.injuries.wounds, "hit", "hits"))),
        (unit.paralyzed() > 0 && !troop.is_lone())
            .then(|| format!("{} paralyzed, and left behind if it moves.", unit.paralyzed())),
        monster::breaths_left(unit).map(|left| format!("{} left.", count(left, "breath", "breaths"))),
        troop.arrows().map(|_| {
            format!("{} left.", count(fire::arrows_left(unit), "enchanted arrow", "enchanted arrows"))
        }),
        host.map(|host| format!("Goes with {host}, until he is moved away.")),
        inspired(view, unit),
        light::has_daylight_penalty(view, unit).then(|| "Dazzled: −1 on every die.".to_owned()),
        unit.pace_effects.benighted.then(|| "In the dark: half speed, and blind to the unlit.".to_owned()),
        hated.map(|mark| format!("If it attacks, it must be {}.", mark.name())),
        rival.map(|rival| format!("As things stand it will attack {}.", rival.name())),
        tribe.map(|rival| {
            format!("Within a charge of {}, the two fight on a 1–{}.", rival.name(), tribes::QUARREL)
        }),
        peasants::are_unwilling(view, unit).then(|| "Must roll to move, to attack and to stand.".to_owned()),
        knights,
    ]
    .into_iter()
    .flatten()
}
