//! Going for the enemy's baggage. The looter is gone for good, so it pays only if he draws off much more than himself.

use super::Brief;
use super::plan::turns_left;
use crate::ai::{Choice, Why, best, worth};
use crate::battle::field::baggage::{ALARM, would_leave};
use crate::battle::{Order, Plan, Route, Unit, View, check, movement};
use crate::geometry::{Point, Rect, Vector};
use crate::scenario::{Side, UnitId};

/// The most moves that a raider is sent, and the share of his worth that each move away from the battle costs.
const FURTHEST: f64 = 2.5;
const ABSENCE: f64 = 0.06;

/// Who should go, and to what point of the enemy's edge. `places` are where the baggage may be.
pub fn plan(
    view: &View,
    side: Side,
    places: &[[Point; 2]],
    is_free: impl Fn(&Unit) -> bool,
) -> Option<(UnitId, Vector)> {
    let raids = places.iter().flat_map(|ends| {
        let line = Rect::along(ends[0].vector(), ends[1].vector(), 0.0);
        let guards = view
            .army(side.other())
            .filter(|enemy| would_leave(view, enemy) && enemy.body.is_within(&line, ALARM));
        let drawn_off = guards.map(worth::of).sum::<f64>();
        view.army(side).filter(|unit| would_leave(view, unit) && is_free(unit)).filter_map(move |unit| {
            let (own, moves) = (worth::of(unit), unit.body.distance(&line) / unit.march().get().max(1.0));
            let gain = (drawn_off - own) / places.len() as f64 - ABSENCE * own * moves.ceil();
            // Toward the middle, so that a corner of the unit does not reach the edge beside it.
            let at = line.nearest(unit.body.center).lerp(line.center, 0.5);
            (gain > 0.0 && drawn_off > 2.0 * own && moves < FURTHEST.min(turns_left(view) - 1.0))
                .then_some((gain, unit.id, at))
        })
    });
    best(raids, |raid| raid.0).map(|((_, unit, at), _)| (unit, at))
}

pub fn ride(Brief { view, unit, plan, .. }: Brief) -> Option<Choice> {
    let (_, at) = plan.raid.filter(|raid| raid.0 == unit.id)?;
    let route = movement::route_to(view, unit, &Route::default(), at, unit.move_left(view.options()));
    let order = Order::Move { unit: unit.id, route };
    let Ok(Plan::Move(ride)) = check(view, &order) else { return None };
    let gained = unit.body.distance_to(at) - unit.layout.body(ride.end()).distance_to(at);
    (ride.contact.is_none() && gained > 0.0).then(|| Choice::new(order, Why::Raid))
}
