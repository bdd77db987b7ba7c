//! Following a road.

use crate::battle::core::prelude::*;

pub fn marches_in_column(unit: &Unit) -> bool {
    unit.ranks.formation == Formation::Column || unit.troop().is_on_wheels()
}

pub fn keeps_to_road(view: &View, unit: &Unit, route: &Route) -> bool {
    let is_road = |at| view.ground().at(at).any(|kind| kind == TerrainKind::Road || kind.is_crossing());
    let mut from = unit.body.center;
    marches_in_column(unit)
        && !unit.is_aloft()
        && unit.used(view.options()) == Inches::ZERO
        && !route.waypoints.is_empty()
        && route.waypoints.iter().all(|waypoint| {
            let (start, end) = (std::mem::replace(&mut from, waypoint.to.vector()), waypoint.to.vector());
            let steps = (start.distance(end) * 2.0).ceil().max(1.0) as u32;
            !waypoint.sidestep
                && (0..=steps).all(|step| is_road(start.lerp(end, f64::from(step) / f64::from(steps))))
        })
}

/// Whether a leg goes the way that the road under it does, within about 30°.
pub fn runs_along_road(view: &View, from: Vector, to: Vector) -> bool {
    let (middle, direction) = (from.midpoint(to), (to - from).normalize());
    let mut spines = view.ground().of_kind(TerrainKind::Road).filter_map(|road| road.spine());
    spines.any(|(spine, width)| {
        let mut stretches = spine.windows(2).map(|pair| Rect::along(pair[0], pair[1], width));
        stretches
            .any(|stretch| stretch.distance_to(middle) <= 1.0 && stretch.forward.dot(direction).abs() > 0.85)
    })
}

/// A route along a road, if both the unit and `place` are on the same one.
pub fn by_road(view: &View, unit: &Unit, place: Vector) -> Option<Route> {
    let from = unit.body.center;
    let road =
        view.ground().of_kind(TerrainKind::Road).find(|road| road.contains(from) && road.contains(place))?;
    let (spine, _) = road.spine().filter(|_| marches_in_column(unit))?;
    let leg_under = |at: Vector| {
        let off = |leg: &usize| Rect::along(spine[*leg], spine[leg + 1], 0.0).distance_to(at);
        (0..spine.len() - 1).min_by(|a, b| off(a).total_cmp(&off(b)))
    };
    let (first, last) = (leg_under(from)?, leg_under(place)?);
    let mut bends = spine[first.min(last) + 1..=first.max(last)].to_vec();
    if first > last {
        bends.reverse();
    }
    bends.retain(|bend| bend.distance(from) > 1.0 && bend.distance(place) > 1.0);
    Some(bends.into_iter().chain([place]).fold(Route::default(), |route, bend| route.then(bend, false)))
}
