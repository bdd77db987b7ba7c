//! Pass-through fire: stationary missile troops shoot an enemy at the half-way point of its move.

use super::archery::Archery;
use super::{missile, pooling};
use crate::battle::core::prelude::*;

pub fn is_ready(view: &View, unit: &Unit) -> bool {
    let stationary =
        unit.used(view.options()) == Inches::ZERO && !unit.activity.marched && unit.ranks.changing.is_none();
    // Hidden and doubled units get no pass-through fire, since asking their owner would reveal them.
    stationary
        && !unit.is_secret()
        && !Modules::forbids_reactions(view)
        && !unit.activity.pass_through
        && missile::shots_left(view, unit).is_ok()
}

/// Who could shoot `mover` where it stands, with some chance of a kill.
pub fn shots_at(view: &View, mover: &Unit) -> Vec<(UnitId, Aim)> {
    // The man whom he is about to engage was already offered his shot.
    let too_close = |unit: &Unit| view.scale().is_closing_on(mover, unit);

    let ready = view
        .enemies_near(mover, mover.body, view.scenario.longest_range)
        .filter(|unit| is_ready(view, unit) && !too_close(unit));
    let aims = ready.filter_map(|unit| Some((unit.id, missile::aim(view, unit, mover).ok()?)));
    aims.filter(|(_, aim)| aim.roll.spread().1 > 0).collect()
}

/// A single figure who would be engaged before the half-way point shoots just before that happens. Returns how far the
/// mover has gone by then, and the shot.
fn last_shot(view: &View, plan: &MovePlan) -> Option<(f64, (UnitId, Aim))> {
    let (mover, firer) = (&view[plan.unit], &view[plan.contact?.enemy]);
    let gone = view.scale().early_shot(view, plan)?;
    let shots = shots_at(view, &mover.at(plan.pose_after(gone)));
    Some((gone, shots.into_iter().find(|shot| shot.0 == firer.id)?))
}

/// Where a move takes pass-through fire: half-way, or at a split move's pause. `None` for a turn on the spot.
pub fn caught_at(view: &View, plan: &MovePlan) -> Option<Pose> {
    match plan.purpose {
        Purpose::SplitMove { .. } => Some(plan.last()),
        _ => (plan.distance > Inches::ZERO).then(|| plan.pose_after(view.scale().half_way(view, plan))),
    }
}

fn at_half_way(view: &View, plan: &MovePlan) -> Vec<(UnitId, Aim)> {
    caught_at(view, plan).map_or(Vec::new(), |pose| {
        let mut mover = view[plan.unit].at(pose);
        mover.state.activity.marched = true;
        mover.state.presence.aloft |= plan.takes_off;
        shots_at(view, &mover)
    })
}

/// The pooled rolls that could be made against a planned move, each with the first unit in its pool.
pub fn against(view: &View, plan: &MovePlan) -> Vec<(UnitId, Aim)> {
    let shots = each_against(view, plan).into_iter().map(|(unit, aim)| (unit, plan.unit, aim));
    pooling::pool(view, shots).into_iter().map(|pool| (pool.units[0], pool.aim)).collect()
}

/// Who could shoot at a planned move. A split move is shot at in its pause, and not again.
pub fn each_against(view: &View, plan: &MovePlan) -> Vec<(UnitId, Aim)> {
    if view[plan.unit].is_paused() {
        return Vec::new();
    }
    last_shot(view, plan).map(|shot| shot.1).into_iter().chain(at_half_way(view, plan)).collect()
}

/// How far along a move each chance to shoot comes, and the step that offers it.
pub fn pauses(view: &View, plan: &MovePlan) -> Vec<(f64, Step)> {
    if view[plan.unit].is_paused() || matches!(plan.purpose, Purpose::SplitMove { .. }) {
        return Vec::new();
    }
    let last = last_shot(view, plan).map(|(gone, shot)| (gone, Step::OfferLastShot((shot.0, plan.unit))));
    let half_way = (view.scale().half_way(view, plan), Step::OfferPassThrough(plan.unit));
    last.into_iter().chain((!at_half_way(view, plan).is_empty()).then_some(half_way)).collect()
}

pub fn offer_pass_through(In(mover): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let shooters: Vec<_> = shots_at(&view, &view[mover]).into_iter().map(|(unit, _)| unit).collect();
    if !shooters.is_empty() && view[mover].is_alive() {
        referee.ask(view[mover].side().other(), Question::PassThrough { mover, shooters });
    }
}

pub fn offer_last_shot(In((unit, mover)): In<Pair>, view: Res<View>, mut referee: Referee) {
    referee.ask(view[unit].side(), Question::PassThrough { mover, shooters: vec![unit] });
}

pub fn pass_through_fire(In((unit, mover)): In<Pair>, mut archery: Archery) {
    archery.activities.of(unit).pass_through = true;
    archery.shoot((unit, mover), FireTiming::PassThrough);
}

/// Under written orders, stationary units and those making a split move all shoot together at the half move.
pub fn shot_at_half_move(view: &View, unit: &Unit) -> Legal<()> {
    missile::shots_left(view, unit)?;
    refuse_if(!unit.activity.split_move && !is_ready(view, unit), Refusal::AlreadyMoved)
}

pub fn fire_at_half_move(In(shot): In<Shot>, mut archery: Archery) {
    let activity = archery.activities.of(shot.unit());
    activity.pass_through = !activity.split_move;
    let occasion = if activity.split_move { FireTiming::SplitMove } else { FireTiming::PassThrough };
    archery.shoot_as_named(shot, occasion);
}
