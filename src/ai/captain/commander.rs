//! Where the army commander goes.

use super::prospects::{self, Prospect, danger};
use crate::ai::{best, worth};
use crate::battle::{Order, Route, Unit, View, movement};
use crate::geometry::{Angle, Vector};
use crate::rules::checks::{self, Losses};

/// He shares a unit's fate, so he rides only with one that is far from breaking.
fn is_safe_company(unit: &Unit) -> bool {
    let margin = checks::weigh_losses(unit.troop(), unit.lost() + 2, unit.muster.figures);
    unit.troop().has_ranks() && !unit.troop().is_missile_troop() && margin == Losses::Bearable
}

pub fn order(view: &View, commander: &Unit) -> Option<Order> {
    movement::free_to_march(view, commander).ok()?;
    if commander.escort.is_some_and(|host| is_safe_company(&view[host])) {
        return None;
    }
    let from = view[commander.escort.unwrap_or(commander.id)].body.center;
    let joins = view.army(commander.side()).filter(|unit| is_safe_company(unit)).filter_map(|unit| {
        let ride = Prospect::new(view, commander, Route::to(unit.body.center), commander.march())?;
        // He is wanted where men are running, or where his +1 on every die will tell.
        let needed = unit.is_fleeing()
            || (unit.in_melee()
                && view.nearest_enemy(unit).is_some_and(|enemy| worth::of_matchup(view, unit, enemy) > 0.0));
        (needed && ride.plan.joins == Some(unit.id)).then(|| (ride, worth::of(unit)))
    });
    if let Some(((ride, _), _)) = best(joins, |join| join.1) {
        return ride.order();
    }

    let troops: Vec<_> = view.army(commander.side()).filter(|unit| unit.troop().has_ranks()).collect();
    let middle = troops.iter().map(|unit| unit.body.center).sum::<Vector>() / troops.len().max(1) as f64;
    let spots = prospects::fan(view, commander, Angle::of(middle - from), commander.march());
    let score = |spot: &Prospect| {
        let led = troops
            .iter()
            .filter(|unit| unit.body.is_within(&spot.after.body, 12.0))
            .map(|unit| worth::of(unit))
            .sum::<f64>();
        // Troops cannot march through him, so he keeps out from in front of them.
        let in_the_way = troops.iter().filter(|unit| {
            unit.pose.has_in_arc(spot.after.body.center, 80.0, 80.0)
                && unit.body.is_within(&spot.after.body, 9.0)
        });
        0.1 * led
            - danger(view, &spot.after)
            - 6.0 * in_the_way.count() as f64
            - 0.1 * spot.after.body.distance_to(middle)
    };
    best(spots.into_iter().filter(|spot| spot.plan.joins.is_none()), score)?.0.order()
}
