//! What a group can be told to do, and how a drag is read as one of those things.

use super::{End, Front};
use crate::rules::Formation;
use crate::ui::controls::{DEAD_ZONE, HALF_MOVE_SNAP, half_move_left};
use crate::ui::prelude::*;

/// A drag within this many degrees of straight ahead, back or sideways snaps to that.
const STRAIGHT: f64 = 4.0;
/// A wheel within this many degrees of an angle at which the cost of turning changes snaps to that angle.
const WHEEL_SNAP: f64 = 1.5;
/// An advance is a whole number of these inches, and a wheel of these degrees.
pub(super) const ADVANCE_STEP: f64 = 0.05;
pub(super) const WHEEL_STEP: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maneuver {
    /// Every unit goes the same way and keeps its facing.
    Advance {
        way: Vector,
        inches: f64,
    },
    /// Positive degrees are to the right.
    Wheel {
        about: End,
        degrees: f64,
    },
    /// The units form one line on this front.
    Form(Front),
    FaceAbout,
    Reform(Formation),
    /// If nobody can charge, the group goes by `drag`, but only if that brings it into contact.
    Charge {
        target: UnitId,
        drag: Option<Vector>,
    },
}

impl Maneuver {
    /// `start` is the table before the group's move, and `movers` are where they stand now.
    pub fn advance(start: &View, movers: &[&Unit], drag: Vector) -> Option<Self> {
        let ranks = movers.iter().filter(|unit| !unit.scale_facts().turns_freely);
        let mut ways = ranks
            .flat_map(|unit| [unit.body.forward, unit.body.right(), -unit.body.forward, -unit.body.right()]);
        let straight = ways.find(|way| way.angle_to(drag).to_degrees().abs() < STRAIGHT);
        let way = straight.unwrap_or(drag.normalize_or_zero());
        let halves = movers.iter().filter_map(|unit| {
            let gone = (unit.body.center - start[unit.id].body.center).dot(way);
            Some(half_move_left(start, &start[unit.id])?.get() - gone)
        });
        let half =
            halves.filter(|&half| (half..half + HALF_MOVE_SNAP).contains(&drag.length())).reduce(f64::min);
        let steps =
            half.map_or((drag.length() / ADVANCE_STEP).round(), |half| (half / ADVANCE_STEP + 0.01).floor());
        let inches = steps * ADVANCE_STEP;
        (inches > DEAD_ZONE).then_some(Self::Advance { way, inches })
    }

    pub fn wheel(about: End, degrees: f64) -> Option<Self> {
        let notch = [22.5, 45.0, 90.0].into_iter().find(|notch| (degrees.abs() - notch).abs() < WHEEL_SNAP);
        let degrees = notch.map_or(degrees.round(), |notch| notch * degrees.signum());
        (degrees.abs() >= 1.0).then_some(Self::Wheel { about, degrees })
    }

    /// The wheel made by dragging the handle at `end` from one place to another.
    pub fn wheel_by_handle(front: &Front, end: End, [from, to]: [Vector; 2]) -> Option<Self> {
        let pivot = front.end(end.other());
        Self::wheel(end.other(), (from - pivot).angle_to(to - pivot).to_degrees())
    }

    /// The forward wheel that ends with the line facing the way that `place` lies from its middle.
    pub fn wheel_toward(front: &Front, place: Vector) -> Option<Self> {
        let degrees = front.facing.forward().angle_to(place - front.middle()).to_degrees();
        Self::wheel(if degrees > 0.0 { End::Right } else { End::Left }, degrees)
    }

    /// A line drawn nearly parallel to the group's front is made parallel, so that nobody has to turn.
    pub fn form(front: &Front, line: [Vector; 2]) -> Option<Self> {
        let drawn = front.redrawn(line);
        let ends = [-0.5, 0.5].map(|part| drawn.middle() + front.right() * drawn.width() * part);
        let parallel = front.facing.turn_to(drawn.facing).abs() < STRAIGHT;
        (drawn.width() > DEAD_ZONE).then_some(Self::Form(if parallel {
            Front { ends, ..*front }
        } else {
            drawn
        }))
    }

    /// Whether it uses each unit's one move of the turn.
    pub fn is_a_march(self) -> bool {
        !matches!(self, Self::FaceAbout | Self::Reform(_))
    }

    /// Whether this gives the same orders as `other`. If `other` is a charge that can be made, the drag is ignored.
    pub(super) fn is_same_as(self, other: Self, charges: bool) -> bool {
        match (self, other) {
            (Self::Charge { target, .. }, Self::Charge { target: same, .. }) if charges => target == same,
            _ => self == other,
        }
    }

    /// Whether this is `limit` carried further.
    pub(super) fn goes_beyond(self, limit: Self) -> bool {
        match (self, limit) {
            (Self::Advance { way, inches }, Self::Advance { way: same, inches: most }) => {
                way == same && inches > most
            }
            (Self::Wheel { about, degrees }, Self::Wheel { about: same, degrees: most }) => {
                about == same && degrees / most > 1.0
            }
            _ => false,
        }
    }
}
