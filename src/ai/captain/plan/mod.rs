//! The army's plan for one move: its strategy, each unit's station or errand, and any raid.

mod attempts;
mod balance;
mod enemy_advance;
mod groups;
mod guard;
mod harassers;
mod objectives;
mod stance;
mod stations;
mod strategy;
mod wings;

use attempts::Attempt;
pub use balance::{BLAST, covers, firepower, rate_of_fire, turns_left};
use enemy_advance::EnemyAdvance;
pub use groups::{Wing, is_line_foot, is_wing_horse};
pub use objectives::{is_at, moves_to, prize_at};
pub use stance::Stance;
pub use stations::Station;
pub use strategy::{Cause, Strategy};

use super::memory::Memory;
use super::prelude::*;
use super::raid::Raid;
use super::{Character, Weights};
use crate::ai::modules::{AllModules, Mission, ModuleTactics};

/// A net loss to missiles of less than this share of the army is ignored.
const SLIGHT: f64 = 0.01;

/// An adjustment to the captain's usual aggression, for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggression {
    Even,
    /// Keeps out of danger, and makes only the best attacks.
    Wary,
    /// Makes attacks that he would not usually make.
    Eager,
    /// Closes quickly, whatever the danger.
    Hasty,
    /// Gains no ground, but still attacks and avoids danger.
    Halted,
}

impl Aggression {
    pub const ALL: [Self; 5] = [Self::Even, Self::Wary, Self::Eager, Self::Hasty, Self::Halted];
}

/// The aggression of those who fight hand to hand, and of those who shoot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmyAggression {
    pub fighters: Aggression,
    pub shooters: Aggression,
}

impl ArmyAggression {
    pub const EVEN: Self = Self::all(Aggression::Even);

    pub const fn all(aggression: Aggression) -> Self {
        Self { fighters: aggression, shooters: aggression }
    }
}

#[derive(Clone)]
pub struct Plan {
    pub strategy: Strategy,
    pub cause: Cause,
    pub stance: Stance,
    pub aggression: ArmyAggression,
    pub enemy: EnemyAdvance,
    /// The share of the enemy that our missiles destroy in a turn, less the share of us that his do.
    fire_edge: f64,
    /// The net share of the army that missiles have cost, in this turn and in part in earlier ones.
    outshot_by: f64,
    /// The objectives that the side holds, or stands on while nobody holds them.
    posts: Vec<usize>,
    his_posts: Vec<usize>,
    /// Whether so few turns are left that the army must be near the objectives that it means to keep.
    pub is_late: bool,
    /// For each objective, the inches to the nearest enemy.
    threats: Vec<f64>,
    errands: Vec<(UnitId, usize)>,
    attempts: Vec<Attempt>,
    /// Each unit that is sent against missile troops, and its enemy.
    sorties: Vec<(UnitId, UnitId)>,
    /// Where the scenario's victory conditions send some units, by unit.
    missions: Vec<Mission>,
    /// By unit.
    stations: Vec<Option<Station>>,
    /// The horse that are going round the enemy's flank.
    enveloping: Vec<UnitId>,
    /// The enemy's engines.
    pub engines: Vec<UnitId>,
    pub raid: Raid,
    /// Where enemies who have vanished were last seen.
    trails: Vec<Vector>,
    /// The whole army's worth.
    army: f64,
}

/// The inputs for making a plan.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub view: &'a View,
    pub side: Side,
    pub weights: &'a Weights,
    pub character: Character,
}

impl Plan {
    /// `before` is the plan of the last move, whose strategy is kept unless there is a cause to change it.
    pub fn new(planner: Planner, memory: &Memory, before: Option<&Self>) -> Self {
        let Planner { view, side, weights, .. } = planner;
        let fire = |side: Side| balance::firepower(view, side) / balance::strength(view, side.other());
        let fire_edge = fire(side) - fire(side.other());
        let earlier = before.filter(|_| fire_edge < 0.0).map_or(0.0, |plan| plan.outshot_by.max(0.0));
        let mut plan = Self {
            fire_edge,
            outshot_by: weights.earlier_losses * earlier - fire_edge,
            strategy: Strategy::AdvanceInLine,
            cause: Cause::Even,
            stance: Stance::Advance,
            aggression: ArmyAggression::EVEN,
            enemy: EnemyAdvance::new(view, side, before.map(|plan| &plan.enemy), weights.enemy_wait),
            posts: objectives::posts(view, side),
            his_posts: objectives::posts(view, side.other()),
            is_late: turns_left(view) < 2.0 * weights.assault_turns,
            threats: view
                .scenario
                .objectives
                .iter()
                .map(|it| gap_to_nearest(view, side.other(), it.1))
                .collect(),
            errands: Vec::new(),
            attempts: before.map(|plan| plan.attempts.clone()).unwrap_or_default(),
            sorties: Vec::new(),
            missions: AllModules::missions(view, side).unwrap_or_default(),
            stations: Vec::new(),
            enveloping: Vec::new(),
            engines: view
                .army(side.other())
                .filter(|it| it.troop().engine().is_some())
                .map(|it| it.id)
                .collect(),
            raid: Raid::default(),
            trails: memory.trails(view),
            army: balance::strength(view, side),
        };
        plan.missions.sort_by_key(|mission| mission.unit);
        plan.errands = plan.errands(view, side, weights);
        plan.raid =
            Raid::plan(view, side, &memory.unsearched(view, side), |unit| plan.errand(unit).is_none());
        let (strategy, cause) = plan.choose_strategy(planner, before.map(|plan| plan.strategy));
        plan.adopt(planner, strategy, cause, ArmyAggression::EVEN);
        plan.note_attempts(view);
        plan
    }

    /// Takes this strategy, and gives each unit its station for it.
    pub fn adopt(&mut self, planner: Planner, strategy: Strategy, cause: Cause, aggression: ArmyAggression) {
        (self.strategy, self.cause, self.stance, self.aggression) =
            (strategy, cause, strategy.stance(), aggression);
        (self.stations, self.enveloping, self.sorties) = Default::default();
        if planner.weights.station > 0.0 {
            self.sorties = self.sorties(planner.view, planner.side);
            (self.stations, self.enveloping) = stations::assign(planner, self);
        }
    }

    pub fn station(&self, unit: &Unit) -> Option<Station> {
        *self.stations.get(unit.id.index())?
    }

    /// Whether the army has only to keep what it has, from an enemy who is not coming for it.
    pub fn waits(&self) -> bool {
        let has_objectives = !(self.posts.is_empty() && self.errands.is_empty());
        self.stance == Stance::Hold && !self.enemy.is_coming && !self.is_late && has_objectives
    }

    pub fn is_outshot(&self) -> bool {
        self.outshot_by > SLIGHT
    }

    pub fn mission(&self, unit: &Unit) -> Option<Mission> {
        self.missions.binary_search_by_key(&unit.id, |mission| mission.unit).ok().map(|at| self.missions[at])
    }

    /// Whether the unit is getting away, or is under escort.
    pub fn avoids_battle(&self, unit: &Unit) -> bool {
        self.mission(unit).is_some_and(|mission| mission.avoids_battle)
    }

    /// Whether the unit avoids battle, and has no enemy ahead of it on its way.
    pub fn is_past_the_enemy(&self, view: &View, unit: &Unit) -> bool {
        let here = unit.body.center;
        self.mission(unit).is_some_and(|mission| {
            let is_ahead = |enemy: &Unit| (enemy.body.center - here).dot(mission.at - here) > 0.0;
            mission.avoids_battle && !view.enemies_of(unit).any(is_ahead)
        })
    }

    pub fn envelops(&self, unit: &Unit) -> bool {
        self.enveloping.contains(&unit.id)
    }

    /// The weights for one unit under this plan.
    pub fn weights_of(&self, view: &View, unit: &Unit, weights: &Weights) -> Weights {
        let stance = self.stance_of(view, unit, weights);
        let pressing = if self.is_pressing(view, unit, weights) { weights.pressing_haste } else { 1.0 };
        let answering = if self.is_outshot() && unit.is_shooter() { weights.counter_fire } else { 1.0 };
        // Threatening an attack would draw a lone unit toward an army that its own is not going to fight.
        let threatens = !self.waits() || self.sent_against(unit).is_some();
        let weights = Weights {
            threat: if threatens { weights.threat } else { 0.0 },
            errand_haste: weights.errand_haste * pressing,
            arrows: weights.arrows * answering,
            ..*weights
        };
        let aggression = if unit.is_shooter() { self.aggression.shooters } else { self.aggression.fighters };
        let weights = weights.for_role(unit).in_stance(stance, unit).with_aggression(aggression);
        if view.progress.first_mover == Some(unit.side()) {
            weights.moving_first(stance, unit)
        } else {
            weights
        }
    }

    /// A unit sent to an urgent objective or on a sortie storms. A baggage raider only advances, since he must arrive alive.
    fn stance_of(&self, view: &View, unit: &Unit, weights: &Weights) -> Stance {
        if self.raid.goal_of(unit).is_some() || self.avoids_battle(unit) {
            return Stance::Advance;
        }
        let is_urgent = self.is_pressing(view, unit, weights) || self.sent_against(unit).is_some();
        if is_urgent { Stance::Storm } else { self.stance }
    }

    /// Whether the unit must take its objective now, because the enemy is waiting or time is short.
    fn is_pressing(&self, view: &View, unit: &Unit, weights: &Weights) -> bool {
        let is_urgent = !self.enemy.is_coming
            || (self.stance != Stance::Hold && turns_left(view) < weights.assault_turns);
        is_urgent
            && self
                .errand(unit)
                .is_some_and(|errand| self.stance != Stance::Hold || !self.posts.contains(&errand))
    }

    /// The goal of a unit that can see no enemy: where one was last seen, or else each objective and enemy starting
    /// position in turn.
    pub fn where_to_look(&self, view: &View, unit: &Unit) -> Vector {
        if let Some(&at) = best(&self.trails, |at| -at.distance(unit.body.center)) {
            return at;
        }
        let objectives = objectives_to_take(view, unit.side()).map(|(_, at)| at);
        let starts = view.scenario.army(unit.side().other()).map(|enemy| enemy.pose.at());
        let places: Vec<_> = objectives.chain(starts).collect();
        places[(unit.id.index() + view.turn() as usize / 4) % places.len()]
    }

    /// Whether the unit has been sent to an objective, on a raid or on a sortie.
    pub fn is_detached(&self, unit: &Unit) -> bool {
        self.errand(unit).is_some()
            || self.raid.goal_of(unit).is_some()
            || self.mission(unit).is_some()
            || self.sent_against(unit).is_some()
    }
}
