//! A unit's best few moves, for a player who tries them out.

use super::appraisal::Appraisal;
use super::{end_of, places, routes};
use crate::ai::captain::prelude::*;

/// The cosine of the greatest angle between two facings that count as the same.
const SAME_FACING: f64 = 0.8;

/// Up to `count` moves that attack nobody. A move is left out if a better one ends within a third of a move of it, with
/// the same facing.
pub fn marches(briefing: Briefing, count: usize) -> Vec<Order> {
    let (appraisal, Briefing { view, unit, .. }) = (Appraisal::new(briefing), briefing);
    let allowance = unit.move_left(view.options());
    let places = places::within(&appraisal, allowance).into_iter();
    let mut places: Vec<_> = places.map(|place| (appraisal.scores(&place).total(), place)).collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let are_alike = |a: &Rect, b: &Rect| {
        a.center.distance(b.center) < unit.stride() / 3.0 && a.forward.dot(b.forward) > SAME_FACING
    };
    let mut taken = Vec::new();
    let orders = places.into_iter().filter_map(|(_, place)| {
        (!taken.iter().any(|better| are_alike(better, &place.body))).then_some(())?;
        let (order, plan) = routes::short_of_friends(view, unit, place.route(), allowance)?;
        are_alike(&end_of(view, unit, &plan)?.body, &place.body).then_some(())?;
        taken.push(place.body);
        Some(order)
    });
    orders.take(count).collect()
}
