//! The slide from an enemy's zone of control into contact: which side is struck, where on it, and at what cost.

use super::contact;
use crate::battle::core::movement::terrain_cost;
use crate::battle::core::prelude::*;

/// The inches and the degrees of a slide that are free. More is paid for from the move.
const FREE_INCHES: f64 = 1.0;
const FREE_DEGREES: f64 = 45.0;
/// The minimum frontage in contact, and the frontage that a slide pays to reach if it can: three figures a side.
const LEAST_FRONTAGE: f64 = 1.0;
const FAIR_FRONTAGE: f64 = 2.0;
/// Inches between the places that are tried along an edge.
const STEP: f64 = 0.5;

/// How a unit approaches an enemy.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// Its front center as the move began, which decides the side struck.
    pub began: Vector,
    /// What it has left of its move.
    pub left: f64,
    /// It pays to meet as much frontage as it can, as a charge does unless the player shifts it.
    pub squarely: bool,
}

impl Approach {
    /// An approach from where the unit stands, with unlimited movement.
    pub fn free(unit: &Unit) -> Self {
        Self { began: unit.pose.at(), left: f64::MAX, squarely: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub contact: Contact,
    pub cost: f64,
    /// The inches of frontage that could be in contact but are not.
    pub shortfall: f64,
    /// Fewer than three figures a side would fight, though more could.
    pub is_glancing: bool,
}

/// The edge of `enemy` that is struck. One who faces all ways is met on his nearest side.
pub fn edge_struck(enemy: &Unit, began: Vector, arrived: Vector) -> Aspect {
    match enemy.faces_all_ways() {
        true => enemy.body.sector(arrived),
        false => enemy.body.side_struck_from(began),
    }
}

/// Where a unit that has reached `pose` ends up against `enemy`, edge to edge. Against his front, corner contact is
/// enough if something other than the unit's friends leaves no room for that.
pub fn plan(mover: &Mover, pose: Pose, enemy: &Unit, approach: Approach) -> Legal<Slide> {
    let edge = edge_struck(enemy, approach.began, pose.at());
    flush(mover, pose, enemy, edge, approach).or_else(|why| {
        let filled = enemy.engagement.contacts.iter().any(|contact| contact.1 == edge);
        // A lone figure has no frontage to meet, so any touch will do.
        let blocked = (why == Refusal::NoRoomAt(Aspect::Front) || enemy.troop().is_lone()) && !filled;
        let pose = blocked.then(|| corner_to(mover, pose, enemy)).flatten().ok_or(why)?;
        let edge = enemy.body.edge_toward(&mover.unit.layout.body(pose));
        let contact = Contact { enemy: enemy.id, edge, pose, began: approach.began.into(), as_front: true };
        Ok(Slide { contact, cost: 0.0, shortfall: f64::MAX, is_glancing: true })
    })
}

/// Plans the slide for a move or a continued charge that `enemy`'s zone of control has stopped.
pub fn after(mover: &Mover, plan: &MovePlan, enemy: UnitId) -> Legal<Slide> {
    let approach = Approach { began: plan.path[0].at(), left: plan.unspent().get(), squarely: false };
    self::plan(mover, plan.last(), &mover.view[enemy], approach)
}

/// Where the center of a front at `pose` would be, if it wheeled to `facing` about its nearest point to an edge.
fn wheeled(pose: Pose, body: &Rect, [from, to]: [Vector; 2], facing: Angle) -> Vector {
    let edge = Rect::along(from, to, 0.0);
    let across = |end: Vector| body.local(end).x.clamp(-body.half.x, body.half.x);
    let gap = |across: &f64| edge.distance_to(pose.at() + body.right() * *across);
    let points = [-body.half.x, body.half.x, across(from), across(to)];
    let pivot = points.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
    pose.at() + (body.right() - facing.forward().perp()) * pivot
}

/// Slides the unit's front flush against one edge of `enemy`, with as near the wanted frontage as possible.
pub fn flush(mover: &Mover, pose: Pose, enemy: &Unit, edge: Aspect, approach: Approach) -> Legal<Slide> {
    let Mover { view, unit, .. } = *mover;
    let (body, out, middle) = (unit.layout.body(pose), enemy.body.normal(edge), enemy.body.middle_of(edge));
    let (along, facing) = (out.perp(), Angle::of(-out));
    let start = wheeled(pose, &body, enemy.body.ends_of(edge), facing);
    let over = pose.facing.turn_to(facing).abs() - FREE_DEGREES;
    // Any turn beyond the free one costs at least an oblique.
    let turn_cost = if over > 0.05 { unit.turn_cost(over.max(45.0), view.options()).get() } else { 0.0 };

    // Places are offsets of its front center along the edge, from the middle.
    let (span, full) =
        (enemy.body.extent(along) + body.half.x, 2.0 * enemy.body.extent(along).min(body.half.x));
    let frontage = |offset: f64| (span - offset.abs()).min(full);
    let arrived = (start - middle).dot(along);
    let wanted = if approach.squarely {
        full
    } else {
        (span - arrived.abs() + FREE_INCHES).max(FAIR_FRONTAGE).min(full)
    };
    let best = arrived.clamp(wanted - span, span - wanted);
    let cost = |offset: f64| turn_cost + ((middle + along * offset).distance(start) - FREE_INCHES).max(0.0);
    let place = |offset: f64| {
        let end = Pose::new(middle + along * offset, facing);
        has_way(mover, &body, end, enemy).then_some(())?;
        let as_front = contact::is_guarded(view, enemy, edge);
        let contact = Contact { enemy: enemy.id, edge, pose: end, began: approach.began.into(), as_front };
        let is_glancing = !within(FAIR_FRONTAGE.min(full), frontage(offset));
        Some(Slide { contact, cost: cost(offset), shortfall: full - frontage(offset), is_glancing })
    };
    let affordable = |offset: &f64| within(cost(*offset), approach.left.max(0.0));
    if let Some(slide) = Some(best).filter(affordable).and_then(place) {
        return Ok(slide);
    }

    let play = span - LEAST_FRONTAGE.min(full);
    let steps = (play / STEP) as i32;
    let beside_friends = enemy.foes().map(|friend| &view[friend].body).flat_map(|friend| {
        [-1.0, 1.0]
            .map(|way| (friend.center - middle).dot(along) + way * (friend.extent(along) + body.half.x))
    });
    let offsets = (-steps..=steps).map(|step| f64::from(step) * STEP).chain(beside_friends);
    let mut offsets: Vec<_> =
        offsets.chain([arrived.clamp(-play, play)]).filter(|offset| within(offset.abs(), play)).collect();
    offsets.sort_by_cached_key(|&offset| {
        (Inches::new((wanted - frontage(offset)).max(0.0)), Inches::new((offset - arrived).abs()))
    });
    let (near, far): (Vec<f64>, Vec<f64>) = offsets.into_iter().partition(affordable);
    near.into_iter().find_map(place).ok_or_else(|| match far.into_iter().find_map(place) {
        Some(_) => Refusal::SideOutOfReach(edge),
        None => Refusal::NoRoomAt(edge),
    })
}

/// Whether the unit can slide to `end`. It may not pass through anything, or go round terrain that stops a move.
fn has_way(mover: &Mover, from: &Rect, end: Pose, enemy: &Unit) -> bool {
    let body = mover.unit.layout.body(end);
    let track = Rect::along(from.center, body.center, 0.0);
    let (way, length) = (body.front() - from.front()).normalize_and_length();
    let is_long = length > 2.0 * FREE_INCHES;
    mover.room_for(&body).is_ok()
        && mover.view.obstacles(mover.unit, &track, 0.0).all(|(_, base)| !track.overlaps(&base))
        && mover.closed_under(&track).is_none()
        && body.touches(&enemy.body)
        && !(is_long && terrain_cost::pay(mover, from, way, length, f64::MAX).stop.is_some())
}

/// Moves straight to the nearest point of contact.
pub fn corner_to(mover: &Mover, pose: Pose, enemy: &Unit) -> Option<Pose> {
    let body = mover.unit.layout.body(pose);
    if body.touches(&enemy.body) {
        return Some(pose);
    }
    let (direction, length) = body.gap(&enemy.body).normalize_and_length();
    let clear = mover.obstruction(&body, direction, length).map_or(length, |obstruction| obstruction.0);
    Some(pose.shifted(direction * clear)).filter(|&closed| {
        let body = mover.unit.layout.body(closed);
        body.touches(&enemy.body) && mover.room_for(&body).is_ok()
    })
}
