//! Changes a unit's entry, as its scenario wrote it, to what is left of it.

use super::{Fates, Line};
use crate::battle::{Fate, FigureId, Unit};
use crate::rules::man_to_man::Weapon;
use crate::rules::{Formation, names};
use crate::scenario::{FigureFile, Recruit, Side, UnitFile};
use crate::scene::working::count;

/// The unit's line in `side`'s muster, and its entry in the new army if it has one.
pub(super) fn of(unit: &Unit, written: Recruit, mut fates: Fates, side: Side) -> (Line, Option<Recruit>) {
    let mut notes = Vec::new();
    if unit.side() != side {
        (fates.deserted, fates.fled) = (fates.deserted + fates.survivors(), 0);
        notes.push("went over to the enemy".to_owned());
    } else if unit.spec.side != side {
        notes.push("came over from the enemy".to_owned());
    }
    // An engine is lost with its crew, or when they run from it.
    let crew_has_gone = unit.morale.fate.is_some_and(Fate::is_a_loss);
    let engine_is_lost = unit.troop().engine().is_some() && crew_has_gone;
    notes.extend(engine_is_lost.then(|| "the engine is lost".to_owned()));
    let mustered = if engine_is_lost { 0 } else { fates.survivors() };
    let recruit = (mustered > 0).then(|| {
        let mut recruit = written.placed_at(None);
        match &mut recruit {
            Recruit::Unit(raw) => {
                if mustered < fates.began {
                    // Prisoners are taken from the rear.
                    let all = (unit.spec.first_figure..).take(fates.began as usize).map(FigureId);
                    let left: Vec<_> = all
                        .filter(|it| !fates.fallen.contains(it))
                        .take(mustered as usize)
                        .map(|it| unit.type_of(it))
                        .collect();
                    raw.keep_mixed_figures(&left);
                    reduce(raw, mustered);
                }
            }
            Recruit::Figure(raw) => disarm(raw, unit, &fates, &mut notes),
        }
        let (hidden, arrives) = recruit.entrance_mut();
        (*hidden, *arrives) = (false, None);
        spend_arrows(recruit.gear_mut().0, unit.used_up.arrows, &mut notes);
        recruit
    });
    (Line { name: unit.name().to_owned(), fates, mustered, notes }, recruit)
}

/// Keeps its frontage and its formation, as far as so few figures can make them.
fn reduce(raw: &mut UnitFile, figures: u32) {
    let formation = raw.drawn_up(raw.figures.unwrap_or(figures)).1;
    raw.figures = Some(figures);
    raw.files.take_if(|files| !formation.allows(figures, *files));
    if formation == Formation::Column {
        raw.formation.get_or_insert_with(|| formation.name().to_owned());
    }
    let (files, formation) = raw.drawn_up(figures);
    if !formation.allows(figures, files) {
        (raw.files, raw.formation) = (None, None);
    }
}

/// Takes away a dead horse and broken weapons. A man who was only unhorsed gets his horse and his lance back.
fn disarm(raw: &mut FigureFile, unit: &Unit, fates: &Fates, notes: &mut Vec<String>) {
    let Some(single) = &unit.spec.single else { return };
    let mut weapons = single.man.weapons.clone();
    for broken in &fates.broken_weapons {
        if let Some(at) = weapons.iter().position(|weapon| weapon == broken) {
            notes.push(format!("{} broken", weapons.remove(at).title()));
        }
    }
    if fates.horse_is_dead {
        notes.push("horse killed".to_owned());
        weapons.retain(|&weapon| weapon != Weapon::Lance);
        (raw.mount, raw.barded, raw.pace) = (None, false, None);
        raw.troops.take_if(|_| single.on_foot.rides().is_none());
        raw.with.retain(|piece| !names::same(piece, "knight"));
    }
    if weapons != single.man.weapons {
        // Everyone has a dagger as his last spare, so it is written only if it is all that he has.
        weapons.pop_if(|last| *last == Weapon::Dagger);
        let mut weapons = weapons.into_iter().map(|weapon| weapon.name().to_owned());
        raw.weapon = weapons.next().or_else(|| Some(Weapon::Dagger.name().to_owned()));
        raw.spares = weapons.collect();
    }
}

fn spend_arrows(gear: &mut Vec<String>, shot: u32, notes: &mut Vec<String>) {
    let mut spent = 0;
    gear.retain(|piece| {
        let is_spent = spent < shot && names::same(piece, "enchanted-arrow");
        spent += u32::from(is_spent);
        !is_spent
    });
    notes.extend((spent > 0).then(|| count(spent, "enchanted arrow spent", "enchanted arrows spent")));
}
