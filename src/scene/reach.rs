//! The shapes that show how far a unit can move, charge and shoot.

use super::prelude::*;
use crate::battle::core::fire::{blast, catapult, missile};
use crate::battle::core::movement;
use crate::battle::scale::mass::approach;
use crate::battle::{Purpose, Route};

fn arc(center: Vector, radius: f64, from: Angle, degrees: f64) -> impl DoubleEndedIterator<Item = Vector> {
    let steps = (degrees.abs() / 3.0).ceil().max(1.0) as u32;
    (0..=steps).map(move |step| {
        center + from.turned(degrees * f64::from(step) / f64::from(steps)).forward() * radius
    })
}

/// The area between two ranges and two bearings. `near` and `far` hold matching points on its two edges.
#[derive(Clone, Debug)]
pub struct Band {
    pub near: Vec<Vector>,
    pub far: Vec<Vector>,
}

impl Band {
    fn sector(from: Pose, (left, right): (f64, f64), (nearest, furthest): (f64, f64)) -> Self {
        let edge = |radius| arc(from.at(), radius, from.facing.turned(-left), left + right).collect();
        Self { near: edge(nearest), far: edge(furthest) }
    }

    /// Whether `place` is inside the far edge. Valid only for a band that covers a full circle.
    pub fn surrounds(&self, place: Vector) -> bool {
        let crosses = |edge: &&[Vector]| {
            let (a, b) = (edge[0] - place, edge[1] - place);
            (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > a.y)
        };
        self.far.windows(2).filter(crosses).count() % 2 == 1
    }

    /// Trims the start of each ray to exclude the area that `others` cover.
    fn outside(mut self, others: &[Self]) -> Self {
        for (near, &far) in self.near.iter_mut().zip(&self.far) {
            let mut steps = (0..40).map(|step| near.lerp(far, f64::from(step) / 40.0));
            *near = steps.find(|&at| !others.iter().any(|other| other.surrounds(at))).unwrap_or(far);
        }
        self
    }

    pub fn outline(&self) -> Vec<Vector> {
        let is_ring =
            self.far.first().zip(self.far.last()).is_some_and(|(first, last)| first.distance(*last) < 0.01);
        let mut outline: Vec<_> =
            self.far.iter().chain(self.near.iter().rev().filter(|_| !is_ring)).copied().collect();
        outline.dedup();
        outline
    }
}

/// Everywhere within `reach` of a round base.
fn all_round(unit: &Unit, reach: Inches) -> Band {
    let center = Pose::new(unit.body.center, unit.pose.facing);
    Band::sector(center, (180.0, 180.0), (0.0, unit.body.half.x + reach.get()))
}

/// Where a unit can shoot, throw or cast from where it stands.
pub fn of_fire(unit: &Unit) -> Vec<Band> {
    let from = Pose::new(blast::origin(unit), unit.pose.facing);
    match (blast::kind(unit), unit.troop().missile()) {
        (Some(BlastKind::Stone | BlastKind::Ball), _) => {
            vec![Band::sector(from, (catapult::ARC, catapult::ARC), blast::ranges(unit))]
        }
        (Some(_), _) => vec![Band::sector(from, (180.0, 180.0), blast::ranges(unit))],
        (None, Some(weapon)) if unit.troop().is_lone() => vec![all_round(unit, weapon.range)],
        (None, Some(weapon)) => missile::fronts(unit)
            .map(|(front, _)| Band::sector(front, missile::arc(unit), (0.0, weapon.range.get())))
            .collect(),
        (None, None) => Vec::new(),
    }
}

/// The area that a charge could reach, ignoring terrain and other units.
pub fn of_charge(unit: &Unit) -> Band {
    let charge = unit.pace().charge;
    if unit.troop().is_lone() {
        return all_round(unit, unit.wings().map_or(charge, |wings| wings.pace.max(charge)));
    }
    let ([left, right, ..], facing) = (unit.body.corners(), unit.pose.facing);
    let edge = |radius| {
        arc(left, radius, facing.turned(-approach::CURVE), approach::CURVE)
            .chain(arc(right, radius, facing, approach::CURVE))
            .collect()
    };
    Band { near: edge(0.0), far: edge(charge.get()) }
}

pub(super) fn of_unit(view: &View, unit: &Unit, allowance: Inches) -> Vec<Band> {
    let route = |beyond| movement::route_to(view, unit, &Route::default(), beyond, allowance);
    vec![fan(view, unit, allowance, view.bearer(unit).body.center, route)]
}

/// A single figure's movement range, with an extra band beyond each doorway or stair that he can reach.
pub(super) fn of_man(view: &View, unit: &Unit, allowance: Inches) -> Vec<Band> {
    // He can walk around friends, so they are removed before computing his range.
    let mut alone = view.clone();
    let friends = view.army(unit.side()).filter(|friend| friend.id != unit.id);
    friends.for_each(|friend| alone.units.change(friend.id, |friend| friend.state.figures.clear()));
    let mut bands = vec![fan(&alone, unit, allowance, unit.body.center, Route::to)];
    for gate in gates(view).filter(|gate| gate.distance(unit.body.center) < allowance.get()) {
        let there = movement::route_to(&alone, unit, &Route::default(), gate, allowance);
        let plan = movement::plan_route(&alone, unit, &there, Purpose::March, allowance);
        if plan.is_ok_and(|plan| plan.stop.is_none()) {
            let band = fan(&alone, unit, allowance, gate, |beyond| there.clone().then(beyond, false));
            let band = band.outside(&bands);
            bands.push(band);
        }
    }
    bands
}

/// Just inside and outside each open door, and the two ends of each stair.
fn gates(view: &View) -> impl Iterator<Item = Vector> {
    let features = (0..).zip(&view.ground().features);
    let gates = features.filter_map(|(at, feature)| {
        let (spine, _) = feature.region.spine()?;
        let (first, last) = (spine[0], spine[spine.len() - 1]);
        let along = (last - first).normalize_or_zero();
        match feature.kind {
            TerrainKind::Stair => Some([first - along * 0.3, last + along * 0.3]),
            _ if !view.progress.open_doors.contains(&at) => None,
            _ => Some([1.0, -1.0].map(|way| first.midpoint(last) + along.perp() * way)),
        }
    });
    gates.flatten()
}

/// The area reached by trying `route` in every direction from `center`.
fn fan(view: &View, unit: &Unit, allowance: Inches, center: Vector, route: impl Fn(Vector) -> Route) -> Band {
    let furthest = |beyond: Vector| {
        let direction = (beyond - center).normalize();
        let end = movement::plan_route(view, unit, &route(beyond), Purpose::March, allowance)
            .map(|plan| unit.layout.body(plan.last()));
        let lead = |body: Rect| (body.center - center).dot(direction).max(0.0) + body.half.y;
        center + direction * end.map_or(0.0, lead)
    };
    let radius = allowance.get() + unit.pace().road.get() + 0.1;
    let far: Vec<_> = arc(center, radius, unit.pose.facing, 360.0).map(furthest).collect();
    Band { near: vec![center; far.len()], far }
}

/// The line `margin` out from a base, such as the edge of a zone of control.
pub fn around(body: &Rect, margin: f64) -> Vec<Vector> {
    if body.round {
        return arc(body.center, body.half.x + margin, Angle::default(), 357.0).collect();
    }
    let facing = Angle::of(body.forward);
    let rounded = |(corner, turn): (Vector, f64)| {
        [0.0, 22.5, 45.0, 67.5, 90.0].map(|part| corner + facing.turned(turn + part).forward() * margin)
    };
    body.corners().into_iter().zip([-90.0, 0.0, 90.0, 180.0]).flat_map(rounded).collect()
}
