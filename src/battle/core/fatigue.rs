//! Fatigue and rest.

use super::prelude::*;
use crate::rules::FatigueRate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Move { uphill: bool },
    Charge,
    Round,
}

impl Effort {
    pub fn applied(self, view: &View, unit: &Unit) -> Fatigue {
        let heat = Modules::is_hot(view) && !unit.troop().has(Ability::BearsHeat);
        let rate = FatigueRate { heat, hardy: unit.troop().has(Ability::Swiss) };
        match self {
            _ if !view.options().fatigue || unit.troop().is_lone() || unit.troop().fantastic().is_some() => {
                unit.fatigue
            }
            Self::Round => unit.fatigue.after_round(rate),
            // A turn counts once, however many moves it has in it.
            _ if unit.activity.exerted => unit.fatigue,
            Self::Move { uphill } => unit.fatigue.after_move(uphill, rate),
            Self::Charge => unit.fatigue.after_charge(rate),
        }
    }
}

pub fn exert(
    In((id, effort)): In<(UnitId, Effort)>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut stamina: Units<Stamina>,
    mut referee: Referee,
) {
    let unit = &view[id];
    if !unit.is_alive() {
        return;
    }
    let after = effort.applied(&view, unit);
    activities.of(id).exerted |= effort != Effort::Round;
    stamina.of(id).0 = after;
    if after.is_tired() && !unit.is_tired() {
        referee.report(BattleEvent::Tired { unit: id });
    }
}

/// A turn with no move and no melee removes fatigue. A unit out of contact also has its melee state cleared.
pub fn rest(
    _: In<()>,
    view: Res<View>,
    mut stamina: Units<Stamina>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    for unit in view.in_order().filter(|unit| !unit.in_melee()) {
        if unit.engagement != Engagement::default() {
            *engagements.of(unit.id) = Engagement::default();
        }
        if !unit.activity.exerted && !unit.activity.fought && unit.history.moved != Some(view.turn()) {
            *stamina.of(unit.id) = Stamina::default();
            if unit.is_tired() {
                referee.report(BattleEvent::Rested { unit: unit.id });
            }
        }
    }
}
