//! The army's banner, which is taken when its unit breaks from a melee or dies in one.

use super::triggers::{self, Trigger};
use super::{Cause, DayOfBattleStep, Event, situation};
use crate::battle::core::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Capture {
    pub(super) unit: UnitId,
    pub(super) by: UnitId,
    /// The friends that were near the banner when it was taken.
    pub(super) near: Vec<UnitId>,
}

/// The step that captures the banner, if `unit` has it and is about to break or be destroyed in melee.
pub fn lost_with(view: &View, unit: &Unit) -> Option<Step> {
    let has_it = situation::banner(view, unit.side()).is_some_and(|bearer| bearer.id == unit.id);
    let by = unit.foes().find(|&foe| has_it && view[foe].side() != unit.side())?;
    let near = triggers::alarmed(view, unit, unit.body).collect();
    Some(DayOfBattleStep::TakeBanner(Capture { unit: unit.id, by, near }).into())
}

pub fn take(
    In(Capture { unit, by, near }): In<Capture>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    if std::mem::replace(&mut progress.modules.day_of_battle.banners_taken[view[unit].side()], true) {
        return;
    }
    referee.report(Event::BannerTaken { unit, by });
    referee.then(DayOfBattleStep::Notice(near.iter().map(|&friend| (friend, Trigger::Alarmed)).collect()));
    referee.then_all(near.into_iter().map(|friend| DayOfBattleStep::Grade((friend, Cause::BannerTaken))));
}
