//! The morale triggers in a step's events, and the checks that they cause.

use super::{Cause, Condition, DayOfBattleStep, banner};
use crate::battle::core::morale;
use crate::battle::core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Retired,
    /// It has seen a leader or the banner lost, or a friend go to the rear.
    Alarmed,
    ShotAt,
    Beaten,
}

fn is_rearward(unit: &Unit, gait: Gait, path: &[Pose]) -> bool {
    let Some((&from, &to)) = path.first().zip(path.last()) else { return false };
    let way = unit.layout.body(to).center - unit.layout.body(from).center;
    let driven = matches!(gait, Gait::GoodOrder | Gait::Flight(_) | Gait::Refuse);
    gait != Gait::Slide && way.length() > 0.5 && (driven || way.normalize().dot(from.facing.forward()) < -0.7)
}

/// The friends of `unit` within alarm range of `body`.
pub fn alarmed<'a>(view: &'a View, unit: &Unit, body: Rect) -> impl Iterator<Item = UnitId> + use<'a> {
    let (id, alarm) = (unit.id, view.variants().day_of_battle.ranges.alarm.get());
    view.army(unit.side())
        .filter(move |friend| friend.id != id && friend.body.is_within(&body, alarm))
        .map(|friend| friend.id)
}

pub fn after(view: &View, events: &[BattleEvent]) -> Vec<Step> {
    let moved = |unit: &Unit, gait, path: &[Pose]| {
        if !is_rearward(unit, gait, path) || !unit.troop().has_ranks() || unit.is_hidden() {
            return Vec::new();
        }
        let friends = alarmed(view, unit, unit.layout.body(path[0])).map(|friend| (friend, Trigger::Alarmed));
        [(unit.id, Trigger::Retired)].into_iter().chain(friends).collect()
    };
    let cause = if view.progress.phase == Phase::Melee { Cause::Melee } else { Cause::Fire };
    // Units in melee cannot be shot, so a unit that has fought in an Advance took its losses in that melee.
    let cause_for =
        |unit: UnitId| if view[unit].activity.fought && view[unit].in_melee() { Cause::Melee } else { cause };
    let mut checks: Vec<_> =
        morale::with_new_losses(events).into_iter().map(|unit| (unit, cause_for(unit))).collect();
    let (mut triggers, mut banners) = (Vec::new(), Vec::new());
    for event in events {
        match *event {
            BattleEvent::Moved { unit, gait, ref path, .. } => {
                triggers.extend(moved(&view[unit], gait, path))
            }
            BattleEvent::MovedTogether { ref tracks, .. } => {
                triggers.extend(tracks.iter().flat_map(|it| moved(&view[it.unit], it.gait, &it.path)));
            }
            BattleEvent::Volley { target, .. } => triggers.push((target, Trigger::ShotAt)),
            BattleEvent::Blast(ref blast) => {
                triggers.extend(blast.struck.iter().map(|struck| (struck.0, Trigger::ShotAt)))
            }
            BattleEvent::Round { ref losses, .. } => {
                let loss = |side| {
                    losses.iter().filter(|loss| view[loss.0].side() == side).map(|loss| loss.1).sum::<u32>()
                };
                let units = || losses.iter().map(|loss| &view[loss.0]);
                let beaten = units().filter(|unit| loss(unit.side()) > loss(unit.side().other()));
                triggers.extend(beaten.map(|unit| (unit.id, Trigger::Beaten)));
                let slain = units().filter(|unit| unit.figures.iter().all(|figure| figure.struck));
                banners.extend(slain.filter_map(|unit| banner::lost_with(view, unit)));
            }
            BattleEvent::Removed { unit, .. } if is_leader(&view[unit]) => {
                let at = Rect::disc(view.bearer(&view[unit]).pose.at(), 1.0);
                triggers.extend(alarmed(view, &view[unit], at).map(|friend| (friend, Trigger::Alarmed)));
                checks.extend(alarmed(view, &view[unit], at).map(|friend| (friend, Cause::LeaderLost)));
            }
            _ => {}
        }
    }
    let noted = (!triggers.is_empty()).then_some(DayOfBattleStep::Notice(triggers));
    let steps = noted.into_iter().chain(checks.into_iter().map(DayOfBattleStep::Grade));
    [to_steps(steps), banners].concat()
}

fn is_leader(unit: &Unit) -> bool {
    (unit.troop().is_commander() || unit.troop().inspires().is_some()) && !unit.presence.illusory
}

pub fn notice(In(triggers): In<Vec<(UnitId, Trigger)>>, view: Res<View>, mut conditions: Units<Condition>) {
    for (unit, trigger) in triggers {
        let condition = conditions.of(unit);
        *match trigger {
            Trigger::Retired => &mut condition.retired,
            Trigger::Alarmed => &mut condition.alarmed,
            Trigger::ShotAt => &mut condition.shot_at,
            Trigger::Beaten => &mut condition.beaten,
        } = Some(view.turn());
    }
}
