//! Changes of formation, and turns that cost more than one move. Unpaid cost carries into later turns.

use super::free_to_move;
use crate::battle::core::prelude::*;
use crate::rules::drill;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChangePlan {
    pub unit: UnitId,
    pub change: Change,
    pub cost: Inches,
    /// What is left to pay in later turns.
    pub owed: Inches,
    pub pose: Pose,
    pub layout: Layout,
}

fn cost(view: &View, unit: &Unit, change: Change) -> Inches {
    match change {
        Change::Formation { formation, .. } => {
            let cost = drill::formation_cost(unit.troop(), unit.ranks.formation, formation, view.options());
            unit.at_its_pace(cost, view.options())
        }
        Change::Facing(facing) => {
            unit.further_turn_cost(unit.pose.facing.turn_to(facing).abs(), view.options())
        }
    }
}

/// Where the unit stands after the change: on the same front if there is room, or else the same center.
fn place(view: &View, unit: &Unit, change: Change) -> Option<(Pose, Layout)> {
    let (formed, layout, poses) = match change {
        Change::Facing(facing) => {
            (unit.is_formed(), unit.layout, [Mover::of(view, unit).pivot(unit.pose, facing).ok()?; 2])
        }
        Change::Formation { formation, files } => {
            let layout = Layout::new(unit.troop(), unit.strength(), files);
            let centered = Pose::centered(unit.body.center, unit.pose.facing, layout.depth());
            (formation != Formation::Loose, layout, [unit.pose, centered])
        }
    };
    let mover = Mover { formed, ..Mover::of(view, unit) };
    let fits = |body: Rect| {
        mover.room_for(&body).is_ok()
            && mover.zone_entered(&unit.body, &body).is_none()
            && mover.water_skipped(&unit.body, &body).is_none()
    };
    poses.into_iter().find(|&pose| fits(layout.body(pose))).map(|pose| (pose, layout))
}

pub fn plan(view: &View, unit: &Unit, change: Change) -> Legal<ChangePlan> {
    free_to_move(unit)?;
    if let Change::Formation { formation, files } = change {
        // Changing to loose order is free, so it may not also change the frontage.
        let frontage = formation.allows(unit.strength(), files)
            && (formation != Formation::Loose || files == unit.layout.files);
        Refusal::first([
            (!unit.troop().has_ranks(), Refusal::NoRanks),
            (formation == Formation::Square && unit.troop().is_horse(), Refusal::OnlyFootFormSquare),
            (formation == unit.ranks.formation && files == unit.layout.files, Refusal::SameFormation),
            (!frontage, Refusal::WrongFrontage),
        ])?;
    }
    let (cost, left) = (cost(view, unit, change), unit.move_left(view.options()));
    refuse_if(cost > Inches::ZERO && left == Inches::ZERO, Refusal::Stopped(Stop::Spent))?;
    let (pose, layout) = place(view, unit, change).ok_or(match change {
        Change::Facing(_) => Refusal::Stopped(Stop::NoRoomToTurn),
        Change::Formation { .. } => Refusal::NoRoomToReform,
    })?;
    Ok(ChangePlan { unit: unit.id, change, cost, owed: (cost - left).max(Inches::ZERO), pose, layout })
}

pub fn order_change(
    In((id, change)): In<(UnitId, Change)>,
    view: Res<View>,
    mut ranks: Units<Ranks>,
    mut referee: Referee,
) {
    // A written order may find the unit in melee by the time that it is carried out.
    if free_to_move(&view[id]).is_err() {
        return;
    }
    ranks.of(id).changing = Some((change, cost(&view, &view[id], change)));
    referee.then(Step::PayForChange(id));
}

pub fn pay_for_change(
    In(id): In<UnitId>,
    view: Res<View>,
    mut ranks: Units<Ranks>,
    mut activities: Units<Activity>,
    mut positions: Units<Position>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let Some((change, owed)) =
        unit.ranks.changing.filter(|_| !unit.in_melee() && !unit.activity.pass_through)
    else {
        return;
    };
    let paid = owed.min(unit.move_left(view.options()));
    let activity = activities.of(id);
    activity.drilled += paid;
    let ranks = ranks.of(id);
    ranks.changing = (paid < owed).then_some((change, owed - paid));
    match (change, place(&view, unit, change)) {
        _ if paid < owed => referee.report(BattleEvent::ChangeBegun { unit: id, change, owed: owed - paid }),
        (_, None) => referee.report(BattleEvent::ChangeAbandoned { unit: id }),
        (Change::Facing(_), Some((pose, _))) => referee.then(Travel::direct(unit, Gait::March, pose, None)),
        (Change::Formation { formation, files }, Some((pose, _))) => {
            activity.settle_turns(unit, view.options());
            (ranks.formation, ranks.files) = (formation, files);
            positions.of(id).0 = pose;
            referee.report(BattleEvent::Reformed { unit: id, formation, files, pose });
        }
    }
}
