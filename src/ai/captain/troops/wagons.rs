//! Driving a wagon, and taking one.

use crate::ai::captain::navigator::Way;
use crate::ai::captain::prelude::*;
use crate::battle::modules::wagons;
use crate::rules::TerrainKind;

/// `None` leaves the unit to choose as usual.
pub fn choose(briefing: Briefing) -> Option<Choice> {
    let Briefing { view, unit, .. } = briefing;
    view.scenario.has_wagons.then_some(())?;
    if unit.spec.is_wagon { Some(drive(briefing).unwrap_or_default()) } else { take(briefing) }
}

/// The move that gets nearest to the wagon's destination, by road or not, without going ahead of its friends into danger.
fn drive(Briefing { view, unit, plan, .. }: Briefing) -> Option<Choice> {
    let (mission, from) = (plan.mission(unit)?, unit.body.center);
    let (way, march) = (Way::to(view, unit, mission.at), unit.march().get());
    let paces = [2.0, 1.5, 1.0, 0.5].map(|share| share * march);
    let ahead = paces.map(|far| way.after(from, far.min(way.distance(from))));
    let roads = view.ground().of_kind(TerrainKind::Road).flat_map(|road| ahead.map(|at| road.crest(at)));
    let aside = [-60.0, -30.0, 30.0, 60.0]
        .map(|turn| from + Angle::of(way.heading(from)).turned(turn).forward() * march);
    // It waits a turn for the way to clear before it turns aside.
    let has_waited = unit.history.moved.unwrap_or(0) + 1 < view.turn();
    let aside = aside.into_iter().filter(|_| has_waited);
    let moves = ahead.into_iter().chain(roads).chain(aside).filter_map(|to| {
        moves::checked_march(view, unit, movement::route_to(view, unit, &Route::default(), to, unit.march()))
    });
    let is_exposed = |body: &Rect| {
        let nearest = |side| {
            view.army(side)
                .filter(|it| it.is_steady())
                .map(|it| (it.body.distance(body), it.stride()))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        nearest(unit.side().other())
            .is_some_and(|(gap, stride)| gap < stride && nearest(unit.side()).is_none_or(|own| own.0 > gap))
    };
    let score = |body: &Rect| {
        let by_road =
            if view.ground().is(TerrainKind::Road, body.center) && !has_waited { march / 2.0 } else { 0.0 };
        by_road - way.distance(body.center) - if is_exposed(body) { 2.0 * march } else { 0.0 }
    };
    let end = |plan: &MovePlan| score(&unit.layout.body(plan.end()));
    let (order, _) =
        best(moves, |(_, plan)| end(plan)).filter(|(_, plan)| end(plan) > score(&unit.body) + 0.2)?;
    Some(Choice::new(order, mission.why))
}

/// A move that ends touching a wagon that a victory condition names, if no enemy touches it.
fn take(Briefing { view, unit, .. }: Briefing) -> Option<Choice> {
    let is_prey = |wagon: &&Unit| {
        wagon.spec.is_wagon
            && wagon.spec.is_named_in_a_goal
            && unit.is_steady()
            && wagon.body.is_within(&unit.body, unit.march().get())
            && Side::BOTH
                .into_iter()
                .all(|side| wagons::touching(view, wagon, side).is_none_or(|it| it.id == unit.id))
    };
    let why = Why::Module("take a wagon that nobody guards");
    view.army(unit.side().other()).filter(is_prey).find_map(|wagon| {
        if unit.body.is_within(&wagon.body, wagons::TOUCHING) {
            return Some(Choice::new(None, why));
        }
        let places = [wagon.body.center].into_iter().chain(wagon.body.corners());
        let mut moves = places.filter_map(|to| moves::checked_march(view, unit, Route::to(to)));
        let touches = |plan: &MovePlan| {
            plan.contact.is_none() && unit.layout.body(plan.end()).is_within(&wagon.body, wagons::TOUCHING)
        };
        Some(Choice::new(moves.find(|(_, plan)| touches(plan))?.0, why))
    })
}
