//! The default opponent. It makes a plan for each move, and weighs each unit's choices by the battle's own odds.

mod answers;
mod character;
mod engines;
mod memory;
pub(super) mod men;
mod moves;
mod navigator;
mod plan;
mod raid;
mod rescue;
mod roc_rides;
mod scores;
mod special_moves;
pub(super) mod troops;
mod weights;

use std::sync::Arc;

pub use character::{Character, Temperament};
use memory::Memory;
pub use plan::{
    Aggression, ArmyAggression, Cause, Stance, Strategy, Wing, covers, firepower, moves_to, turns_left,
};
use plan::{Plan, Planner};
pub(super) use scores::Scored;
pub use weights::{STOCK_WEIGHTS, Weights, WeightsByScale};

use super::modules::{AllModules, ModuleTactics, Skill};
use super::scale::ScaleTactics;
use super::{Seat, Tactics, UnitQueue};
use crate::battle::Decision;
use prelude::*;

/// Imports shared by the files of this folder.
mod prelude {
    pub(super) use super::{Briefing, Scored, Stance, engines, moves, special_moves, turns_left};
    pub(super) use crate::ai::prelude::*;
}

#[derive(Clone)]
pub struct Captain {
    weights: Arc<WeightsByScale>,
    character: Character,
    plan: Option<Plan>,
    memory: Memory,
    /// Used only for secret choices, such as where baggage lies. All other choices are deterministic.
    seed: u64,
}

impl Default for Captain {
    fn default() -> Self {
        Self::new(Character::default(), 0)
    }
}

/// The inputs for choosing one unit's order.
#[derive(Clone, Copy)]
pub(super) struct Briefing<'a> {
    view: &'a View,
    unit: &'a Unit,
    plan: &'a Plan,
    weights: Weights,
}

impl Briefing<'_> {
    fn station(&self) -> Option<plan::Station> {
        self.plan.station(self.unit).filter(|_| self.weights.station > 0.0)
    }

    /// Whether the enemy will move again before the next shots and blows.
    fn enemy_to_move(&self) -> bool {
        self.view.progress.first_mover == Some(self.unit.side()) || self.view.writer().is_some()
    }

    fn choose(self) -> Choice {
        if movement::free_to_move(self.unit).is_err() {
            return Choice::default();
        }
        roc_rides::choose(self).or_else(|| special_moves::first(self)).unwrap_or_else(|| {
            let choice = (self.unit.tactics().choose)(self);
            special_moves::instead(self, &choice).unwrap_or(choice)
        })
    }
}

impl Captain {
    pub fn new(character: Character, seed: u64) -> Self {
        let weights =
            if character == Character::Recruit { &STOCK_WEIGHTS.recruit } else { &STOCK_WEIGHTS.captain };
        Self { weights: weights.clone(), character, plan: None, memory: Memory::default(), seed }
    }

    #[cfg(feature = "bench")]
    pub fn with_weights(self, weights: Arc<WeightsByScale>) -> Self {
        Self { weights, ..self }
    }

    fn weights(&self, view: &View) -> Weights {
        self.character.adjust((ScaleTactics::of(view.scenario.scale).weights)(&self.weights))
    }

    /// Makes the plan for this move, and gives the reason for it.
    pub fn plan(&mut self, view: &View, side: Side) -> Why {
        self.memory.note(view, side);
        let planner = Planner { view, side, weights: &self.weights(view), character: self.character };
        let plan = Plan::new(planner, &self.memory, self.plan.as_ref());
        let plan = self.plan.insert(plan);
        AllModules::plan(view, side).unwrap_or(Why::Plan(plan.strategy, plan.cause))
    }

    fn skill(&self) -> Skill {
        Skill { is_beginner: self.character == Character::Recruit, seed: self.seed }
    }

    /// An order that belongs to a module, and comes before the answer to the question.
    pub fn module_order(&self, view: &View, decision: &Decision) -> Option<(Order, Why)> {
        AllModules::own_order(view, decision, self.skill()).filter(|(order, _)| check(view, order).is_ok())
    }

    pub fn answer_for_a_player(&self, view: &View, decision: &Decision) -> Order {
        let own = || answers::answer(view, decision, self.weights(view), self.seed).0;
        self.module_order(view, decision).map_or_else(own, |(order, _)| order)
    }

    /// The strategies that he could follow in this move, his own first.
    pub fn strategies(&self, view: &View, side: Side) -> Vec<Strategy> {
        let Some(plan) = &self.plan else { return Vec::new() };
        let planner = Planner { view, side, weights: &self.weights(view), character: self.character };
        let others = plan.strategies(planner).into_iter().filter(|&strategy| strategy != plan.strategy);
        [plan.strategy].into_iter().chain(others).collect()
    }

    pub fn has_a_station(&self, unit: &Unit) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.station(unit).is_some())
    }

    /// Whether he has seen the enemy stop coming.
    pub fn enemy_waits(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| !plan.enemy.is_coming)
    }

    /// Replaces the strategy and aggression of the current plan.
    pub fn overrule(&mut self, view: &View, side: Side, strategy: Strategy, aggression: ArmyAggression) {
        let planner = Planner { view, side, weights: &self.weights(view), character: self.character };
        self.plan.iter_mut().for_each(|plan| plan.adopt(planner, strategy, Cause::Simulated, aggression));
    }

    fn briefing<'a>(&'a mut self, view: &'a View, unit: &'a Unit) -> Briefing<'a> {
        let (weights, aggression) = (&self.weights(view), AllModules::aggression(view, unit, self.skill()));
        let planner = Planner { view, side: unit.side(), weights, character: self.character };
        let plan = self.plan.get_or_insert_with(|| Plan::new(planner, &self.memory, None));
        let weights =
            plan.weights_of(view, unit, weights).with_aggression(aggression.unwrap_or(Aggression::Even));
        Briefing { view, unit, weights, plan }
    }

    /// The captain's choice for a unit, followed by the alternatives worth trying. In a mass battle these may end with up
    /// to `more_marches` other moves.
    pub fn choices(&mut self, view: &View, unit: &Unit, more_marches: usize) -> Vec<Choice> {
        if let Some(choice) = AllModules::order_for(view, unit, self.skill()) {
            return vec![choice];
        }
        let briefing = self.briefing(view, unit);
        let mut choices = vec![briefing.choose()];
        if movement::free_to_march(view, unit).is_err() || unit.troop().engine().is_some() {
            return choices;
        }
        let mut attacks = (unit.tactics().attacks)(briefing);
        attacks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let marches = [1.0, 0.0, 4.0].map(|wariness| {
            let weights = Weights {
                zeal: f64::MIN,
                station: if wariness == 1.0 { briefing.weights.station } else { 0.0 },
                ..briefing.weights.warier(wariness)
            };
            Briefing { weights, ..briefing }.choose()
        });
        let others = attacks.into_iter().take(3).map(|attack| attack.1).chain(marches);
        let more = (more_marches > 0).then(|| troops::marches(briefing, more_marches));
        let more = more.into_iter().flatten().map(|march| Choice::new(march, Why::Simulated));
        for choice in others.chain([Choice::new(None, Why::Wait)]).chain(more) {
            if choices.iter().all(|known| known.order != choice.order) {
                choices.push(choice);
            }
        }
        choices
    }
}

impl Tactics for Captain {
    fn begin_move(&mut self, seat: Seat, _: &UnitQueue) -> Option<Why> {
        Some(self.plan(seat.view, seat.decision.side))
    }

    fn extra_order(&mut self, seat: Seat) -> Option<(Order, Why)> {
        self.module_order(seat.view, seat.decision)
            .or_else(|| AllModules::extra_order(seat.view, seat.decision.side))
    }

    fn order_for(&mut self, seat: Seat, _: &UnitQueue, unit: &Unit) -> Choice {
        AllModules::order_for(seat.view, unit, self.skill())
            .unwrap_or_else(|| self.briefing(seat.view, unit).choose())
    }

    fn answer(&mut self, seat: Seat) -> (Order, Option<Why>) {
        answers::answer(seat.view, seat.decision, self.weights(seat.view), self.seed)
    }
}
