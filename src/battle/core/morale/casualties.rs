//! The check for excess casualties.

use crate::battle::core::prelude::*;
use crate::rules::checks::{self, Losses};

/// Whether the rules in play give this kind of unit the check, for its losses and for the loss of its commander.
pub fn is_subject_to_checks(unit: &Unit) -> bool {
    !unit.troop().is_lone() && unit.spec.ratings.casualty_check.is_some()
}

fn takes_checks(unit: &Unit) -> bool {
    unit.is_on_table() && !unit.presence.illusory && is_subject_to_checks(unit)
}

/// Its losses count as bearable if it takes no checks, or if they are excess and it has passed its one check.
fn unchecked_losses(view: &View, unit: &Unit) -> Losses {
    match checks::weigh_losses(unit.troop(), unit.lost(), unit.spec.figures, view.options().casualty_check) {
        _ if !takes_checks(unit) => Losses::Bearable,
        Losses::Excess if unit.morale.checked => Losses::Bearable,
        losses => losses,
    }
}

fn roll(view: &View, unit: &Unit, commander_lost: bool, referee: &mut Referee) {
    let shaken = commander_lost.then_some(Modifier(-2, Reason::CommanderLost));
    let roll = morale_check(view, unit, unit.troop().morale.needs).with(shaken).roll(&mut referee.dice);
    if !roll.passed() {
        referee.then(Step::Remove((unit.id, Fate::FailedCheck)));
    }
    referee.report(BattleEvent::CasualtyCheck { unit: unit.id, lost: unit.lost(), commander_lost, roll });
}

pub fn check_casualties(
    In(id): In<UnitId>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut referee: Referee,
) {
    let unit = &view[id];
    match unchecked_losses(&view, unit) {
        Losses::Ruinous => referee.then(Step::Remove((id, Fate::RuinousLosses))),
        Losses::Excess => {
            morales.of(id).checked = true;
            roll(&view, unit, false, &mut referee);
        }
        Losses::Bearable => {}
    }
}

pub fn check_without_commander(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    if takes_checks(&view[id]) {
        roll(&view, &view[id], true, &mut referee);
    }
}

/// The chance that a unit is still on the table after its next check for casualties.
pub fn chance_to_stay(view: &View, unit: &Unit) -> f64 {
    match unchecked_losses(view, unit) {
        Losses::Ruinous => 0.0,
        Losses::Excess => morale_check(view, unit, unit.troop().morale.needs).chance(),
        Losses::Bearable => 1.0,
    }
}
