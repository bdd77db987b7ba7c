//! Original D&D's check by hirelings, when something unnerving has happened. It waits for a pause in the turn.

use super::system::Event;
use super::{basic, morale_check};
use crate::battle::BlastKind;
use crate::battle::magic::{Aim, Stage};
use crate::battle::prelude::*;
use crate::battle::turn::Progress;
use crate::rules::checks::Check;
use crate::rules::{Modifier, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shock {
    Leader,
    Spell,
    Monster,
}

/// The loss of an army's commander has a check of Chainmail's own.
pub(super) fn after(view: &View, events: &[BattleEvent]) -> Vec<Step> {
    let struck = |caster: UnitId, victim: UnitId| {
        (view[caster].side() != view[victim].side()).then_some((victim, Shock::Spell))
    };
    let shocks = events.iter().filter_map(|event| match event {
        &BattleEvent::Removed { unit, fate: Fate::Destroyed } => {
            view[unit].man().filter(|man| man.leader).map(|_| (unit, Shock::Leader))
        }
        BattleEvent::Blast(blast)
            if matches!(blast.kind, BlastKind::Fireball | BlastKind::Lightning | BlastKind::Cloud) =>
        {
            blast.struck.iter().find_map(|victim| struck(blast.unit, victim.0))
        }
        &BattleEvent::Spell { unit, casting: Some(casting), stage: Stage::Works }
            if !casting.spell.is_secret() =>
        {
            if let Aim::Unit(victim) = casting.aim {
                struck(unit, victim)
            } else {
                None
            }
        }
        _ => None,
    });
    shocks.map(|(unit, shock)| Step::Shock((view[unit].side(), shock))).collect()
}

pub fn shock(In((side, shock)): In<(Side, Shock)>, mut progress: ResMut<Progress>) {
    progress.shocks[side] = Some(shock);
}

fn nerve(view: &View, unit: &Unit) -> Check {
    let loyalty = Some(Modifier(view.scenario.army_ratings[unit.side()].loyalty, Reason::Loyalty))
        .filter(|it| it.0 != 0);
    morale_check(view, unit, unit.troop().morale.needs).with(loyalty)
}

/// What `unit` must roll on meeting `foe`, if he is its first monster.
pub fn on_meeting(view: &View, unit: &Unit, foe: &Unit) -> Option<Check> {
    let is_first =
        foe.troop().fantastic().is_some() && !unit.nerve.spirit.met_monster && !unit.troop().is_commander();
    let follows = || basic::followers(view, unit.side()).any(|follower| follower.id == unit.id);
    (view.options().unnerving_checks.is_on() && is_first && follows()).then(|| nerve(view, unit))
}

pub fn check(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut morales: Units<MoraleState>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let shocks = std::mem::take(&mut progress.shocks);
    for unit in Side::BOTH.into_iter().flat_map(|side| basic::followers(&view, side)) {
        let meets =
            !unit.nerve.spirit.met_monster && unit.foes().any(|foe| view[foe].troop().fantastic().is_some());
        let why =
            shocks[unit.side()].or(meets.then_some(Shock::Monster)).filter(|_| !unit.troop().is_commander());
        let Some(why) = why else { continue };
        morales.of(unit.id).spirit.met_monster |= meets;
        let roll = nerve(&view, unit).roll(&mut roller);
        referee.then_all((!roll.passed()).then_some(Step::Remove((unit.id, Fate::FailedCheck))));
        referee.report(BattleEvent::Morale(Event::Unnerved { unit: unit.id, why, roll }));
    }
}
