//! Which units go to take or guard the objectives, and what standing on one is worth.

use super::balance::{covers, fighters};
use super::{Plan, is_line_foot};
use crate::ai::captain::Weights;
use crate::ai::captain::prelude::*;
use crate::battle::Outcome;
use crate::battle::core::victory;

/// The share of the army's worth that keeps a unit on an objective that it will take when the turn ends.
const CLAIMING: f64 = 0.15;

pub fn is_at(unit: &Unit, objective: Vector) -> bool {
    unit.body.distance_to(objective) <= Outcome::OBJECTIVE_RANGE && unit.is_steady()
}

/// The objectives that the side holds, or stands on while nobody holds them.
pub fn posts(view: &View, side: Side) -> Vec<usize> {
    let places = view.scenario.objectives.iter().zip(&view.progress.held).enumerate();
    let ours = places.filter(|&(_, (&(_, at), held))| {
        held.map_or_else(|| view.army(side).any(|unit| is_at(unit, at)), |holder| holder == side)
    });
    ours.map(|(objective, _)| objective).collect()
}

pub fn moves_to(unit: &Unit, at: Vector) -> f64 {
    (unit.body.distance_to(at) - Outcome::OBJECTIVE_RANGE).max(0.0) / unit.stride()
}

/// Whether a unit of `side` stands at this objective, or its foot are near enough to attack a unit that took it.
pub fn is_covered(view: &View, side: Side, at: Vector, weights: &Weights) -> bool {
    view.army(side)
        .any(|unit| is_at(unit, at) || (is_line_foot(unit) && moves_to(unit, at) < weights.covering_range))
}

fn may_be_sent(view: &View, unit: &Unit) -> bool {
    (unit.troop().has_ranks() || unit.tactics().walks_as_a_man)
        && unit.troop().caster().is_none()
        && view.scenario.unit(view.scenario.original(unit.id)).reserve.is_none()
        && !unit.is_hidden()
        && view.commanders_of(unit).all(|commander| commander.joined_to != Some(unit.id))
        && unit.is_steady()
        && unit.is_unengaged()
}

/// Whether friendly troops stand between a body of troops and `at`.
fn is_blocked(view: &View, unit: &Unit, at: Vector) -> bool {
    let lane = Rect::along(unit.body.center, at, unit.body.half.x);
    let blocks = |friend: &Unit| friend.troop().has_ranks() && friend.body.overlaps(&lane);
    unit.troop().has_ranks() && view.friends_near(unit, &unit.body, unit.stride()).any(blocks)
}

/// What standing at `body` is worth, if it takes one of `prizes`.
pub fn prize_at(prizes: &[(usize, Vector, f64)], body: &Rect) -> Option<(f64, Why)> {
    let prize = prizes.iter().find(|prize| body.distance_to(prize.1) < Outcome::OBJECTIVE_RANGE)?;
    Some((prize.2, Why::Objective { objective: prize.0, there: true }))
}

impl Plan {
    /// Assigns a unit to each objective that is to be taken, and to each that an enemy threatens to take. Early in the
    /// battle, only a nearby objective is worth leaving the line for.
    pub(super) fn errands(&self, view: &View, side: Side, weights: &Weights) -> Vec<(UnitId, usize)> {
        let (mut errands, left): (Vec<(UnitId, usize)>, f64) = (Vec::new(), turns_left(view));
        let mut objectives: Vec<_> = view.scenario.objectives.iter().map(|it| it.1).enumerate().collect();
        // The nearest objectives are assigned units first.
        objectives.sort_by_cached_key(|&(_, at)| {
            fighters(view, side).map(|unit| Inches::new(unit.body.center.distance(at))).min()
        });
        let is_shot_at = view.army(side.other()).any(Unit::is_shooter);

        for (objective, at) in objectives {
            let is_sent = |unit: &Unit| errands.iter().any(|errand| errand.0 == unit.id);
            let free = view
                .army(side)
                .filter(|unit| may_be_sent(view, unit) && !is_sent(unit) && self.mission(unit).is_none())
                .filter(|unit| !self.is_stuck(view, (unit.id, objective)));
            // The moves that count against sending a unit that is hard to spare.
            let reluctance = |unit: &Unit| match (unit.is_shooter(), unit.troop().is_foot_in_ranks()) {
                (true, true) => 3.0,
                (false, false) => 0.0,
                _ => 1.0,
            };
            let head_start =
                |unit: &Unit| if is_shot_at { weights.errand_armor * unit.protection() } else { 0.0 };
            let penalty =
                |unit: &Unit| reluctance(unit) + f64::from(is_blocked(view, unit, at)) - head_start(unit);
            let delay = |unit: &&Unit| moves_to(unit, at) + left.min(1.0) * penalty(unit);
            let Some(unit) = best(free, |unit| -delay(unit)) else { continue };
            let enemies = view.army(side.other()).filter(|enemy| enemy.is_steady());
            let (ours, theirs) =
                (moves_to(unit, at), enemies.map(|it| moves_to(it, at)).fold(f64::MAX, f64::min));
            let is_due = left < ours + weights.errand_slack;
            let is_wanted = if view.progress.held[objective] == Some(side) {
                let is_threatened = theirs < left + 1.0 && theirs < ours + weights.guard_slack;
                weights.guard_slack > 0.0 && is_threatened && is_due
            } else {
                // It sends nobody into danger for more objectives than will win.
                let is_needed = !self.leads_after(&errands);
                let is_guarded = self.his_posts.contains(&objective) && theirs < ours + 1.0;
                let is_under_fire = || {
                    !self.enemy.is_coming
                        && view.enemies_of(unit).any(|it| covers(view, it, &Rect::disc(at, 0.0)))
                };
                let abandoned =
                    !self.enemy.is_coming && is_needed && !is_covered(view, side.other(), at, weights);
                let is_near = ours < weights.errand_range + head_start(unit) && theirs > ours - 0.5;
                (is_due || (weights.errand_range > 0.0 && (is_near || abandoned)))
                    && (is_needed || !(is_guarded || is_under_fire()))
            };
            if is_wanted && ours < left + 1.0 {
                errands.push((unit.id, objective));
            }
        }
        errands
    }

    /// Whether the side would hold more objectives than the enemy, if these errands succeeded.
    pub(super) fn leads_after(&self, errands: &[(UnitId, usize)]) -> bool {
        let gains = errands.iter().filter(|errand| !self.posts.contains(&errand.1));
        let swing = gains.map(|errand| 1 + usize::from(self.his_posts.contains(&errand.1)));
        self.posts.len() + swing.sum::<usize>() > self.his_posts.len()
    }

    /// Whether the side would lose its lead if the enemy took each unguarded objective that he can reach in time.
    pub(super) fn is_lead_open(&self, view: &View, side: Side) -> bool {
        let is_open = |&&post: &&usize| {
            let at = view.scenario.objectives[post].1;
            !fighters(view, side).any(|unit| is_at(unit, at))
                && fighters(view, side.other()).any(|enemy| moves_to(enemy, at) < turns_left(view) + 1.0)
        };
        self.posts.len() <= self.his_posts.len() + 2 * self.posts.iter().filter(is_open).count()
    }

    pub fn errand(&self, unit: &Unit) -> Option<usize> {
        self.errands.iter().find(|errand| errand.0 == unit.id).map(|errand| errand.1)
    }

    /// Of the objectives that the side holds, the one that most needs this unit.
    pub fn post(&self, view: &View, unit: &Unit) -> Option<usize> {
        let need = |&objective: &usize| {
            let at = view.scenario.objectives[objective].1;
            -self.threats[objective] - 0.6 * unit.body.center.distance(at)
        };
        best(self.posts.iter().copied(), need)
    }

    /// The objectives that this unit could take or save by ending its move on them, and what each is worth.
    pub fn prizes(&self, view: &View, unit: &Unit, weights: &Weights) -> Vec<(usize, Vector, f64)> {
        let now = self.army * (weights.objective + weights.last_objective / (1.0 + turns_left(view)).powi(2));
        let objectives = view.scenario.objectives.iter().enumerate().filter(|_| unit.is_steady());
        let in_reach = objectives.filter(|&(_, &(_, at))| moves_to(unit, at) <= 1.0);
        let friends = |at| view.friends_near(unit, &Rect::disc(at, 0.0), Outcome::OBJECTIVE_RANGE);
        let settled = |friend: &Unit| friend.activity.marched || friend.in_melee() || friend.id < unit.id;
        let prizes = in_reach.filter_map(|(objective, &(_, at))| {
            let taken = friends(at).any(|friend| is_at(friend, at) && settled(friend));
            let mut enemies = view.units.nearest(unit.side().other(), at, 12, Unit::is_steady);
            let disputed = enemies.any(|enemy| enemy.is_steady() && moves_to(enemy, at) <= 1.0);
            let wanted = disputed || view.progress.held[objective] != Some(unit.side());
            let is_claiming = view.progress.held[objective].is_none()
                && self.errand(unit) == Some(objective)
                && is_at(unit, at)
                && victory::alone_at(view, at).is_some();
            let now = now + if is_claiming { CLAIMING * self.army } else { 0.0 };
            (wanted && !taken).then_some((objective, at, if disputed { 0.7 * now } else { now }))
        });
        prizes.collect()
    }
}
