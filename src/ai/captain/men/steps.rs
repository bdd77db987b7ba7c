//! The moves that a single figure could make without attacking.

use super::{MoveChooser, detour};
use crate::ai::captain::prelude::*;
use crate::rules::TerrainKind;

/// Inches that a move is kept short of a limit.
const MARGIN: f64 = 0.05;
/// Inches that a shooter leaves between himself and a shut door.
const ROOM_AT_A_DOOR: f64 = 3.0;

impl MoveChooser<'_> {
    /// The inches that he should go `ahead`, if a shut door is within `far`. A shooter leaves room at the door for a
    /// friend who fights hand to hand.
    fn room_before_a_door(&self, ahead: Vector, far: f64) -> Option<f64> {
        let Briefing { view, unit, .. } = self.hazards.briefing;
        let (here, to) = (unit.body.center, unit.body.center + ahead * (far + unit.body.half.x));
        let doors = view.features_along(here, to, 0.0).filter(|it| it.kind == TerrainKind::Door);
        let door = doors.filter_map(|it| Some(it.region.spans(here, to).first()?.0)).reduce(f64::min)?;
        let goes_first = |friend: &Unit| {
            friend.is_unengaged() && !friend.is_shooter() && friend.body.is_within(&unit.body, far)
        };
        let gives_way = self.shoots() && view.friends_near(unit, &unit.body, far).any(goes_first);
        Some(door - unit.body.half.x - if gives_way { ROOM_AT_A_DOOR } else { MARGIN })
    }

    /// Candidate moves, toward the goal and in every other direction. Each is its destination (`None` to follow the
    /// path to the goal), the inches that it takes, and the base at its end.
    pub(super) fn steps(&self, allowance: Inches) -> Vec<(Option<Vector>, Inches, Rect)> {
        let Briefing { view, unit, .. } = self.hazards.briefing;
        let (here, all) = (unit.body.center, allowance.get() - MARGIN);
        let half = all.min(unit.march().get() / 2.0 - MARGIN);
        let ahead = self.goal.way.heading(here);
        let ring = [(1.0, 1.0), (1.0, -1.0), (0.0, 1.0), (0.0, -1.0), (-1.0, 1.0), (-1.0, -1.0), (-1.0, 0.0)];
        let ring = ring.map(|(on, aside)| (ahead * on + ahead.perp() * aside).normalize());
        let steps = ring.into_iter().flat_map(|way| [all, half, 0.4 * half].map(|far| (way, far)));
        let steps =
            steps.filter(|_| self.hazards.is_near() || !self.goal.way.is_straight()).map(|(way, far)| {
                let far = unit.body.room_on(view.ground().size, way, far).unwrap_or(far);
                (Some(here + way * far), Inches::new(far), unit.body.shifted(way * far))
            });
        let room = self.room_before_a_door(ahead, all);
        let onward = [all, 0.85 * all, 0.7 * all, half, 0.66 * half, 0.33 * half].map(|far| {
            let far = far.min(self.start + 1.0).min(room.unwrap_or(all));
            (None, Inches::new(far), Rect { center: self.goal.way.after(here, far), ..unit.body })
        });
        let door = room.filter(|&room| (0.0..self.start).contains(&room)).map(|room| here + ahead * room);
        let posts = self.teamwork.places().chain(door).filter(|at| at.distance(here) < all);
        let posts = posts
            .map(|at| (Some(at), Inches::new(at.distance(here) + MARGIN), Rect { center: at, ..unit.body }));
        onward.into_iter().chain(steps).chain(posts).filter(|step| step.1.get() > 0.3).collect()
    }

    /// Plans a move to `to`, or else toward the goal, and returns it with a route that ends where the plan does.
    pub(super) fn plan(&self, to: Option<Vector>, allowance: Inches) -> Option<(Route, MovePlan)> {
        let Briefing { view, unit, .. } = self.hazards.briefing;
        let route = to.map_or_else(|| self.goal.way.route(view, unit, allowance.get()), Route::to);
        let plan = detour::march_clear(view, unit, route, allowance)?;
        (plan.contact.is_none() && plan.joins.is_none() && plan.distance > Inches::ZERO)
            .then(|| (detour::route_of(unit, &plan, 0.0), plan))
    }
}
