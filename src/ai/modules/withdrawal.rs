//! When the computer gives up a battle, and how it leaves.

use super::goals::{RUNNING, place};
use super::{Errand, Mission, ModuleTactics, Skill};
use crate::ai::captain::Stance;
use crate::ai::prelude::*;
use crate::battle::Decision;
use crate::battle::modules::withdrawal::{Withdraw, edge_sought};
use crate::scenario::Destination;

/// It withdraws when its steady troops are worth less than this share of the enemy's.
const HOPELESS: f64 = 0.3;
const WHY: Why = Why::Module("make for the edge, to get away");

pub struct Tactics;

fn strength(view: &View, side: Side) -> f64 {
    view.army(side).filter(|unit| unit.is_steady()).map(|unit| unit.spec.worth(unit.strength())).sum()
}

impl ModuleTactics for Tactics {
    fn plan(view: &View, side: Side) -> Option<Why> {
        edge_sought(view, side).map(|_| Why::Module("withdraw, and save those who are left"))
    }

    fn stance(view: &View, side: Side) -> Option<Stance> {
        edge_sought(view, side).map(|_| Stance::Hold)
    }

    fn missions(view: &View, side: Side) -> Option<Vec<Mission>> {
        let to = Destination::Edge(edge_sought(view, side)?);
        let mission = |unit: &Unit| Mission {
            unit: unit.id,
            at: place(view, unit, to),
            radius: 0.0,
            urgency: RUNNING,
            avoids_battle: true,
            why: WHY,
        };
        Some(view.army(side).map(mission).collect())
    }

    fn errand(view: &View, unit: &Unit) -> Option<Errand> {
        let to = Destination::Edge(edge_sought(view, unit.side())?);
        Some(Errand { at: place(view, unit, to), radius: 0.0, why: WHY })
    }

    fn own_order(view: &View, decision: &Decision, skill: Skill) -> Option<(Order, Why)> {
        let side = decision.side;
        let may_withdraw = view.scenario.withdraws_by[side].is_some()
            && Side::BOTH.into_iter().all(|side| edge_sought(view, side).is_none());
        (may_withdraw && decision.question == Question::Move && !skill.is_beginner).then_some(())?;
        let is_hopeless = view.points_lost(side) > 0.0
            && !view.starting_units(side).any(Unit::is_to_come)
            && strength(view, side) < HOPELESS * strength(view, side.other());
        is_hopeless.then(|| (Withdraw.into(), Why::Module("withdraw, since the battle is lost")))
    }
}
