//! The checks to stand: against horse, against Swiss pikes, and for peasants against anyone.

use crate::battle::core::melee::away_from;
use crate::battle::core::movement::charge::charges_into;
use crate::battle::core::prelude::*;
use crate::rules::{checks, obedience};

pub const RETREAT_MOVES: f64 = 1.5;

/// The check that `unit` must pass to stand against `enemy`, if any.
pub fn against(view: &View, unit: &Unit, enemy: &Unit) -> Option<Check> {
    let first_contact =
        Modules::is_unwilling(view, unit) && unit.engagement.rounds == 0 && !unit.activity.attacked;
    let edge = unit.side_on(enemy.id).filter(|_| first_contact || charges_into(view, enemy, unit))?;
    when_charged(view, unit, enemy, edge)
}

fn threat(view: &View, unit: &Unit, enemy: &Unit) -> Option<Threat> {
    let monstrous = unit.troop().is_lone_creature();
    let fearless =
        unit.man().map_or(unit.troop().is_lone(), |man| man.berserker || man.stunned > 0 || monstrous);
    let is_swiss = |unit: &Unit| unit.troop().has(Ability::Swiss);
    if unit.is_fleeing() || fearless || !view.options().has_chainmail_morale() || unit.is_helpless() {
        None
    } else if Modules::is_unwilling(view, unit) {
        Some(Threat::Any)
    } else if enemy.troop().is_horse() || (unit.troop().is_horse() && charges_into(view, unit, enemy)) {
        Some(Threat::Horse)
    } else {
        (is_swiss(enemy) && enemy.in_close_order() && !is_swiss(unit)).then_some(Threat::Pikes)
    }
}

/// Swiss who face a charge with their pole arms always stand, and so does a schiltron.
fn always_stands_against_horse(unit: &Unit, edge: Aspect) -> bool {
    let swiss =
        unit.troop().has(Ability::Swiss) && unit.troop().pole_arm().is_some() && unit.in_close_order();
    (swiss && unit.aspect(edge) == Aspect::Front) || unit.is_schiltron()
}

/// What `unit` must roll, if anything, when `enemy` charges this edge of it.
pub fn when_charged(view: &View, unit: &Unit, enemy: &Unit, edge: Aspect) -> Option<Check> {
    let (both, threat) = (charges_into(view, unit, enemy), threat(view, unit, enemy)?);
    match threat {
        Threat::Any => return Some(morale_check(view, unit, obedience::peasants_stand(enemy.troop()))),
        Threat::Pikes => return Some(morale_check(view, unit, unit.troop().morale.needs)),
        Threat::Horse if always_stands_against_horse(unit, edge) => return None,
        Threat::Horse => {}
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

/// All units roll before any flees. After a continued charge, only units that the charger has met roll.
pub fn check_charges(
    In(only): In<Option<UnitId>>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    for unit in view.in_order() {
        let chargers = unit.foes().filter(|&foe| only.is_none_or(|only| only == foe));
        let checks = chargers.filter_map(|foe| Some((foe, against(&view, unit, &view[foe])?)));
        let Some((charger, check)) = checks.max_by_key(|(_, check)| check.natural()) else { continue };
        let (roll, threat) =
            (check.roll(&mut referee.dice), threat(&view, unit, &view[charger]).unwrap_or_default());
        if !roll.passed() {
            for foe in unit.foes() {
                activities.of(foe).charge.iter_mut().for_each(|charge| charge.met.push(unit.id));
            }
            let heading = away_from(&view, unit, charger);
            let kind = if threat == Threat::Any { FleeingKind::Rout } else { FleeingKind::Retreat };
            referee.then(Break::step(unit.id, kind, heading, RETREAT_MOVES));
        }
        referee.report(BattleEvent::ChargeCheck { unit: unit.id, charger, roll, threat });
    }
}
