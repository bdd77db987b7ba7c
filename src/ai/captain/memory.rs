//! What the captain remembers of things that he can no longer see.

use super::prelude::*;
use crate::battle::modules::baggage;
use crate::geometry::Point;

#[derive(Clone, Default)]
pub struct Memory {
    /// Where each enemy was last seen, until one of our units has searched there.
    sightings: Vec<(UnitId, Vector)>,
    /// The stretches of the enemy's edge that have been searched and had no baggage.
    searched: Vec<[Point; 2]>,
}

impl Memory {
    /// Updates the memory at the start of the side's move.
    pub fn note(&mut self, view: &View, side: Side) {
        if !view.scenario.has_secrets {
            return;
        }
        let is_visited =
            |at: Vector| view.army(side).any(|unit| unit.body.distance_to(at) <= unit.zone.0.get() + 1.0);
        self.sightings.retain(|&(enemy, at)| view[enemy].presence.unknown.is_some() && !is_visited(at));
        self.sightings.extend(view.army(side.other()).map(|enemy| (enemy.id, enemy.body.center)));
        let is_touched = |ends: &[Point; 2]| {
            let line = baggage::line(ends);
            view.army(side).any(|unit| baggage::searches(view, unit, &line))
        };
        self.searched.extend(self.unsearched(view, side).into_iter().filter(is_touched));
    }

    /// The last seen positions of enemies that are now hidden.
    pub fn trails(&self, view: &View) -> Vec<Vector> {
        let hidden = self.sightings.iter().filter(|&&(enemy, _)| view[enemy].presence.unknown.is_some());
        hidden.map(|&(_, at)| at).collect()
    }

    /// Where the baggage of `side`'s enemy may still be.
    pub fn unsearched(&self, view: &View, side: Side) -> Vec<[Point; 2]> {
        let places = baggage::may_lie(view, side.other());
        places.into_iter().filter(|ends| !self.searched.contains(ends)).collect()
    }
}
