//! How the appraised unit's position helps or hinders its friends.

use super::Appraisal;
use crate::ai::captain::prelude::*;
use crate::ai::captain::troops::foe::Foe;
use crate::battle::core::fire::missile;
use crate::battle::{COMMAND_RANGE, Outcome};

/// In inches: the furthest to one side that a neighbor in the line is, and how far a unit may get ahead of him.
const NEIGHBOR: f64 = 14.0;
const MAX_LEAD: f64 = 1.5;
/// Units are in one line if they are within these inches to the side and ahead, and the cosine between their facings is
/// over this.
const BESIDE: f64 = 5.0;
const STAGGER: f64 = 9.0;
const PARALLEL: f64 = 0.96;
/// A unit keeps its place in the line only if the cosine between its facing and the way to its goal is over this.
const AHEAD: f64 = 0.7;
/// A line that is holding stays where it is if it has an objective within so many inches.
const NEAR_POST: f64 = 12.0;

fn is_line_foot(unit: &Unit) -> bool {
    unit.troop().is_foot_in_ranks() && !unit.is_shooter() && !unit.is_fleeing()
}

impl Appraisal<'_> {
    pub(super) fn line(&self) -> Option<(Vector, f64)> {
        let Briefing { unit, plan, .. } = self.briefing;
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
        Some((axis, depths.reduce(f64::max).filter(|_| keeps_line)? + MAX_LEAD))
    }

    /// The friendly foot units beside this one that face the same way.
    fn neighbors(&self) -> impl Iterator<Item = &Unit> {
        let body = self.briefing.unit.body;
        self.friends.iter().copied().filter(move |friend| {
            let apart = body.local(friend.body.center).abs() - body.half - friend.body.half;
            is_line_foot(friend)
                && friend.body.forward.dot(body.forward) > PARALLEL
                && apart.x > -0.5
                && apart.x < BESIDE
                && apart.y < STAGGER
        })
    }

    /// The inches by which a unit in a line would be left behind its foremost neighbor.
    pub fn lag(&self, body: &Rect) -> f64 {
        if !self.in_line {
            return 0.0;
        }
        let lags = self.neighbors().map(|friend| (friend.body.front() - body.front()).dot(body.forward));
        lags.fold(0.0, f64::max)
    }

    /// Whether the unit is foot in a line, with no reason to leave it. Such a unit moves only straight ahead.
    pub(super) fn keeps_its_place(&self) -> bool {
        let Briefing { view, unit, plan, weights } = self.briefing;
        let body = &unit.body;
        let outflanks = |foe: &Foe| {
            foe.free
                && foe.unit.troop().fights()
                && body.side_struck_from(foe.unit.pose.at()) != Aspect::Front
                && foe.unit.body.is_within(body, foe.unit.charge_reach())
        };
        let is_ahead = |way: Vector| way.dot(body.forward) > AHEAD;
        let has_its_place = match plan.stance {
            Stance::Hold => plan
                .post(view, unit)
                .is_some_and(|post| body.distance_to(view.scenario.objectives[post].1) < NEAR_POST),
            stance => {
                let blocked =
                    self.friends.iter().any(|friend| body.sweep(body.forward, 2.0, &friend.body).is_some());
                is_ahead(self.goal.way.heading(body.center)) && !(blocked && stance == Stance::Storm)
            }
        };
        weights.line > 0.0
            && is_line_foot(unit)
            && unit.is_formed()
            && plan.errand(unit).is_none_or(|errand| {
                body.local(view.scenario.objectives[errand].1).x.abs()
                    < body.half.x + Outcome::OBJECTIVE_RANGE
            })
            && plan.raid.goal_of(unit).is_none()
            && has_its_place
            && self.neighbors().next().is_some()
            && !self.foes.iter().any(outflanks)
            && self.foes.first().is_some_and(|foe| body.local(foe.unit.body.center).y > 0.0)
    }

    /// How far the unit can advance without getting ahead of its neighbors.
    pub fn room_in_line(&self) -> Option<f64> {
        self.line.map(|(axis, depth)| depth - self.briefing.unit.body.front().dot(axis))
    }

    /// The ground in front of the friends who have still to move.
    pub(super) fn paths(&self) -> Vec<(Rect, f64, UnitId)> {
        let waits =
            |friend: &Unit| friend.troop().has_ranks() && !friend.activity.marched && !friend.in_melee();
        let paths = self.friends.iter().filter(|friend| waits(friend)).map(|friend| {
            let (front, march) = (friend.body.front(), friend.march().get());
            let path = Rect::along(front, front + friend.body.forward * march, friend.body.width());
            (path, worth::of(friend) * march / 3.0, friend.id)
        });
        paths.collect()
    }

    /// The lines along which friendly shooters have their best shots.
    pub(super) fn lanes(&self) -> Vec<(Rect, f64, UnitId)> {
        let view = self.briefing.view;
        let shoots = |friend: &Unit| friend.is_shooter() && missile::shots_left(view, friend).is_ok();
        let lanes = self.friends.iter().filter(|friend| shoots(friend)).filter_map(|friend| {
            let shots = missile::targets(view, friend);
            let (gain, aim) =
                highest(shots.map(|(target, aim)| (UnitValue::of(target).cost(aim.roll.mean_kills()), aim)))?;
            Some((Rect::along(aim.from, aim.to, 0.0), gain, friend.id))
        });
        lanes.collect()
    }

    /// The lanes along which the enemy could attack friendly shooters, engines and lone figures.
    pub(super) fn screens(&self) -> &[(Rect, f64, UnitId)] {
        self.screens.get_or_init(|| {
            let attacks =
                self.foes.iter().filter(|foe| foe.free).filter_map(|foe| self.best_attack_elsewhere(foe));
            let on_the_frail = attacks.filter(|(_, ward, _)| ward.is_shooter() || !ward.troop().has_ranks());
            on_the_frail.map(|(gain, ward, approach)| (approach.lane(), gain, ward.id)).collect()
        })
    }

    /// The value of a commander's +1 to the troops near `body`, less a penalty for standing in their way.
    pub fn command(&self, body: &Rect) -> f64 {
        let view = self.briefing.view;
        let troops = self.friends.iter().filter(|friend| friend.troop().has_ranks());
        let gains = troops.map(|friend| {
            let (gap, ahead) = (friend.body.distance_to(body.center), friend.body.local(body.center));
            let in_the_way = gap < 9.0 && ahead.y > 0.0 && ahead.x.abs() < friend.body.half.x + 3.0;
            let bonus = if friend.in_melee() { 0.2 } else { 0.08 };
            let led = if gap > COMMAND_RANGE || !view.heeds_commander(friend) { 0.0 } else { bonus };
            led * worth::of(friend) - if in_the_way { 8.0 } else { 0.0 }
        });
        gains.sum()
    }
}
