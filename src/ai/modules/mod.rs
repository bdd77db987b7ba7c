//! The computer's part in each module that has one.

mod day_of_battle;

use super::prelude::*;
use crate::battle::with_modules;
use crate::rules::morale::MoraleResult;

/// Each function returns `None` if it does not apply to the module.
pub trait ModuleTactics {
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
    ($($name:ident in $module:ident: $step:ident $(, events: $event:ident)? $(, state: $state:ident)? $(, unit: $unit:ident)? $(, options: $options:ident)? $(, computer: $computer:ident)?;)+) => {
        macro_rules! first {
            ($call:ident $arguments:tt) => { None$($(.or_else(|| $module::$computer::$call $arguments))?)+ };
        }
    };
}
with_modules!(tactics);

impl ModuleTactics for AllModules {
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
