//! The default opponent. It makes a plan for each move, and weighs each unit's choices by the battle's own odds.

mod answers;
mod memory;
pub(super) mod men;
mod moves;
mod navigator;
mod plan;
mod raid;
mod roc_rides;
mod scores;
mod special_moves;
pub(super) mod troops;
mod weights;

use memory::Memory;
use plan::Plan;
pub use plan::{Aggression, Stance, turns_left};
pub(super) use scores::Scored;
pub use weights::Weights;

use super::modules::{AllModules, ModuleTactics};
use super::{Seat, Tactics, UnitQueue};
use prelude::*;

/// Imports shared by the files of this folder.
mod prelude {
    pub(super) use super::{Briefing, Scored, Stance, moves, special_moves, turns_left};
    pub(super) use crate::ai::prelude::*;
}

#[derive(Clone)]
pub struct Captain {
    weights: fn(&View) -> Weights,
    plan: Option<Plan>,
    memory: Memory,
    /// Used only to place baggage and to swap a phantasm with its original. All other choices are deterministic.
    seed: u64,
}

impl Default for Captain {
    fn default() -> Self {
        Self::with(Weights::captain)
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
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn with(weights: fn(&View) -> Weights) -> Self {
        Self { weights, plan: None, memory: Memory::default(), seed: 0 }
    }

    /// Makes the plan for this move, and gives the stance that it has chosen.
    pub fn plan(&mut self, view: &View, side: Side) -> Stance {
        self.memory.note(view, side);
        self.plan.insert(Plan::new(view, side, &self.memory)).stance
    }

    /// Overrides the stance and aggression of the current plan.
    pub fn overrule(&mut self, stance: Stance, aggression: Aggression) {
        self.plan.iter_mut().for_each(|plan| (plan.stance, plan.aggression) = (stance, aggression));
    }

    fn briefing<'a>(&'a mut self, view: &'a View, unit: &'a Unit) -> Briefing<'a> {
        let plan = self.plan.get_or_insert_with(|| Plan::new(view, unit.side(), &self.memory));
        let weights = (self.weights)(view).in_stance(plan.stance_of(view, unit), unit);
        Briefing { view, unit, weights: weights.with_aggression(plan.aggression), plan }
    }

    /// The captain's choice for a unit, followed by the alternatives worth trying.
    pub fn choices(&mut self, view: &View, unit: &Unit) -> Vec<Choice> {
        let briefing = self.briefing(view, unit);
        let mut choices = vec![briefing.choose()];
        if movement::free_to_march(view, unit).is_err() || unit.troop().engine().is_some() {
            return choices;
        }
        let mut attacks = (unit.tactics().attacks)(briefing);
        attacks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let marches = [1.0, 0.0, 4.0].map(|wariness| {
            let weights = Weights { zeal: f64::MIN, ..briefing.weights.warier(wariness) };
            Briefing { weights, ..briefing }.choose()
        });
        let others = attacks.into_iter().take(3).map(|attack| attack.1).chain(marches);
        for choice in others.chain([Choice::new(None, Why::Wait)]) {
            if choices.iter().all(|known| known.order != choice.order) {
                choices.push(choice);
            }
        }
        choices
    }
}

impl Tactics for Captain {
    fn begin_move(&mut self, seat: Seat, _: &UnitQueue) -> Option<Why> {
        Some(Why::Plan(self.plan(seat.view, seat.decision.side)))
    }

    fn extra_order(&mut self, seat: Seat) -> Option<(Order, Why)> {
        AllModules::extra_order(seat.view, seat.decision.side)
    }

    fn order_for(&mut self, seat: Seat, _: &UnitQueue, unit: &Unit) -> Choice {
        self.briefing(seat.view, unit).choose()
    }

    fn answer(&mut self, seat: Seat) -> (Order, Option<Why>) {
        answers::answer(seat.view, seat.decision, (self.weights)(seat.view), self.seed)
    }
}
