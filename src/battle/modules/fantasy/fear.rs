//! Fear: a check as for excess casualties, once a battle for each unit and each thing that it fears.

use super::{Event, FearRule};
use crate::battle::core::prelude::*;
use crate::rules::ability::Fear;

/// The distance within which `source` causes fear without charging, if it does.
pub fn range(view: &View, source: &Unit) -> Option<f64> {
    match source.troop().fear()? {
        Fear::Within(inches) => Some(inches.get()),
        Fear::AsAHero => {
            (view.options().modules.fantasy.fear == FearRule::InReach).then(|| source.pace().charge.get())
        }
        Fear::OnCharge => None,
    }
}

/// The check that `unit` must pass if `source`, seen or not, comes near or charges it. `None` if it is exempt.
pub fn check(view: &View, unit: &Unit, source: &Unit) -> Option<Check> {
    let troop = unit.troop();
    let fearless =
        troop.is_commander() || troop.is_lone_creature() || unit.is_berserk() || unit.presence.illusory;
    let fearsome = source.troop().fear().is_some() && !source.presence.illusory;
    let is_new = !unit.allegiance.faced.contains(&source.id);
    let checks = fearsome && !fearless && view.options().has_chainmail_morale() && is_new;
    checks.then(|| morale_check(view, unit, troop.morale.needs))
}

/// The check that `unit` must pass when movement ends, for being in contact with `source`. `None` in the melee phase,
/// when the time for it has passed.
pub fn on_contact(view: &View, unit: &Unit, source: &Unit) -> Option<Check> {
    let frightens = source.charging().is_some() || range(view, source).is_some();
    check(view, unit, source).filter(|_| frightens && view.progress.phase != Phase::Melee)
}

/// Rolls the fear checks when movement ends, and removes each unit that fails.
pub fn frighten(_: In<()>, view: Res<View>, mut allegiances: Units<Allegiance>, mut referee: Referee) {
    let sources: Vec<_> = view.in_order().filter(|unit| unit.troop().fear().is_some()).collect();
    for unit in view.in_order() {
        let frightens = |source: &&&Unit| {
            let charges = source.charging().is_some() && source.edge_on(unit.id).is_some();
            source.side() != unit.side()
                && (charges
                    || range(&view, source).is_some_and(|range| source.body.is_within(&unit.body, range)))
        };
        for source in sources.iter().filter(frightens) {
            let Some(roll) = check(&view, unit, source).map(|check| check.roll(&mut referee.dice)) else {
                continue;
            };
            let passed = roll.passed();
            allegiances.of(unit.id).faced.push(source.id);
            referee.report(Event::Fear { unit: unit.id, of: Some(source.id), roll });
            if !passed {
                referee.then(Step::Remove((unit.id, Fate::FailedCheck)));
                break;
            }
        }
    }
}
