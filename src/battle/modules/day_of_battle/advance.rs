//! The advanced game's Advance result: a unit moves forward without orders.

use super::{Cause, situation};
use crate::battle::core::movement::{self, charge};
use crate::battle::core::prelude::*;
use crate::battle::scale::mass::MassStep;
use crate::battle::scale::mass::round::Round;

/// Why an Advance does not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Restraint {
    Rough,
    /// It is in good order, and would be the weapon of choice.
    OwnChoice,
    /// The enemy would be the weapon of choice.
    Rash,
    /// It is in melee, is already moving, or cannot be made to move.
    Busy,
    Blocked,
}

pub fn plan(view: &View, unit: &Unit, cause: Cause) -> Result<MovePlan, Restraint> {
    let moving = matches!(cause, Cause::HarassedMidway(_))
        || (cause == Cause::Fire && matches!(view.progress.phase, Phase::Movement(_) | Phase::HalfMove));
    let held = unit.is_helpless()
        || unit.is_aloft()
        || unit.is_hidden()
        || !unit.troop().has_ranks()
        || unit.allegiance.impulse.is_some();
    let in_step = matches!(view.progress.phase, Phase::HalfMove | Phase::RestOfMove);
    if situation::in_rough(view, unit) {
        return Err(Restraint::Rough);
    } else if unit.in_melee() || moving || in_step || held {
        return Err(Restraint::Busy);
    }
    let mut fresh = unit.clone();
    (fresh.state.activity, fresh.state.history.charged) = Default::default();
    let ahead = |enemy: &&Unit| !enemy.is_hidden() && unit.body.sector(enemy.body.center) == Aspect::Front;
    let enemy = view.enemies_of(unit).filter(ahead).min_by_key(|enemy| enemy.gap_to(unit));
    if let Some(enemy) = enemy {
        let (edge, close_order) =
            (enemy.aspect(enemy.body.side_struck_from(unit.pose.at())), enemy.in_close_order());
        let own =
            Fighter { charging: true, close_order: unit.in_close_order(), ..Fighter::fresh(unit.troop()) };
        let his = Fighter { engaged_on: edge, close_order, ..Fighter::fresh(enemy.troop()) };
        let tempting = enemy.modules.day_of_battle.disordered || edge != Aspect::Front;
        let in_reach = enemy.body.is_within(&unit.body, unit.pace().charge.get());
        if situation::is_outmatched(view, [(enemy, &his), (unit, &own)])
            && !unit.modules.day_of_battle.disordered
        {
            return Err(Restraint::OwnChoice);
        } else if situation::is_outmatched(view, [(unit, &own), (enemy, &his)])
            && view.options().modules.day_of_battle.no_rash_advance
            && in_reach
            && !tempting
        {
            return Err(Restraint::Rash);
        } else if let Ok(plan) = charge::plan(view, &fresh, enemy, None) {
            return Ok(plan);
        }
    }
    let route = Route::to(unit.body.center + unit.body.forward * unit.march().get());
    let plan = movement::plan_route(view, &fresh, &route, Purpose::March, unit.march()).ok();
    plan.filter(|plan| plan.distance > Inches::ZERO).ok_or(Restraint::Blocked)
}

/// Fights an advancing unit's melee before play continues.
pub fn fight_at_once(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    if view[id].in_melee() {
        referee.then(MassStep::BeginRound(Round::around(&view, &view[id])));
    }
}
