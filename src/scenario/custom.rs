//! A scenario's own troop types and creatures.

use super::file::TroopFile;
use super::gear;
use super::validate::{bounded, require};
use crate::rules::ability::{Against, BlastEffect, Detection, DiesTo, Fear};
use crate::rules::{Ability, Armor, Inches, Rulebook, Troop, WizardMissile, names};

/// An ability's name, as it is written without its numbers.
fn name_of(ability: &Ability) -> String {
    ron::to_string(ability).unwrap_or_default().split('(').next().unwrap_or_default().to_owned()
}

/// Checks that an ability's numbers are in range, since the rules divide by them, count up to them or draw them.
fn check(ability: Ability) -> Result<(), String> {
    let name = name_of(&ability);
    let inches = |all: &[Inches]| {
        all.iter()
            .try_for_each(|it| bounded(&format!("a distance of {name}"), it.get(), 0.1..=120.0).map(drop))
    };
    let number = |it: i64, most: i64| bounded(&format!("a number of {name}"), it, 1..=most).map(drop);
    match ability {
        Ability::Single | Ability::Mounted | Ability::Knows(_) => {
            Err(format!("{name} is given to a unit, and not to a troop type"))
        }
        Ability::Missile(missile) => inches(&[missile.range]),
        Ability::Engine(engine) => {
            let lobs = [engine.nearest, engine.burst].map(|it| it.max(Inches::new(0.1)));
            inches(&[engine.range])
                .and(inches(&lobs))
                .and(number(engine.every.into(), 20))
                .and(number(engine.crew.into(), 4))?;
            require(engine.nearest < engine.range, || {
                "an engine's `nearest` must be less than its `range`".to_owned()
            })
        }
        Ability::Gun(gun) => inches(&gun.sections).and(inches(&[gun.width])),
        Ability::Fantastic(row) => {
            bounded("counts_as", row.counts_as, 0..=if row.man_to_man { 8 } else { 50 })?;
            match row.blasted {
                BlastEffect::SavesOn(needs) => number(needs.into(), 13)?,
                BlastEffect::Staggers(a, b) => number(a.into(), 13).and(number(b.into(), 13))?,
                _ => {}
            }
            if let DiesTo::AtOnce(hits) | DiesTo::InAll(hits) = row.dies_to {
                number(hits.into(), 100)
            } else {
                Ok(())
            }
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
    let find = |name: &str| rulebook.troop(name).map_err(|unknown| unknown.to_string());
    require(!raw.name.trim().is_empty(), || "a troop type needs a name".to_owned())?;
    require(find(&raw.name).is_err(), || format!("there is a troop type called \"{}\" already", raw.name))?;
    let like = find(&raw.like)?;
    let art = raw.look.as_ref().map_or(Ok(like), |look| find(look))?.art().to_owned();
    let mut troop =
        Troop { name: raw.name.clone(), title: raw.name.clone(), art: Some(art), ..(**like).clone() };
    troop.class = raw.class.as_deref().map_or(Ok(like.class), gear::class)?;
    if let Some(name) = &raw.armor {
        troop.armor = names::find("armor", name, Armor::NAMES).map_err(|unknown| unknown.to_string())?;
    }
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
        let at = names::find(
            &format!("ability of {}", like.title),
            name,
            known.iter().map(String::as_str).zip(0..),
        );
        troop.abilities.remove(at.map_err(|unknown| unknown.to_string())?);
    }
    for &ability in &raw.abilities {
        check(ability)?;
        troop.grant(ability);
    }
    require(troop.gun().is_none() || troop.engine().is_some(), || "a Gun must be an Engine too".to_owned())?;
    let plain = troop.fantastic().is_none() && troop.wings().is_none() && !troop.is_commander();
    require(troop.engine().is_none() || plain, || {
        "an Engine cannot be fantastic, fly or command".to_owned()
    })?;
    require(troop.caster().is_none() || troop.is_lone(), || {
        "a Caster must be a lone Fantastic figure".to_owned()
    })?;
    let templates = [
        troop.engine().is_some(),
        troop.caster().is_some(),
        troop.rocks().is_some(),
        troop.breath().is_some(),
    ];
    require(templates.into_iter().filter(|&has| has).count() < 2, || {
        "it may have only one of Engine, Caster, HurlsRocks and Breathes".to_owned()
    })?;
    let is_armed = troop.abilities.iter().any(|ability| matches!(ability, Ability::Armed(..)));
    require(!is_armed || !troop.is_mundane(), || {
        "only a creature is Armed: give an ordinary figure his own `weapon` and `armor`".to_owned()
    })?;
    let moves = troop.pace.march > Inches::ZERO || troop.wings().is_some();
    require(moves, || "it cannot fly, so give it a `pace`".to_owned())?;
    Ok(troop)
}
