//! A band's morale: a check when a third of it is dead, and another at two thirds.

use super::ManToManStep;
use crate::battle::core::prelude::*;

const CHECKS: u32 = 2;

/// How many of a side are dead, and how many it began with.
pub fn dead_and_total(view: &View, side: Side) -> (u32, u32) {
    let band = || view.starting_units(side);
    (band().filter(|unit| unit.morale.fate == Some(Fate::Destroyed)).count() as u32, band().count() as u32)
}

/// The number of dead at which `side` next checks morale, if it has a check left.
pub fn next_check(view: &View, side: Side) -> Option<u32> {
    let taken = view.progress.band_checks[side];
    if !view.options().has_chainmail_morale() {
        return Modules::next_band_check(view, side);
    }
    (taken < CHECKS).then(|| (dead_and_total(view, side).1 * (taken + 1)).div_ceil(3))
}

/// Makes `side`'s morale check at the end of a phase, if due. Each troop type rolls once, and is removed if it fails.
pub fn check_band(In(side): In<Side>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    if !view.options().has_chainmail_morale() {
        return referee.then_all(Modules::band_check(&view, side));
    }
    let (dead, of) = dead_and_total(&view, side);
    if next_check(&view, side).is_none_or(|due| dead < due) {
        return;
    }
    progress.band_checks[side] += 1;
    let led = view.army(side).any(|unit| unit.man().is_some_and(|man| man.leader));
    let is_ordinary = |unit: &&Unit| unit.troop().fantastic().is_none() && !unit.presence.illusory;
    let mut waiting: Vec<_> = view.army(side).filter(is_ordinary).collect();
    waiting.retain(|unit| unit.man().is_some_and(|man| !man.berserker));
    while let Some(troop) = waiting.first().map(|unit| &unit.spec.troop) {
        let men: Vec<_> =
            waiting.extract_if(.., |unit| unit.spec.troop.name == troop.name).map(|unit| unit.id).collect();
        // One roll serves them all, so it has only the modifiers that they share.
        let own = |id: UnitId| morale_check(&view, &view[id], troop.morale.needs);
        let mut check = own(men[0]);
        check.modifiers.retain(|modifier| men.iter().all(|&id| own(id).modifiers.contains(modifier)));
        let roll = check.with(led.then_some(Modifier(1, Reason::Leader))).roll(&mut referee.dice);
        referee
            .then_all(men.iter().filter(|_| !roll.passed()).map(|&id| Step::Remove((id, Fate::FailedCheck))));
        referee.report(BattleEvent::BandCheck { men, dead, of, roll });
    }
    // One phase's losses can pass both thresholds, so check again.
    referee.then(ManToManStep::CheckBand(side));
}
