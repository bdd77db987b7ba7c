//! Measures of whether an army moves as an army: bumping into friends, and open flanks.

use crate::battle::{BattleEvent, Gait, Stop, Unit, View};
use crate::geometry::Rect;
use crate::rules::melee::Aspect;
use crate::scenario::UnitId;

/// A friend or closed ground within so many inches guards a flank.
const GUARDED: f64 = 3.0;

/// Each is how many there were of the kind that is counted, and how many in all.
#[derive(Clone, Default)]
pub struct Habits {
    /// Marches that a friend stopped. A commander or hero who joins a unit is not counted.
    pub bumps: [u64; 2],
    /// Formed foot with a guarded flank, at the battle's first contact.
    pub guarded_at_first: [u64; 2],
    /// The same, for each unit at its own first contact.
    pub guarded_at_own: [u64; 2],
    engaged: Vec<UnitId>,
}

fn has_a_guarded_flank(view: &View, unit: &Unit) -> bool {
    [Aspect::Left, Aspect::Right].into_iter().any(|edge| {
        let out = unit.body.normal(edge);
        let center = unit.body.middle_of(edge) + out * GUARDED / 2.0;
        let beside = Rect { center, half: (GUARDED / 2.0, unit.body.half.y).into(), ..unit.body };
        let [front, rear] = unit.body.ends_of(edge);
        let flank = Rect::along(front, rear, 0.0);
        let mut friends =
            view.army(unit.side()).filter(|friend| friend.id != unit.id && friend.troop().has_ranks());
        friends.any(|friend| friend.body.is_within(&flank, GUARDED))
            || view.ground().closed_under(&beside, crate::rules::Walker::Formed).is_some()
    })
}

fn count(tally: &mut [u64; 2], is_counted: bool) {
    *tally = [tally[0] + u64::from(is_counted), tally[1] + 1];
}

impl Habits {
    pub fn note(&mut self, view: &View, event: &BattleEvent) {
        let is_formed_foot = |unit: &&Unit| unit.troop().is_foot_in_ranks() && unit.in_close_order();
        match *event {
            BattleEvent::Moved { unit, gait: Gait::March | Gait::Road, stop, .. }
                if !view[unit].troop().is_lone_creature() && !view[unit].troop().is_commander() =>
            {
                count(&mut self.bumps, matches!(stop, Some(Stop::Friend(_))));
            }
            BattleEvent::Engaged { unit, enemy, .. } => {
                for unit in view.on_table().filter(is_formed_foot).filter(|_| self.engaged.is_empty()) {
                    count(&mut self.guarded_at_first, has_a_guarded_flank(view, unit));
                }
                for unit in [&view[unit], &view[enemy]] {
                    if !self.engaged.contains(&unit.id) && is_formed_foot(&unit) {
                        count(&mut self.guarded_at_own, has_a_guarded_flank(view, unit));
                    }
                    self.engaged.push(unit.id);
                }
            }
            _ => {}
        }
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |a: [u64; 2], b: [u64; 2]| [a[0] + b[0], a[1] + b[1]];
        Self {
            bumps: sum(self.bumps, other.bumps),
            guarded_at_first: sum(self.guarded_at_first, other.guarded_at_first),
            guarded_at_own: sum(self.guarded_at_own, other.guarded_at_own),
            engaged: Vec::new(),
        }
    }
}
