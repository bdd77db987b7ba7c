//! A band's morale: a check when a third of it is dead, and another at two thirds.

use crate::battle::prelude::*;
use crate::battle::turn::Progress;
use crate::rules::checks::Check;
use crate::rules::{Modifier, Reason};

const CHECKS: u32 = 2;

/// How many of a side are dead, and how many it began with.
pub fn toll(view: &View, side: Side) -> (u32, u32) {
    let band = || view.units.iter().filter(move |unit| unit.side() == side);
    (band().filter(|unit| unit.nerve.fate == Some(Fate::Destroyed)).count() as u32, band().count() as u32)
}

/// The number of dead that brings a side's next check.
pub fn next_check(view: &View, side: Side) -> Option<u32> {
    let taken = view.progress.band_checks[side];
    (taken < CHECKS).then(|| (toll(view, side).1 * (taken + 1)).div_ceil(3))
}

/// At the end of a phase. Each troop type rolls once, and one that fails is removed.
pub fn check_band(
    In(side): In<Side>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut cup: ResMut<Cup>,
    mut referee: Referee,
) {
    let (dead, of) = toll(&view, side);
    if next_check(&view, side).is_none_or(|due| dead < due) {
        return;
    }
    progress.band_checks[side] += 1;
    let led = view.army(side).any(|unit| unit.man().is_some_and(|man| man.leader));
    let mut waiting: Vec<_> =
        view.army(side).filter(|unit| unit.man().is_some_and(|man| !man.berserker)).collect();
    while let Some(troop) = waiting.first().map(|unit| &unit.muster.troop) {
        let men: Vec<_> =
            waiting.extract_if(.., |unit| unit.muster.troop.name == troop.name).map(|unit| unit.id).collect();
        let roll = Check::plain(troop.morale.needs)
            .with(led.then_some(Modifier(1, Reason::Leader)))
            .roll(&mut cup.0);
        referee
            .then_all(men.iter().filter(|_| !roll.passed()).map(|&id| Step::Remove((id, Fate::FailedCheck))));
        referee.report(BattleEvent::BandCheck { men, dead, of, roll });
    }
    // One phase can take a band past both marks.
    referee.then(Step::CheckBand(side));
}
