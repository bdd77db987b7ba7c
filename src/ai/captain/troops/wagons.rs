//! Driving a wagon, guarding one, and taking one.

use crate::ai::captain::navigator::Way;
use crate::ai::captain::prelude::*;
use crate::battle::modules::{goals, wagons};
use crate::rules::TerrainKind;

/// A wagon keeps this near to its escort, in inches, while an enemy is within `WARY` moves of it.
const WITH_THE_ESCORT: f64 = 3.0;
const WARY: f64 = 2.5;

/// `None` leaves the unit to choose as usual.
pub fn choose(briefing: Briefing) -> Option<Choice> {
    let Briefing { view, unit, .. } = briefing;
    view.scenario.has_wagons.then_some(())?;
    if unit.spec.is_wagon {
        Some(drive(briefing).unwrap_or_default())
    } else {
        take(briefing).or_else(|| guard(briefing))
    }
}

fn steady(view: &View, side: Side) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(|it| it.is_steady())
}

/// Whether an enemy could take a wagon of `side` at `body` in his next move: no friend touches it, or bars his way.
fn is_exposed(view: &View, side: Side, body: &Rect, guards: &[&Unit]) -> bool {
    let can_take = |enemy: &Unit| {
        let lane = Rect::along(enemy.body.center, body.center, 1.0);
        !enemy.in_melee()
            && enemy.body.is_within(body, enemy.march().get() + wagons::TOUCHING)
            && guards.iter().all(|guard| !guard.body.overlaps(&lane))
    };
    guards.iter().all(|guard| !guard.body.is_within(body, wagons::TOUCHING))
        && steady(view, side.other()).any(can_take)
}

/// A march that ends touching a wagon, and no enemy.
fn march_to_touch(view: &View, unit: &Unit, wagon: &Unit) -> Option<Order> {
    let places = [wagon.body.center].into_iter().chain(wagon.body.corners());
    let mut moves = places.filter_map(|to| moves::checked_march(view, unit, Route::to(to)));
    let touches = |plan: &MovePlan| {
        plan.contact.is_none()
            && plan.joins.is_none()
            && unit.layout.body(plan.end()).is_within(&wagon.body, wagons::TOUCHING)
    };
    moves.find(|(_, plan)| touches(plan)).map(|(order, _)| order)
}

/// Stands by a wagon that the enemy could otherwise take, facing him, or goes to it. Horse are left free to attack.
fn guard(Briefing { view, unit, .. }: Briefing) -> Option<Choice> {
    (unit.is_steady() && unit.troop().is_foot_in_ranks()).then_some(())?;
    let others: Vec<_> = steady(view, unit.side()).filter(|it| it.id != unit.id).collect();
    let why = Why::Module("guard a wagon that the enemy could take");
    let is_in_need = |it: &&Unit| {
        it.spec.is_wagon && it.spec.is_named_in_a_goal && is_exposed(view, unit.side(), &it.body, &others)
    };
    let in_need: Vec<_> = view.army(unit.side()).filter(is_in_need).collect();
    if in_need.iter().any(|wagon| unit.body.is_within(&wagon.body, wagons::TOUCHING)) {
        let enemy = view.nearest_enemy(unit)?;
        let turn =
            moves::checked_march(view, unit, Route::facing(Angle::of(enemy.body.center - unit.body.center)));
        let is_turned = unit.body.side_struck_from(enemy.body.center) == Aspect::Front;
        return Some(Choice::new(turn.filter(|_| !is_turned).map(|(order, _)| order), why));
    }
    // Missile troops go to a wagon's help. The rest are wanted in the line.
    unit.is_shooter().then_some(())?;
    in_need.iter().find_map(|wagon| march_to_touch(view, unit, wagon)).map(|order| Choice::new(order, why))
}

/// The move that gets nearest to the wagon's destination, by road or not, without leaving its escort near the enemy.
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
    let escort: Vec<_> = steady(view, unit.side()).collect();
    let to_friends = escort.iter().filter(|it| it.body.is_within(&unit.body, march)).map(|it| it.body.center);
    let moves = ahead.into_iter().chain(roads).chain(aside).chain(to_friends).filter_map(|to| {
        let route = movement::route_to(view, unit, &Route::default(), to, unit.march());
        moves::checked_march(view, unit, route)
    });
    let risk = |body: &Rect| {
        let arrives = goals::exits(view, unit).any(|to| goals::has_reached(&view.scenario, body, to));
        let is_wary = steady(view, unit.side().other()).any(|it| it.body.is_within(body, WARY * it.stride()));
        let strayed = escort.iter().map(|it| it.body.distance(body) - WITH_THE_ESCORT).reduce(f64::min);
        match strayed {
            _ if arrives => 0.0,
            _ if is_exposed(view, unit.side(), body, &escort) => 4.0 * march,
            Some(strayed) if is_wary => (2.0 * strayed).clamp(0.0, 3.0 * march),
            _ => 0.0,
        }
    };
    let score = |body: &Rect| {
        let by_road =
            if view.ground().is(TerrainKind::Road, body.center) && !has_waited { march / 2.0 } else { 0.0 };
        by_road - way.distance(body.center) - risk(body)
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
        march_to_touch(view, unit, wagon).map(|order| Choice::new(order, why))
    })
}
