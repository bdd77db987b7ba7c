//! Candidate positions for a unit, ignoring obstacles. Only the best of them are planned in full.

use super::appraisal::Appraisal;
use crate::ai::captain::prelude::*;
use crate::battle::core::movement::Mover;
use crate::geometry::Pose;

/// Angles just under each one at which the cost of a turn goes up.
const PRICE_STEPS: [f64; 4] = [22.0, 44.5, 89.5, 180.0];
/// Inches that a move is kept short of a limit.
const MARGIN: f64 = 0.05;

#[derive(Clone, Copy)]
pub struct Place {
    pub body: Rect,
    /// The inches of this turn's move used on arrival, and the part of them spent on distance, which causes fatigue.
    pub used: Inches,
    pub spent: Inches,
    /// Whether the unit has taken its split-move shot.
    pub has_shot: bool,
    /// Whether the move is a sidestep (`None` if the unit stays in place), and the facing that it ends with.
    sidestep: Option<bool>,
    face: Option<Angle>,
}

impl Place {
    pub fn current(view: &View, unit: &Unit) -> Self {
        Self {
            body: Rect { center: view.bearer(unit).body.center, ..unit.body },
            used: unit.used(view.options()),
            spent: unit.activity.spent,
            has_shot: unit.activity.split_move,
            sidestep: None,
            face: None,
        }
    }

    pub fn after(view: &View, unit: &Unit, plan: &MovePlan) -> Self {
        let was = Self::current(view, unit);
        let body = unit.layout.body(plan.end());
        Self { body, used: was.used + plan.cost(), spent: was.spent + plan.spent, ..was }
    }

    /// The unit after a march of `inches` to `body`.
    pub fn reached(view: &View, unit: &Unit, body: Rect, inches: Inches) -> Self {
        let was = Self::current(view, unit);
        Self { body, used: was.used + inches, spent: was.spent + inches, ..was }
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.body.front(), Angle::of(self.body.forward))
    }

    pub fn route(&self) -> Route {
        let route = Route { face: self.face, ..Route::default() };
        self.sidestep.into_iter().fold(route, |route, sidestep| route.then(self.body.center, sidestep))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.body.front().distance_squared(other.body.front()) < 0.01
            && (self.used - other.used).get().abs() < MARGIN
    }
}

struct PlaceGenerator<'a> {
    view: &'a View,
    unit: &'a Unit,
    start: Place,
    allowance: f64,
    /// The point that the unit should end up facing.
    look: Option<Vector>,
    places: Vec<Place>,
}

impl PlaceGenerator<'_> {
    fn price(&self, degrees: f64) -> f64 {
        self.unit.further_turn_cost(degrees, self.view.options()).get()
    }

    /// Adds a place for each of `shares` of the move, turning by `turn` and then going ahead, or sidestepping along
    /// `way`. The unit pays for `total` degrees of turning, and uses any left over to face the enemy.
    fn go(&mut self, turn: f64, way: Option<Vector>, total: f64, shares: &[f64]) {
        let Self { view, unit, start, .. } = *self;
        let (price, facing) = (self.price(total), unit.pose.facing.turned(turn));
        let ahead = if turn == 0.0 { unit.body.forward } else { facing.forward() };
        let rate = if way.is_some() && unit.is_formed() { 2.0 } else { 1.0 };
        let (direction, body) = (way.unwrap_or(ahead), Rect { forward: ahead, ..start.body });
        let spare = total - if unit.is_paused() { 0.0 } else { turn.abs() };
        for &share in shares {
            let wanted = ((self.allowance * share - price - MARGIN) / rate).max(0.0);
            let room = body.room_on(view.ground().size, direction, wanted + 1.0).map(|room| room - 1.0);
            let far = room.map_or(wanted, |room| room.clamp(0.0, wanted));
            if price > self.allowance || !wanted.is_finite() || (far < 0.5 && share > 0.0) {
                continue;
            }
            let mut body = body.shifted(direction * far);
            let wanted =
                self.look.filter(|_| spare > 4.0).map(|look| facing.turn_to(Angle::of(look - body.center)));
            let face = wanted
                .filter(|wanted| wanted.abs() > 4.0)
                .map(|wanted| facing.turned(wanted.clamp(-spare, spare)));
            body.forward = face.map_or(ahead, Angle::forward);
            let (spent, sidestep) = (Inches::new(far * rate), (far > 0.0).then_some(way.is_some()));
            if sidestep.is_some() || face.is_some() {
                let used = start.used + spent + Inches::new(price);
                self.places.push(Place { body, used, spent: start.spent + spent, sidestep, face, ..start });
            }
        }
    }

    /// The most degrees that the unit can turn in all, for the same cost as turning by `turn`.
    fn band(&self, turn: f64) -> f64 {
        let paid = if self.unit.is_paused() { 0.0 } else { turn.abs() } + self.unit.activity.turned;
        if paid == 0.0 && !self.view.options().free_turn && self.unit.is_formed() {
            return 0.0;
        }
        let top = PRICE_STEPS.into_iter().find(|&step| paid <= step && self.unit.is_formed());
        top.map_or(360.0, |top| top - self.unit.activity.turned)
    }
}

pub fn within(appraisal: &Appraisal, allowance: Inches) -> Vec<Place> {
    let Briefing { view, unit, .. } = appraisal.briefing;
    let start = Place::current(view, unit);
    let (allowance, look) = (allowance.get(), appraisal.look);
    let mut fan = PlaceGenerator { view, unit, start, allowance, look, places: Vec::with_capacity(64) };
    let toward = |line: Vector| unit.pose.facing.turn_to(Angle::of(line));
    // Ignore small turns, or neighbors wheeling toward the same goal would block each other.
    let onward = toward(appraisal.goal.way.heading(start.body.center));
    let onward = if onward.abs() > 6.0 { onward } else { 0.0 };
    let quiet = appraisal.is_quiet();
    let shares: &[f64] = if quiet { &[1.0, 0.5] } else { &[1.0, 0.83, 0.66, 0.5, 0.33, 0.17] };
    fan.go(onward, None, fan.band(onward), shares);
    if let Some(room) = appraisal.room_in_line().filter(|room| (1.0..allowance).contains(room)) {
        fan.go(onward, None, fan.band(onward), &[room / allowance]);
    }
    for turn in [0.0, 22.0, -22.0, 44.5, -44.5, 89.5, -89.5] {
        let shares: &[f64] = if turn == 0.0 && !quiet { &[1.0, 0.75, 0.5, 0.25] } else { &[1.0, 0.5] };
        if (turn - onward).abs() > 6.0 {
            fan.go(turn, None, fan.band(turn), shares);
        }
    }
    let (right, back) = (unit.body.right(), -unit.body.forward);
    for way in [right, -right, back] {
        fan.go(0.0, Some(way), fan.band(0.0), &[1.0, 0.5]);
    }
    let rest = if unit.is_formed() && !unit.is_paused() { &[180.0][..] } else { &[135.0, -135.0, 180.0] };
    rest.iter().for_each(|&turn| fan.go(turn, None, fan.band(turn), &[1.0, 0.5]));
    if look.is_some() && unit.is_formed() {
        // Move obliquely and then turn back to face the enemy, or only turn on the spot.
        for turn in [44.5, -44.5] {
            fan.go(turn, None, fan.band(89.0), &[1.0]);
        }
        PRICE_STEPS.into_iter().for_each(|step| fan.go(0.0, None, step - unit.activity.turned, &[0.0]));
    }
    for at in appraisal.landmarks() {
        let (turn, far) = (toward(at - start.body.center), at.distance(start.body.center));
        let share = (far + fan.price(fan.band(turn)) + MARGIN) / allowance;
        fan.go(turn, None, fan.band(turn), &[share.min(1.0)]);
    }
    if let Some(enemy) = appraisal.must_not_back_from() {
        let gap = |place: &Place| place.body.center.distance(enemy);
        fan.places.retain(|place| gap(place) < gap(&start) + 1.0 || appraisal.progress(&place.body) > 0.0);
    }
    fan.places
}

/// Where the second half of a split move might end.
pub fn ways_out(view: &View, unit: &Unit, pause: &Place) -> impl Iterator<Item = Place> {
    let (half, table, pause) = (unit.march().half(), view.ground().size, Place { has_shot: true, ..*pause });
    let (ahead, right) = (pause.body.forward, pause.body.right());
    let ways = [-ahead, right, -right, (right - ahead).normalize(), (-right - ahead).normalize()];
    let rides = ways.map(|forward| {
        let body = Rect { forward, ..pause.body };
        let far = Mover::of(view, unit).ground_ahead(&body, half.get());
        let far = body.room_on(table, forward, far).unwrap_or(far);
        let (used, spent) = (pause.used + half, pause.spent + Inches::new(far));
        Place { body: body.shifted(forward * far), used, spent, ..pause }
    });
    rides.into_iter().chain([pause])
}
