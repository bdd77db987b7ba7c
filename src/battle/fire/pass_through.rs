//! Pass-through fire: stationary missile troops shoot an enemy at the half-way point of its move.

use super::missile::{self, Aim, Archery};
use crate::battle::Occasion;
use crate::battle::agenda::Pair;
use crate::battle::movement::MovePlan;
use crate::battle::prelude::*;

pub fn is_ready(view: &View, unit: &Unit) -> bool {
    let stationary =
        unit.used(view.options()) == Inches::ZERO && !unit.activity.marched && unit.ranks.changing.is_none();
    stationary && !unit.activity.pass_through && missile::shots_left(view, unit).is_ok()
}

/// Who could shoot `mover` where it stands, with some chance of a kill.
pub fn shots_at(view: &View, mover: &Unit) -> Vec<(UnitId, Aim)> {
    let ready = view.enemies_of(mover).filter(|unit| is_ready(view, unit));
    let aims = ready.filter_map(|unit| Some((unit.id, missile::aim(view, unit, mover).ok()?)));
    aims.filter(|(_, aim)| aim.volley.spread().1 > 0).collect()
}

/// Who could shoot at a planned move. A split move is shot at in its pause, and not again.
pub fn against(view: &View, plan: &MovePlan) -> Vec<(UnitId, Aim)> {
    let mover = &view[plan.unit];
    plan.half_way().filter(|_| !mover.is_paused()).map_or(Vec::new(), |pose| shots_at(view, &mover.at(pose)))
}

pub fn offer_pass_through(In(mover): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let shooters: Vec<_> = shots_at(&view, &view[mover]).into_iter().map(|(unit, _)| unit).collect();
    if !shooters.is_empty() {
        referee.ask(view[mover].side().other(), Question::PassThrough { mover, shooters });
    }
}

pub fn pass_through_fire(In((unit, mover)): In<Pair>, mut archery: Archery) {
    archery.activities.of(unit).pass_through = true;
    archery.shoot((unit, mover), Occasion::PassThrough);
}
