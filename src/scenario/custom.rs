//! A scenario's own troop types and creatures.

use super::prelude::*;
use crate::rules::WizardMissile;
use crate::rules::ability::{Against, BlastEffect, Detection, DiesTo, Fear};

/// An ability's name, as it is written without its numbers.
fn name_of(ability: &Ability) -> String {
    ron::to_string(ability).unwrap_or_default().split('(').next().unwrap_or_default().to_owned()
}

/// Checks that an ability's numbers are in range, since the rules divide by them, count up to them or draw them.
fn check(ability: Ability) -> Result<(), String> {
    let name = name_of(&ability);
    let distance = |it: &Inches| bounded(&format!("a distance of {name}"), it.get(), 0.1..=120.0).map(drop);
    let inches = |all: &[Inches]| all.iter().try_for_each(distance);
    let number = |it: i64, most: i64| bounded(&format!("a number of {name}"), it, 1..=most).map(drop);
    match ability {
        Ability::Single | Ability::Mounted | Ability::Knows(_) => {
            Err(format!("{name} is given to a unit, and not to a troop type"))
        }
        Ability::Missile(missile) => inches(&[missile.range]),
        Ability::Engine(engine) => {
            inches(&[engine.range])?;
            inches(&[engine.nearest, engine.burst].map(|it| it.max(Inches::new(0.1))))?;
            number(engine.every.into(), 20).and(number(engine.crew.into(), 4))?;
            require!(engine.nearest < engine.range, "an engine's `nearest` must be less than its `range`");
            Ok(())
        }
        Ability::Gun(gun) => inches(&gun.sections).and(inches(&[gun.width])),
        Ability::Fantastic(row) => {
            bounded("counts_as", row.counts_as, 0..=if row.man_to_man { 8 } else { 50 })?;
            match row.blasted {
                BlastEffect::SavesOn(needs) => number(needs.into(), 13)?,
                BlastEffect::Staggers(a, b) => number(a.into(), 13).and(number(b.into(), 13))?,
                _ => {}
            }
            let (DiesTo::AtOnce(hits) | DiesTo::InAll(hits)) = row.dies_to else { return Ok(()) };
            number(hits.into(), 100)
        }
        Ability::Caster(caster) => {
            bounded("a caster's rank", caster.rank, 0..=4).and(inches(&[caster.range]))?;
            match caster.missile {
                WizardMissile::Fireball { across } => inches(&[across]),
                WizardMissile::Lightning { width, length } => inches(&[width, length]),
            }
        }
        Ability::Base(across) => bounded("a base", across.get(), 1.0..=6.0).map(drop),
        Ability::MayRide(rider) => inches(&[rider.pace.march, rider.pace.charge])
            .and(bounded("its road bonus", rider.pace.road.get(), 0.0..=60.0).map(drop)),
        Ability::Flies(wings) => inches(&[wings.pace]).and(number(wings.turns.unwrap_or(1).into(), 1000)),
        Ability::RousesTrees(rousing) => number(rousing.trees.into(), 10).and(inches(&[rousing.within])),
        Ability::Breathes(breath) => inches(&[breath.length, breath.widths.0, breath.widths.1])
            .and(number(breath.breaths.into(), 1000)),
        Ability::HurlsRocks(rocks) => inches(&[rocks.range, rocks.burst]),
        Ability::Bonus(amount, against) => {
            bounded("a bonus", amount, -6..=6)?;
            if let Against::NearWater(far) = against { inches(&[far]) } else { Ok(()) }
        }
        Ability::Carries(far)
        | Ability::StrongNearWoods(far)
        | Ability::Gaze(far)
        | Ability::Fear(Fear::Within(far))
        | Ability::Detects(Detection::All(far) | Detection::InCover(far)) => inches(&[far]),
        Ability::Venom(it) | Ability::ShootsDragons(it) | Ability::MagicSword(it) => number(it.into(), 13),
        Ability::HitPoints(points) => number(points.into(), (*super::ranges::HIT_POINTS.end()).into()),
        Ability::EnchantedArrows(arrows) => number(arrows.into(), 100),
        _ => Ok(()),
    }
}

pub(super) fn troop(raw: &TroopFile, rulebook: &Rulebook) -> Result<Troop, String> {
    require!(!raw.name.trim().is_empty(), "a troop type needs a name");

    let like = rulebook.troop(&raw.like)?;
    let art = raw.look.as_ref().map_or(Ok(like), |look| rulebook.troop(look))?.art().to_owned();
    let mut troop =
        Troop { name: raw.name.clone(), title: raw.name.clone(), art: Some(art), ..(**like).clone() };
    troop.class = named("class", raw.class.as_ref(), &Class::NAMES)?.unwrap_or(like.class);
    troop.armor = named("armor", raw.armor.as_ref(), &Armor::NAMES)?.unwrap_or(like.armor);
    troop.points = raw.points.map_or(Ok(like.points), |points| bounded("points", points, 0.1..=10_000.0))?;
    if let Some((march, charge)) = raw.pace {
        troop.pace.march = Inches::new(bounded("its move", march, 1.0..=60.0)?);
        troop.pace.charge =
            Inches::new(bounded("its charge", charge, if charge == 0.0 { 0.0 } else { march }..=60.0)?);
    }
    if let Some(morale) = raw.morale {
        for rating in [Some(morale.rating), morale.low_rating].into_iter().flatten() {
            bounded("a morale rating", rating, 2..=100)?;
        }
        bounded("one_in", morale.one_in, 1..=10)?;
        for needs in morale.against_horse.into_iter().chain([morale.needs]) {
            bounded("a number needed on 2d6", needs, 2..=13)?;
        }
        troop.morale = morale;
    }
    for name in &raw.without {
        let known: Vec<_> = troop.abilities.iter().map(name_of).collect();
        let what = format!("ability of {}", like.title);
        troop.abilities.remove(names::find(&what, name, known.iter().map(String::as_str).zip(0..))?);
    }
    for &ability in &raw.abilities {
        check(ability)?;
        troop.grant(ability);
    }
    let (is_engine, is_caster) = (troop.engine().is_some(), troop.caster().is_some());
    require!(troop.gun().is_none() || is_engine, "a Gun must be an Engine too");
    let plain = troop.fantastic().is_none() && troop.wings().is_none() && !troop.is_commander();
    require!(!is_engine || plain, "an Engine cannot be fantastic, fly or command");
    require!(!is_caster || troop.is_lone(), "a Caster must be a lone Fantastic figure");
    let templates = [is_engine, is_caster, troop.rocks().is_some(), troop.breath().is_some()];
    let templates = templates.into_iter().filter(|&has| has).count();
    require!(templates < 2, "it may have only one of Engine, Caster, HurlsRocks and Breathes");
    let may_be_armed = !troop.is_mundane() || troop.armed().is_none();
    require!(may_be_armed, "only a creature is Armed: give an ordinary figure his own `weapon` and `armor`");
    let moves = troop.pace.march > Inches::ZERO || troop.wings().is_some();
    require!(moves, "it cannot fly, so give it a `pace`");
    Ok(troop)
}
