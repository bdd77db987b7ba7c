//! A commander's choice of a primary target and secondaries, for a unit that touches several enemies.

use super::{Event, WarRoundStep};
use crate::battle::core::prelude::*;

/// The enemies whom a unit touches, and could attack.
pub fn adjacent<'a>(view: &'a View, unit: &Unit) -> Vec<&'a Unit> {
    let foes = view.foes_of(unit);
    foes.filter(|enemy| !enemy.troop().is_commander() && !unit.troop().is_commander()).collect()
}

/// Whether `unit` has more than one target to pick from.
pub fn has_a_choice(view: &View, unit: &Unit) -> bool {
    adjacent(view, unit).len() > 1
}

/// Those of its picked targets whom it still touches, the primary first.
pub fn picked<'a>(view: &'a View, unit: &Unit) -> Vec<&'a Unit> {
    let all = view.progress.modules.war_round.targets.iter();
    let picks = all.filter(|pick| pick.0 == unit.id).flat_map(|pick| &pick.1);
    picks.filter(|&&enemy| unit.edge_on(enemy).is_some()).map(|&enemy| &view[enemy]).collect()
}

/// Checks a choice of targets. It is not a new order, so it needs neither leadership nor a courier.
pub fn plan(view: &View, unit: &Unit, enemies: &[UnitId]) -> Legal<Step> {
    let adjacent = adjacent(view, unit);
    let is_fit = |(at, enemy): (usize, &UnitId)| {
        adjacent.iter().any(|it| it.id == *enemy) && !enemies[..at].contains(enemy)
    };
    refuse_if(enemies.is_empty() || !enemies.iter().enumerate().all(is_fit), Refusal::NotAdjacent)?;
    Ok(WarRoundStep::PickTargets((unit.id, enemies.to_vec())).into())
}

pub fn pick(
    In((unit, enemies)): In<(UnitId, Vec<UnitId>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    progress.modules.war_round.targets.retain(|pick| pick.0 != unit);
    progress.modules.war_round.targets.push((unit, enemies.clone()));
    referee.report(Event::Targeted { unit, enemies });
    referee.ask(view[unit].side(), Question::Command);
}
