//! The cavalry-charge check: a unit charged by horse must pass it, or retreat.

use super::flight::Break;
use super::morale_check;
use crate::battle::melee::away_from;
use crate::battle::movement::charge::charges_into;
use crate::battle::prelude::*;
use crate::rules::checks::{self, Check};
use crate::rules::{Modifier, Reason};

const RETREAT_MOVES: f64 = 1.5;

/// What `unit` must roll on account of `enemy`, if anything.
pub fn against(view: &View, unit: &Unit, enemy: &Unit) -> Option<Check> {
    if unit.is_fleeing() || unit.troop().is_lone() || !charges_into(view, enemy, unit) {
        return None;
    }
    let both = charges_into(view, unit, enemy);
    if !(enemy.troop().is_horse() || (both && unit.troop().is_horse())) {
        return None;
    }
    let momentum =
        both.then_some(Modifier(if unit.troop().is_horse() { 2 } else { 1 }, Reason::BothCharging));
    let struck = unit.aspect(unit.edge_on(enemy.id)?).bonus();
    let surprise = struck.map(|reason| Modifier(if reason == Reason::Rear { -2 } else { -1 }, reason));
    Some(
        morale_check(view, unit, checks::against_charge(unit.troop(), enemy.troop().class))
            .with(momentum)
            .with(surprise),
    )
}

/// Everyone rolls before anyone runs. After a run-on, only those whom that charger has met roll.
pub fn check_charges(
    In(only): In<Option<UnitId>>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut cup: ResMut<Cup>,
    mut referee: Referee,
) {
    for unit in view.in_order() {
        let chargers = unit.foes().filter(|&foe| only.is_none_or(|only| only == foe));
        let checks = chargers.filter_map(|foe| Some((foe, against(&view, unit, &view[foe])?)));
        let Some((charger, check)) = checks.max_by_key(|(_, check)| check.natural()) else { continue };
        let roll = check.roll(&mut cup.0);
        if !roll.passed() {
            for foe in unit.foes() {
                activities.of(foe).charge.iter_mut().for_each(|charge| charge.met.push(unit.id));
            }
            let heading = away_from(unit, charger);
            referee.then(Step::Break(Break::new(unit.id, FlightKind::Retreat, heading, RETREAT_MOVES)));
        }
        referee.report(BattleEvent::ChargeCheck { unit: unit.id, charger, roll });
    }
}
