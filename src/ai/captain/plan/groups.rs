//! Divides an army into lines of foot, each with its reserve. The horse beside a line are its wings.

use super::Plan;
use super::balance::center_of;
use crate::ai::captain::prelude::*;
use crate::battle::Outcome;
use crate::battle::core::movement::Mover;
use crate::rules::{Formation, TerrainKind, Walker};

/// Foot within so many inches of each other form one line.
const LINK: f64 = 9.0;
/// A unit belongs to a line only if the cosine between their facings is over this.
const PARALLEL: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    Left,
    Right,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The sign of an offset to this side.
    pub fn sign(self) -> f64 {
        [-1.0, 1.0][self as usize]
    }
}

/// A point and a direction, from which places are measured to the right (`x`) and ahead (`y`).
#[derive(Clone, Copy)]
pub struct Axis(Rect);

impl Axis {
    pub fn new(origin: Vector, forward: Vector) -> Self {
        Self(Rect::facing(origin, forward, Vector::ZERO))
    }

    /// From the middle of an army toward the middle of its enemy.
    pub fn of_army(view: &View, side: Side) -> Option<Self> {
        let middle = |side| center_of(view.army(side).filter(|unit| unit.is_steady()), |_| 1.0);
        let origin = middle(side)?;
        Some(Self::new(origin, (middle(side.other())? - origin).try_normalize()?))
    }

    pub fn local(&self, at: Vector) -> Vector {
        self.0.local(at)
    }

    pub fn world(&self, local: Vector) -> Vector {
        self.0.world(local)
    }

    pub fn wing_of(&self, unit: &Unit) -> Wing {
        Wing::BOTH[usize::from(self.local(unit.body.center).x > 0.0)]
    }
}

pub fn is_line_foot(unit: &Unit) -> bool {
    unit.troop().is_foot_in_ranks() && !unit.is_shooter() && !unit.is_fleeing()
}

pub fn is_wing_horse(unit: &Unit) -> bool {
    unit.troop().is_horse() && unit.troop().has_ranks() && !unit.is_shooter() && !unit.is_fleeing()
}

/// Two or more units of foot that move as one.
pub struct Line<'a> {
    pub facing: Angle,
    /// Its origin is the middle of the front rank.
    pub axis: Axis,
    /// From left to right.
    pub front: Vec<&'a Unit>,
    /// Those that stand behind another unit of the line.
    pub reserve: Vec<&'a Unit>,
}

/// Whether formed troops could march straight to `to`, with no river or closed ground on the way.
pub fn is_open_between(view: &View, unit: &Unit, to: Vector) -> bool {
    let lane = Rect::along(unit.body.front(), to, unit.body.width());
    let bars = |kind: TerrainKind| kind == TerrainKind::River || kind.is_closed(Walker::Formed);
    let mut features = view.features_along(unit.body.center, to, unit.body.half.x);
    !features.any(|it| bars(it.kind) && it.region.overlaps(&lane))
}

/// Whether the ground ahead lets a unit keep its place in a line.
fn has_open_ground(view: &View, unit: &Unit) -> bool {
    let ahead = unit.body.front() + unit.body.forward * unit.march().get();
    is_open_between(view, unit, ahead) && Mover::of(view, unit).room_for(&unit.body).is_ok()
}

fn may_stand_in_line(view: &View, plan: &Plan, unit: &Unit) -> bool {
    let is_on_the_way = |objective: usize| {
        let local = unit.body.local(view.scenario.objectives[objective].1);
        local.x.abs() < unit.body.half.x + Outcome::OBJECTIVE_RANGE - 0.5 && local.y > -unit.body.half.y
    };
    is_line_foot(unit)
        && matches!(unit.ranks.formation, Formation::Line | Formation::Column)
        && !unit.is_hidden()
        && movement::free_to_march(view, unit).is_ok()
        && plan.raid.goal_of(unit).is_none()
        && plan.mission(unit).is_none()
        && plan.errand(unit).is_none_or(|errand| !plan.waits() && is_on_the_way(errand))
        && (plan.stance == Stance::Hold || has_open_ground(view, unit))
}

impl<'a> Line<'a> {
    /// The side's lines, the largest first.
    pub fn all(view: &'a View, side: Side, plan: &Plan) -> Vec<Self> {
        let mut free: Vec<_> = view.army(side).filter(|unit| may_stand_in_line(view, plan, unit)).collect();
        let mut lines = Vec::new();
        while let Some(first) = free.pop() {
            let (mut units, mut next) = (vec![first], 0);
            while let Some(&unit) = units.get(next) {
                let is_linked = |other: &mut &Unit| {
                    other.body.forward.dot(first.body.forward) > PARALLEL
                        && other.body.is_within(&unit.body, LINK)
                };
                units.extend(free.extract_if(.., is_linked));
                next += 1;
            }
            lines.extend(Self::of(units));
        }
        lines.sort_by_key(|line| std::cmp::Reverse(line.front.len()));
        lines
    }

    fn of(mut units: Vec<&'a Unit>) -> Option<Self> {
        // The median facing is one that a unit already has, so a dressed line pays for no turn.
        let any = units[0].pose.facing;
        units.sort_by(|a, b| any.turn_to(a.pose.facing).total_cmp(&any.turn_to(b.pose.facing)));
        let facing = units[units.len() / 2].pose.facing;
        let rough = Axis::new(Vector::ZERO, facing.forward());
        let at = |unit: &Unit| rough.local(unit.body.center);
        units.sort_by(|a, b| at(a).x.total_cmp(&at(b).x));
        let is_behind = |unit: &Unit, other: &Unit| {
            let apart = at(other) - at(unit);
            apart.y > unit.body.half.y && apart.x.abs() < unit.body.half.x + other.body.half.x - 0.5
        };
        let (reserve, front): (Vec<&Unit>, Vec<&Unit>) =
            units.iter().partition(|unit| units.iter().any(|other| is_behind(unit, other)));
        let origin = front.iter().map(|unit| unit.body.front()).sum::<Vector>() / front.len() as f64;
        (front.len() > 1).then(|| Self { facing, axis: Axis::new(origin, facing.forward()), front, reserve })
    }

    /// How far to the right of the middle this end of the line is.
    pub fn end(&self, wing: Wing) -> f64 {
        let unit = self.front[[0, self.front.len() - 1][wing as usize]];
        self.axis.local(unit.body.center).x + wing.sign() * unit.body.half.x
    }

    pub fn width(&self) -> f64 {
        self.end(Wing::Right) - self.end(Wing::Left)
    }
}
