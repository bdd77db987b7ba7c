//! Orders to move, each with its plan. An order that cannot be carried out gives `None`.

use super::prelude::*;
use crate::battle::core::movement::charge;
use crate::battle::{Plan, Purpose};

pub fn march(view: &View, unit: &Unit, route: Route, allowance: Inches) -> Option<(Order, MovePlan)> {
    let plan = movement::plan_route(view, unit, &route, Purpose::March, allowance).ok()?;
    Some((Order::Move { unit: unit.id, route }, plan))
}

/// A march that also passes every other check on an order.
pub fn checked_march(view: &View, unit: &Unit, route: Route) -> Option<(Order, MovePlan)> {
    let order = Order::Move { unit: unit.id, route };
    if let Ok(Plan::Move(plan)) = check(view, &order) { Some((order, plan)) } else { None }
}

pub fn charge(view: &View, unit: &Unit, target: UnitId) -> Option<(Order, MovePlan)> {
    let plan = charge::plan(view, unit, &view[target], None).ok()?;
    Some((Order::Charge { unit: unit.id, target, aim: None }, plan))
}
