//! The computer's part in each module that has one.

mod day_of_battle;
mod goals;
mod siege;
mod withdrawal;

use rand::rngs::Xoshiro256PlusPlus;

use super::captain::{Aggression, Stance};
use super::prelude::*;
use crate::battle::{Decision, with_modules};
use crate::rules::morale::MoraleResult;

/// What a module needs to know of the player.
#[derive(Clone, Copy)]
pub struct Skill {
    pub is_beginner: bool,
    /// For the choices that are made by lot.
    pub seed: u64,
}

/// Where a module sends a single figure, who fights whomever he meets on the way.
pub struct Errand {
    pub at: Vector,
    pub radius: f64,
    pub why: Why,
}

/// Where a module sends a unit for this move, at either scale.
#[derive(Clone, Copy)]
pub struct Mission {
    pub unit: UnitId,
    pub at: Vector,
    pub radius: f64,
    /// A multiplier on the value of progress.
    pub urgency: f64,
    /// Whether the unit attacks only those who bar its way.
    pub avoids_battle: bool,
    pub why: Why,
}

/// Each function returns `None` if it does not apply to the module.
pub trait ModuleTactics {
    /// The side's plan, if the module replaces the captain's own.
    fn plan(_view: &View, _side: Side) -> Option<Why> {
        None
    }

    /// The stance that the module's victory conditions call for.
    fn stance(_view: &View, _side: Side) -> Option<Stance> {
        None
    }

    fn missions(_view: &View, _side: Side) -> Option<Vec<Mission>> {
        None
    }

    /// How far ahead a side is by the module's victory conditions, from -1 to 1.
    fn lead(_view: &View, _side: Side) -> Option<f64> {
        None
    }

    /// The answer to the module's own question, or an order that comes before those to the units in a move.
    fn own_order(_view: &View, _decision: &Decision, _skill: Skill) -> Option<(Order, Why)> {
        None
    }

    /// A unit's order, in place of the captain's own choice.
    fn order_for(_view: &View, _unit: &Unit, _skill: Skill) -> Option<Choice> {
        None
    }

    /// Where a single figure goes, when `order_for` leaves him to the captain.
    fn errand(_view: &View, _unit: &Unit) -> Option<Errand> {
        None
    }

    /// How boldly a unit fights when it is left to the captain, if not as his plan has it.
    fn aggression(_view: &View, _unit: &Unit, _skill: Skill) -> Option<Aggression> {
        None
    }

    /// One of the module's own orders, chosen at random. It may be illegal.
    fn random_order(_view: &View, _decision: &Decision, _dice: &mut Xoshiro256PlusPlus) -> Option<Order> {
        None
    }

    /// An extra order that the captain gives before he answers the current question.
    fn extra_order(_view: &View, _side: Side) -> Option<(Order, Why)> {
        None
    }

    /// Every such extra order that is legal now.
    fn possible_extra_orders(_view: &View, _side: Side) -> Option<Vec<Order>> {
        None
    }

    /// The share of its worth that a unit keeps in its present condition.
    fn share_kept(_unit: &Unit) -> Option<f64> {
        None
    }

    /// The share of its worth that a unit loses by this result.
    fn share_lost(_view: &View, _result: MoraleResult) -> Option<f64> {
        None
    }
}

/// Gives the first answer of any module.
pub struct AllModules;

macro_rules! tactics {
    ($($name:ident in $module:ident: $step:ident $(, events: $event:ident)? $(, state: $state:ident)? $(, unit: $unit:ident)? $(, options: $options:ident)? $(, orders: $order:ident)? $(, questions: $question:ident)? $(, computer: $computer:ident)?;)+) => {
        macro_rules! first {
            ($call:ident $arguments:tt) => { None$($(.or_else(|| $module::$computer::$call $arguments))?)+ };
        }
    };
}
with_modules!(tactics);

impl ModuleTactics for AllModules {
    fn plan(view: &View, side: Side) -> Option<Why> {
        first!(plan(view, side))
    }

    fn stance(view: &View, side: Side) -> Option<Stance> {
        first!(stance(view, side))
    }

    fn missions(view: &View, side: Side) -> Option<Vec<Mission>> {
        first!(missions(view, side))
    }

    fn lead(view: &View, side: Side) -> Option<f64> {
        first!(lead(view, side))
    }

    fn own_order(view: &View, decision: &Decision, skill: Skill) -> Option<(Order, Why)> {
        first!(own_order(view, decision, skill))
    }

    fn order_for(view: &View, unit: &Unit, skill: Skill) -> Option<Choice> {
        first!(order_for(view, unit, skill))
    }

    fn errand(view: &View, unit: &Unit) -> Option<Errand> {
        first!(errand(view, unit))
    }

    fn aggression(view: &View, unit: &Unit, skill: Skill) -> Option<Aggression> {
        first!(aggression(view, unit, skill))
    }

    fn random_order(view: &View, decision: &Decision, dice: &mut Xoshiro256PlusPlus) -> Option<Order> {
        first!(random_order(view, decision, dice))
    }

    fn extra_order(view: &View, side: Side) -> Option<(Order, Why)> {
        first!(extra_order(view, side))
    }

    fn possible_extra_orders(view: &View, side: Side) -> Option<Vec<Order>> {
        first!(possible_extra_orders(view, side))
    }

    fn share_kept(unit: &Unit) -> Option<f64> {
        first!(share_kept(unit))
    }

    fn share_lost(view: &View, result: MoraleResult) -> Option<f64> {
        first!(share_lost(view, result))
    }
}
