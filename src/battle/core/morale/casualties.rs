//! The check for excess casualties.

use super::morale_check;
use crate::battle::core::prelude::*;
use crate::rules::checks::{self, Losses};
use crate::rules::{Modifier, Reason};

fn takes_checks(unit: &Unit) -> bool {
    unit.is_on_table()
        && !unit.troop().is_lone()
        && !unit.presence.illusory
        && unit.spec.ratings.casualty_check.is_some()
}

fn roll(view: &View, unit: &Unit, commander_lost: bool, roller: &mut Roller, referee: &mut Referee) {
    let shaken = commander_lost.then_some(Modifier(-2, Reason::CommanderLost));
    let roll = morale_check(view, unit, unit.troop().morale.needs).with(shaken).roll(roller);
    if !roll.passed() {
        referee.then(Step::Remove((unit.id, Fate::FailedCheck)));
    }
    referee.report(BattleEvent::CasualtyCheck { unit: unit.id, lost: unit.lost(), commander_lost, roll });
}

pub fn check_casualties(
    In(id): In<UnitId>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let unit = &view[id];
    match checks::weigh_losses(unit.troop(), unit.lost(), unit.spec.figures, view.options().casualty_check) {
        _ if !takes_checks(unit) => {}
        Losses::Ruinous => referee.then(Step::Remove((id, Fate::RuinousLosses))),
        Losses::Excess if !unit.morale.checked => {
            morales.of(id).checked = true;
            roll(&view, unit, false, &mut roller, &mut referee);
        }
        Losses::Excess | Losses::Bearable => {}
    }
}

pub fn check_without_commander(
    In(id): In<UnitId>,
    view: Res<View>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    if takes_checks(&view[id]) {
        roll(&view, &view[id], true, &mut roller, &mut referee);
    }
}

/// The chance that a unit is still on the table after its next check for casualties.
pub fn chance_to_stay(view: &View, unit: &Unit) -> f64 {
    match checks::weigh_losses(unit.troop(), unit.lost(), unit.spec.figures, view.options().casualty_check) {
        _ if !takes_checks(unit) => 1.0,
        Losses::Ruinous => 0.0,
        Losses::Excess if !unit.morale.checked => {
            morale_check(view, unit, unit.troop().morale.needs).chance()
        }
        Losses::Excess | Losses::Bearable => 1.0,
    }
}
