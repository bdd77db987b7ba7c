//! When an army that is ahead must go and stand on an objective, to keep its lead.

use super::balance::fighters;
use super::objectives::moves_to;
use super::{Plan, Planner};
use crate::ai::captain::prelude::*;

/// An army threatens an objective if it needs fewer moves than this, beyond the turns that are left. It counts this
/// turn's move, and half a move for its foremost units.
const THREAT_SLACK: f64 = 1.5;
/// The turns to spare when an army sets out.
const SLACK: f64 = 1.0;

/// The mean of the moves that a side's fighters need to reach an objective, each counted by its worth.
fn army_moves_to(view: &View, side: Side, objective: usize) -> f64 {
    let at = view.scenario.objectives[objective].1;
    let moves = fighters(view, side).map(|unit| worth::of(unit) * moves_to(unit, at));
    moves.sum::<f64>() / fighters(view, side).map(worth::of).sum::<f64>().max(1.0)
}

impl Plan {
    /// The objectives that the enemy's army can still reach, if losing them would lose the lead.
    pub(super) fn posts_at_risk(&self, Planner { view, side, .. }: Planner) -> Vec<usize> {
        let is_in_reach =
            |&post: &usize| army_moves_to(view, side.other(), post) < turns_left(view) + THREAT_SLACK;
        let in_reach: Vec<_> = self.posts.iter().copied().filter(is_in_reach).collect();
        let lead = self.posts.len().saturating_sub(self.his_posts.len());
        if self.is_late && (1..=2 * in_reach.len()).contains(&lead) { in_reach } else { Vec::new() }
    }

    /// Of those, the one nearest to the two armies. The enemy's distance counts double.
    pub(super) fn post_to_guard(&self, planner @ Planner { view, side, .. }: Planner) -> Option<usize> {
        let moves = |post| 2.0 * army_moves_to(view, side.other(), post) + army_moves_to(view, side, post);
        best(self.posts_at_risk(planner), |&post| -moves(post))
    }
}

/// Whether the army must set out now, to reach this objective in time.
pub fn is_due(Planner { view, side, .. }: Planner, post: usize) -> bool {
    turns_left(view) < army_moves_to(view, side, post) + SLACK
}
