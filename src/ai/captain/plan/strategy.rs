//! Chooses the army's strategy. It is kept from move to move until there is a cause to change it.

use super::balance::fighters;
use super::groups::{Axis, is_wing_horse};
use super::objectives::moves_to;
use super::{Plan, Planner, Wing, guard};
use crate::ai::captain::prelude::*;
use crate::ai::captain::{Character, Temperament};
use crate::rules::TerrainKind;

/// How many times as strong as the enemy's the horse on a wing must be to envelop, and as weak for it to be refused.
const WING_ODDS: f64 = 1.4;
/// An army falls back only while most of it is so many inches from where it began.
const FALLING_BACK: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Waits to be attacked, on a hill if `ridge`.
    Hold {
        ridge: bool,
    },
    /// Goes to stand on this objective before the enemy can, to keep its lead.
    Guard(usize),
    /// Gets out of the range of an enemy who shoots and will not come.
    FallBack,
    ShootThenClose,
    AdvanceInLine,
    /// Advances with this wing held back.
    RefuseFlank(Wing),
    /// The foot pin the enemy, and the horse of this wing go round him.
    Envelop(Wing),
    StormObjective(usize),
    AllOutAttack,
}

/// Why a strategy was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is the strategy of the last move.
    Unchanged,
    Ahead,
    /// The enemy waits, and leaves enough objectives open.
    ObjectivesOpen,
    /// The enemy is about to take objectives that nobody guards.
    ObjectivesThreatened,
    Outshooting,
    Outshot,
    TimeIsShort,
    EnemyWaits,
    StrongerWing,
    WeakerWing,
    Even,
    /// It did best in the general's simulations.
    Simulated,
    /// It is how this player always plays.
    Habit,
}

impl Strategy {
    pub fn stance(self) -> Stance {
        match self {
            Self::Hold { .. } | Self::Guard(_) | Self::FallBack => Stance::Hold,
            Self::ShootThenClose => Stance::Shoot,
            Self::AdvanceInLine | Self::RefuseFlank(_) | Self::Envelop(_) => Stance::Advance,
            Self::StormObjective(_) | Self::AllOutAttack => Stance::Storm,
        }
    }
}

/// For each of our wings, the worth of our horse there and of the enemy's.
fn horse_by_wing(view: &View, side: Side) -> [[f64; 2]; 2] {
    let Some(axis) = Axis::of_army(view, side) else { return Default::default() };
    Wing::BOTH.map(|wing| {
        [side, side.other()].map(|side| {
            let horse = view.army(side).filter(|unit| is_wing_horse(unit) && axis.wing_of(unit) == wing);
            horse.map(worth::of).sum()
        })
    })
}

impl Plan {
    pub(super) fn choose_strategy(&self, planner: Planner, before: Option<Strategy>) -> (Strategy, Cause) {
        let (stance, cause) = self.choose_stance(planner, before.map(Strategy::stance));
        let is_kept =
            |&strategy: &Strategy| strategy.stance() == stance && self.is_possible(planner, strategy);
        if let Some(strategy) =
            before.filter(is_kept).filter(|&it| stance != Stance::Hold || matches!(it, Strategy::Guard(_)))
        {
            return (strategy, Cause::Unchanged);
        }
        let is_due = |&post: &usize| cause == Cause::Ahead && guard::is_due(planner, post);
        if let Some(post) = self.post_to_guard(planner).filter(is_due) {
            return (Strategy::Guard(post), Cause::ObjectivesThreatened);
        }
        // An army that has fallen back stays out of range until the enemy comes.
        let keeps_out_of_range = || {
            (before == Some(Strategy::FallBack) && !self.enemy.is_coming)
                || self.is_possible(planner, Strategy::FallBack)
        };
        let (strategy, cause) = match stance {
            Stance::Hold if cause != Cause::Habit && keeps_out_of_range() => (Strategy::FallBack, cause),
            Stance::Hold => (self.hold(planner), cause),
            Stance::Shoot => (Strategy::ShootThenClose, cause),
            Stance::Advance => Self::advance(planner),
            Stance::Storm => (
                self.objective_to_storm(planner).map_or(Strategy::AllOutAttack, Strategy::StormObjective),
                cause,
            ),
        };
        (strategy, if before == Some(strategy) { Cause::Unchanged } else { cause })
    }

    /// Every strategy that could be followed now, for a player who tries them out.
    pub fn strategies(&self, planner: Planner) -> Vec<Strategy> {
        let mut all = Vec::from_iter(self.post_to_guard(planner).map(Strategy::Guard));
        all.extend([
            Strategy::AdvanceInLine,
            self.hold(planner),
            Strategy::AllOutAttack,
            Strategy::ShootThenClose,
            Strategy::FallBack,
        ]);
        all.extend(self.objective_to_storm(planner).map(Strategy::StormObjective));
        all.extend(
            Wing::BOTH.map(Strategy::Envelop).into_iter().chain(Wing::BOTH.map(Strategy::RefuseFlank)),
        );
        all.retain(|&strategy| self.is_possible(planner, strategy));
        all
    }

    pub(super) fn is_possible(
        &self,
        planner @ Planner { view, side, .. }: Planner,
        strategy: Strategy,
    ) -> bool {
        match strategy {
            Strategy::Envelop(wing) => horse_by_wing(view, side)[wing as usize][0] > 0.0,
            Strategy::RefuseFlank(_) => view.army(side).filter(|unit| super::is_line_foot(unit)).count() > 2,
            Strategy::StormObjective(objective) => !self.posts.contains(&objective),
            Strategy::Guard(post) => self.posts_at_risk(planner).contains(&post),
            Strategy::ShootThenClose => view.army(side).any(|unit| {
                unit.is_shooter() || unit.troop().caster().is_some() || unit.troop().engine().is_some()
            }),
            Strategy::FallBack => {
                let has_room = |unit: &Unit| unit.body.center.distance(unit.spec.pose.at()) > FALLING_BACK;
                self.fire_edge < 0.0
                    && !self.enemy.is_coming
                    && turns_left(view) > 1.0
                    && 2 * fighters(view, side).filter(|unit| has_room(unit)).count()
                        > fighters(view, side).count()
            }
            Strategy::Hold { .. } | Strategy::AdvanceInLine | Strategy::AllOutAttack => true,
        }
    }

    fn hold(&self, Planner { view, side, .. }: Planner) -> Strategy {
        let post = best(fighters(view, side), |unit| worth::of(unit)).and_then(|unit| self.post(view, unit));
        let ridge =
            post.is_some_and(|post| view.ground().is(TerrainKind::Hill, view.scenario.objectives[post].1));
        Strategy::Hold { ridge }
    }

    /// The enemy's objective that the army can reach soonest, allowing for its guards, if the enemy is ahead by them.
    fn objective_to_storm(&self, Planner { view, side, .. }: Planner) -> Option<usize> {
        let cost = |&objective: &usize| {
            let (at, count) = (view.scenario.objectives[objective].1, fighters(view, side).count().max(1));
            let guards = view.army(side.other()).filter(|enemy| moves_to(enemy, at) < 1.0).map(worth::of);
            fighters(view, side).map(|unit| moves_to(unit, at)).sum::<f64>() / count as f64
                + 2.0 * guards.sum::<f64>() / self.army
        };
        (self.his_posts.len() > self.posts.len())
            .then(|| best(self.his_posts.iter().copied(), |it| -cost(it)))?
    }

    fn advance(Planner { view, side, character, .. }: Planner) -> (Strategy, Cause) {
        let horse = horse_by_wing(view, side);
        let lead = |wing: &Wing| horse[*wing as usize][0] - horse[*wing as usize][1];
        let mounted = best(Wing::BOTH.into_iter().filter(|&wing| horse[wing as usize][0] > 0.0), lead);
        let weakest = best(Wing::BOTH, |wing| -lead(wing)).unwrap_or(Wing::Left);
        let outnumbers =
            |wing: Wing, by: usize| horse[wing as usize][by] > WING_ODDS * horse[wing as usize][1 - by];
        let has_line = view.army(side).filter(|unit| super::is_line_foot(unit)).count() > 2;
        match (character, mounted) {
            (Character::Recruit, _) => (Strategy::AdvanceInLine, Cause::Habit),
            (Character::Flanker | Character::Of(Temperament::Horseman), Some(wing)) => {
                (Strategy::Envelop(wing), Cause::Habit)
            }
            (Character::Of(Temperament::Cautious), _) if has_line && outnumbers(weakest, 1) => {
                (Strategy::RefuseFlank(weakest), Cause::WeakerWing)
            }
            (_, Some(wing)) if outnumbers(wing, 0) && lead(&wing) > -lead(&weakest) => {
                (Strategy::Envelop(wing), Cause::StrongerWing)
            }
            _ if has_line
                && outnumbers(weakest, 1)
                && lead(&weakest.other()) < -lead(&weakest)
                && !outnumbers(weakest.other(), 1) =>
            {
                (Strategy::RefuseFlank(weakest), Cause::WeakerWing)
            }
            _ => (Strategy::AdvanceInLine, Cause::Even),
        }
    }
}
