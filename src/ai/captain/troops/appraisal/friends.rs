//! What it owes to its friends.

use super::Appraisal;
use crate::ai::best;
use crate::ai::captain::Brief;
use crate::ai::worth::{self, Stake};
use crate::battle::COMMAND_RANGE;
use crate::battle::Unit;
use crate::battle::fire::missile;
use crate::geometry::{Rect, Vector};
use crate::scenario::UnitId;

/// A neighbor in the line is no further to one side than this, and it may be this far ahead of him.
const NEIGHBOR: f64 = 14.0;
const DRESSING: f64 = 1.5;

fn is_line_foot(unit: &Unit) -> bool {
    unit.troop().has_ranks() && !unit.troop().is_horse() && !unit.is_shooter() && !unit.is_fleeing()
}

impl Appraisal<'_> {
    pub(super) fn line(&self) -> Option<(Vector, f64)> {
        let Brief { unit, plan, .. } = self.brief;
        let axis = (self.foes.first()?.unit.body.center - unit.body.center).normalize_or_zero();
        let beside = self.friends.iter().filter(|friend| {
            let apart = (friend.body.center - unit.body.center).perp_dot(axis).abs()
                - friend.body.half.x
                - unit.body.half.x;
            is_line_foot(friend) && apart < NEIGHBOR && !plan.is_detached(friend)
        });
        let depths = beside.map(|friend| {
            let still = if friend.activity.marched || friend.in_melee() { 0.0 } else { friend.march().get() };
            friend.body.front().dot(axis) + still
        });
        let keeps_line = unit.troop().has_ranks() && !unit.troop().splits_move() && !plan.is_detached(unit);
        Some((axis, depths.reduce(f64::max).filter(|_| keeps_line)? + DRESSING))
    }

    /// How far it can go straight on without getting ahead of its neighbors.
    pub fn room_in_line(&self) -> Option<f64> {
        self.line.map(|(axis, depth)| depth - self.brief.unit.body.front().dot(axis))
    }

    /// The ground in front of the friends who have still to move.
    pub(super) fn paths(&self) -> Vec<(Rect, f64, UnitId)> {
        let waiting = self
            .friends
            .iter()
            .filter(|friend| friend.troop().has_ranks() && !friend.activity.marched && !friend.in_melee());
        let paths = waiting.map(|friend| {
            let (front, march) = (friend.body.front(), friend.march().get());
            (
                Rect::along(front, front + friend.body.forward * march, friend.body.width()),
                worth::of(friend) * march / 3.0,
                friend.id,
            )
        });
        paths.collect()
    }

    /// The lines along which friendly shooters have their best shots.
    pub(super) fn lanes(&self) -> Vec<(Rect, f64, UnitId)> {
        let view = self.brief.view;
        let shooters = self
            .friends
            .iter()
            .filter(|friend| friend.is_shooter() && missile::shots_left(view, friend).is_ok());
        let lanes = shooters.filter_map(|friend| {
            let cost = |(target, aim): &(&Unit, crate::battle::fire::Aim)| {
                Stake::of(target).cost(aim.roll.mean_kills())
            };
            let ((_, aim), gain) = best(missile::targets(view, friend), cost)?;
            Some((Rect::along(aim.from, aim.to, 0.0), gain, friend.id))
        });
        lanes.collect()
    }

    /// The ways by which the enemy could fall on friends who cannot look after themselves.
    pub(super) fn screens(&self) -> &[(Rect, f64, UnitId)] {
        self.screens.get_or_init(|| {
            let attacks =
                self.foes.iter().filter(|foe| foe.free).filter_map(|foe| self.best_attack_elsewhere(foe));
            let on_the_frail = attacks.filter(|(_, ward, _)| ward.is_shooter() || !ward.troop().has_ranks());
            on_the_frail.map(|(gain, ward, onset)| (onset.lane(), gain, ward.id)).collect()
        })
    }

    /// A commander's +1 for the troops near him, less his being in their way.
    pub fn command(&self, body: &Rect) -> f64 {
        let troops = self.friends.iter().filter(|friend| friend.troop().has_ranks());
        let gains = troops.map(|friend| {
            let (gap, ahead) = (friend.body.distance_to(body.center), friend.body.local(body.center));
            let in_the_way = gap < 9.0 && ahead.y > 0.0 && ahead.x.abs() < friend.body.half.x + 3.0;
            let led = if gap > COMMAND_RANGE {
                0.0
            } else if friend.in_melee() {
                0.2
            } else {
                0.08
            };
            led * worth::of(friend) - if in_the_way { 8.0 } else { 0.0 }
        });
        gains.sum()
    }
}
