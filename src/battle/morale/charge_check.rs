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
    let edge = unit.edge_on(enemy.id).filter(|_| charges_into(view, enemy, unit))?;
    when_charged(view, unit, enemy, edge)
}

/// What `unit` must roll, if anything, when `enemy` charges this edge of it.
pub fn when_charged(view: &View, unit: &Unit, enemy: &Unit, edge: Aspect) -> Option<Check> {
    let fearless = unit.man().map_or(unit.troop().is_lone(), |man| man.berserker || man.stunned > 0);
    let both = charges_into(view, unit, enemy);
    if unit.is_fleeing() || fearless || !(enemy.troop().is_horse() || (both && unit.troop().is_horse())) {
        return None;
    }
    let momentum =
        both.then_some(Modifier(if unit.troop().is_horse() { 2 } else { 1 }, Reason::BothCharging));
    let surprise = unit
        .aspect(edge)
        .bonus()
        .map(|reason| Modifier(if reason == Reason::Rear { -2 } else { -1 }, reason));
    let leader = unit.man().filter(|man| man.leader).map(|_| Modifier(1, Reason::Leader));
    let needs = checks::against_charge(unit.troop(), enemy.troop().class);
    Some(morale_check(view, unit, needs).with(momentum).with(surprise).with(leader))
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
            let heading = away_from(&view, unit, charger);
            referee.then(Step::Break(Break::new(unit.id, FlightKind::Retreat, heading, RETREAT_MOVES)));
        }
        referee.report(BattleEvent::ChargeCheck { unit: unit.id, charger, roll });
    }
}
