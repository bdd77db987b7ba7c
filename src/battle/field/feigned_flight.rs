//! The Mongols' feigned flight.

use crate::battle::deed::Deed;
use crate::battle::movement::{self, MovePlan, Mover, Purpose};
use crate::battle::prelude::*;

/// A free turn, and a whole move straight away from the nearest enemy.
pub fn plan(view: &View, unit: &Unit) -> Result<MovePlan, Refusal> {
    movement::free_to_march(view, unit)?;
    let able = unit.troop().has(Ability::FeignsFlight) && !unit.body.round;
    let begun = unit.used(view.options()) > Inches::ZERO || unit.activity.split_move;
    Refusal::first([(!able, Refusal::CannotFeign), (begun, Refusal::AlreadyMoved)])?;
    let away = Angle::of(unit.body.center - view.nearest_enemy(unit).ok_or(Refusal::NotAnEnemy)?.body.center);
    let turned = Mover::of(view, unit).pivot(unit.pose, away).map_err(Refusal::Stopped)?;
    let route = crate::battle::Route::to(unit.body.center + away.forward() * unit.march().get());
    let mut plan = movement::plan_route(view, &unit.at(turned), &route, Purpose::Feint, unit.march())?;
    plan.path.insert(0, unit.pose);
    plan.path.dedup();
    if plan.distance > Inches::ZERO {
        Ok(plan)
    } else {
        Err(plan.stop.map_or(Refusal::GoesNowhere, Refusal::Stopped))
    }
}

/// The enemy horse who have `unit` within their charge, each with the most that its die may show for it to follow.
pub fn tempted<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Unit, u8)> {
    let free = view
        .enemies_of(unit)
        .filter(|enemy| !enemy.in_melee() && !enemy.is_fleeing() && enemy.service.urge.is_none());
    free.filter(|enemy| enemy.troop().is_horse() && enemy.troop().has_ranks())
        .filter(|enemy| enemy.body.is_within(&unit.body, enemy.pace().charge.get()))
        .map(|enemy| (enemy, if enemy.troop().has(Ability::Knight) { 5 } else { 4 }))
}

pub fn lure(
    In(id): In<UnitId>,
    view: Res<View>,
    mut services: Units<Service>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    referee.report(BattleEvent::Did { unit: id, deed: Deed::FeignFlight });
    for (enemy, most) in tempted(&view, &view[id]) {
        let die = roller.d6();
        // One that has an order written already follows next turn.
        services.of(enemy.id).urge = (die <= most).then_some(Urge::Chase(id));
        referee.report(BattleEvent::Lured { unit: enemy.id, by: id, die, most });
    }
}
