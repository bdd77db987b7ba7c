//! What a move costs, and why that is more than its length.

use crate::battle::core::movement::{Mover, terrain_cost};
use crate::battle::{MovePlan, Plan, Purpose};
use crate::geometry::{Pose, Rect, TOLERANCE};
use crate::rules::{Formation, Inches, TerrainKind, drill};
use crate::ui::prelude::*;

/// A smaller difference in inches between a move's cost and its length does not show, so is not explained.
const NOTICEABLE: f64 = 0.05;

pub fn heading(view: &View, plan: &Plan) -> String {
    match plan {
        Plan::Move(plan) => of_move(view, plan),
        Plan::Change(plan) if plan.cost == Inches::ZERO => "Free".to_owned(),
        Plan::Change(plan) if plan.owed == Inches::ZERO => format!("Costs {}", plan.cost),
        Plan::Change(plan) => format!("Costs {}, {} of it in later turns", plan.cost, plan.owed),
        _ => String::new(),
    }
}

fn of_move(view: &View, plan: &MovePlan) -> String {
    let unit = &view[plan.unit];
    let (cost, allowance) =
        (plan.cost().beside(unit.march().half() - unit.used(view.options())), plan.allowance);
    let length = match (plan.cost() - plan.distance).get() > NOTICEABLE {
        true => format!("{}, costing {cost}", plan.distance),
        false => cost,
    };
    match plan.purpose {
        Purpose::Charge { .. } => format!("Charge {} of {allowance}", plan.spent),
        _ if plan.cost() == Inches::ZERO && plan.path.len() > 1 => "A free turn".to_owned(),
        _ if plan.spent == Inches::ZERO && plan.turn_cost > Inches::ZERO => {
            format!("Turn: {} of {allowance}", plan.turn_cost)
        }
        Purpose::March => format!("Move {length} of {allowance}"),
        Purpose::Feint => format!("Feigned flight {}", plan.distance),
        Purpose::Road => format!("By road {length} of {allowance}"),
        Purpose::SplitMove { .. } => format!("Go {length} of {allowance}, then shoot"),
    }
}

pub fn reasons(view: &View, plan: &Plan) -> Vec<String> {
    let Plan::Move(plan) = plan else { return Vec::new() };
    let (unit, mut reasons) = (&view[plan.unit], Vec::new());
    if (plan.spent - plan.distance).get() > NOTICEABLE {
        let legs = plan.path.windows(2).filter(|leg| leg[0].facing == leg[1].facing);
        for reason in legs.flat_map(|leg| of_leg(view, unit, plan, [leg[0], leg[1]])) {
            if !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        if reasons.is_empty() && plan.contact.is_some() {
            reasons.push(format!("Squaring up to the enemy: {}", plan.spent - plan.distance));
        }
    }
    let degrees = unit.activity.turned + plan.turned;
    let turn = drill::turn(degrees, view.options()).filter(|_| plan.turn_cost > Inches::ZERO);
    reasons.extend(turn.map(|(name, _)| format!("Turning {degrees:.0}° ({name}): {}", plan.turn_cost)));
    reasons
}

/// What slows one straight part of a move.
fn of_leg(view: &View, unit: &Unit, plan: &MovePlan, [from, to]: [Pose; 2]) -> Vec<String> {
    let (body, way) = (unit.layout.body(from), (to.at() - from.at()).normalize_or_zero());
    let gait = match way.dot(body.forward) {
        _ if unit.ranks.formation == Formation::Square => Some("In square"),
        ahead if ahead > 0.9999 || !unit.is_formed() || unit.scale_facts().turns_freely => None,
        ahead if ahead < -0.7 => Some("Backward"),
        _ => Some("Sideways"),
    };
    let mut reasons = Vec::from_iter(gait.map(|gait| format!("{gait}: half speed")));
    reasons.extend(plan.uphill.then(|| "Uphill: half speed".to_owned()));
    for feature in view.ground().along(from.at(), to.at(), 0.0) {
        for (start, end) in feature.region.spans(from.at(), to.at()) {
            reasons.extend(of_terrain(
                view,
                unit,
                feature.kind,
                &body.shifted(way * start),
                way * (end - start),
            ));
        }
    }
    reasons
}

/// What this terrain costs a unit that crosses it by going `by` from `body`, if anything.
fn of_terrain(view: &View, unit: &Unit, kind: TerrainKind, body: &Rect, by: Vector) -> Option<String> {
    let mover = Mover { rate: 1.0, ..Mover::of(view, unit) };
    let stride = terrain_cost::pay(&mover, body, by.normalize_or_zero(), by.length(), f64::MAX);
    let bridged = view.ground().has(body.front() + by / 2.0, TerrainKind::is_crossing);
    let name = kind.name();
    match kind {
        _ if kind.is_low() && !unit.is_aloft() => Some(format!("Over the {name}: half a move")),
        _ if stride.stop.is_none() && stride.cost <= stride.distance + TOLERANCE => None,
        _ if kind.is_crossing() => Some(format!("Wider than the {name}: half speed")),
        _ if bridged || kind == TerrainKind::Hill => None,
        _ if kind.halves_speed() => Some(format!("In the {name}: half speed")),
        _ if kind.is_water() && stride.stop.is_some() => Some(format!("Crossing the {name}: the whole move")),
        TerrainKind::Stream | TerrainKind::Stakes => {
            Some(format!("Crossing the {name}: {}", view.tables().stream))
        }
        _ => None,
    }
}
