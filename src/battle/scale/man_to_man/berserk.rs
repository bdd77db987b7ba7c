//! Berserkers charge on sight, whatever their owner would like.

use super::{shooting, wayfinding};
use crate::battle::core::check::check_move;
use crate::battle::core::movement;
use crate::battle::core::prelude::*;

/// A berserker's forced move at the nearest visible enemy: a charge if it is legal, or else a move toward him.
pub fn rush(view: &View, unit: &Unit) -> Option<(UnitId, Order, Plan)> {
    unit.man().filter(|man| man.berserker)?;
    movement::free_to_march(view, unit).ok()?;
    let seen = view.enemies_of(unit).filter(|enemy| {
        !enemy.is_hidden() && !enemy.is_aloft() && shooting::screen(view, unit, enemy).is_none()
    });
    let enemy = seen.min_by_key(|enemy| enemy.gap_to(unit))?;
    let route = wayfinding::route_to(view, unit, &Route::default(), enemy.body.center, unit.march());
    let orders =
        [Order::Charge { unit: unit.id, target: enemy.id, aim: None }, Order::Move { unit: unit.id, route }];
    orders.into_iter().find_map(|order| {
        let plan = check_move(view, unit.side(), &order).ok()?;
        Some((enemy.id, order, plan))
    })
}

pub fn go_berserk(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    if let Some((enemy, _, Plan::Move(plan))) = rush(&view, &view[id]) {
        referee.report(BattleEvent::Berserk { unit: id, enemy });
        referee.then(Step::Move(plan));
    }
}
