//! The three stages of a round (movement, missiles, melee), each in initiative order.

use super::{Event, IndividualInitiativeStep, Stage, Waiting, is_tie};
use crate::battle::core::prelude::*;
use crate::battle::core::{fire, movement, turn};
use crate::battle::modules::fantasy::FantasyStep;
use crate::battle::modules::magic::{self, MagicStep};
use crate::battle::scale::man_to_man::blows::Strike;
use crate::battle::scale::man_to_man::engagement::Locking;
use crate::battle::scale::man_to_man::{ManToManStep, duels, healing};
use crate::rules::man_to_man::{FirstBlowReason, Place, Stance, Stroke};

/// The groups that act in turn in `stage`. Friends who are next to each other in the order move or shoot together.
fn acting_groups(view: &View, stage: Stage) -> Vec<Vec<UnitId>> {
    let first = view.progress.first_mover.unwrap_or_default();
    let mut groups: Vec<Vec<UnitId>> = Vec::new();
    for place in &view.progress.modules.individual_initiative.order {
        let of =
            |side| place.units.iter().copied().filter(|&unit| view[unit].side() == side).collect::<Vec<_>>();
        let parts = match stage {
            Stage::Missiles | Stage::Melee if is_tie(view, &place.units) => vec![place.units.clone()],
            Stage::Melee => place.units.iter().map(|&unit| vec![unit]).collect(),
            _ => vec![of(first), of(first.other())],
        };
        for part in
            parts.into_iter().map(|part| those_who_can(view, stage, part)).filter(|part| !part.is_empty())
        {
            let follows = |last: &&mut Vec<UnitId>| {
                stage != Stage::Melee && !is_tie(view, &[&last[..], &part].concat())
            };
            match groups.last_mut().filter(follows) {
                Some(last) => last.extend(part),
                None => groups.push(part),
            }
        }
    }
    groups
}

/// Keeps the `units` that can act in `stage`, so that an idle figure does not split a group of friends.
fn those_who_can(view: &View, stage: Stage, mut units: Vec<UnitId>) -> Vec<UnitId> {
    units.retain(|&id| {
        let (unit, troop) = (&view[id], view[id].troop());
        match stage {
            _ if !unit.is_alive() => false,
            Stage::Movement => !unit.in_melee() || movement::may_step_out(unit) || unit.is_fleeing(),
            Stage::Missiles => {
                troop.missile().is_some() || fire::blast::kind(unit).is_some() || troop.gaze().is_some()
            }
            Stage::Melee => true,
        }
    });
    units
}

pub fn begin(In(stage): In<Stage>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let phase = [None, Some(Phase::Missiles), Some(Phase::Melee)][stage as usize];
    (progress.modules.individual_initiative.stage, progress.phase) = (stage, phase.unwrap_or(progress.phase));
    phase.into_iter().for_each(|phase| referee.report(BattleEvent::PhaseBegan(phase)));
    referee.then(Step::UpdatePace(()));
    let groups = acting_groups(&view, stage).into_iter().map(IndividualInitiativeStep::Go).map(Step::from);
    match stage {
        Stage::Movement => referee.then_all(groups),
        Stage::Missiles => {
            referee.then_all(Modules::movement_ends(&view));
            referee.then_all(groups.chain(magic::drifting(&view)).chain([Step::TakeLosses(())]));
        }
        Stage::Melee => {
            referee.then(ManToManStep::Lock(Locking::Any));
            referee.then_all(Modules::before_melee(&view));
            referee.then_all([Step::CheckCharges(None), IndividualInitiativeStep::FightInOrder(()).into()]);
        }
    }
    referee.then(IndividualInitiativeStep::Go(Vec::new()));
    referee.then_all(Side::BOTH.map(ManToManStep::CheckBand));
}

/// Fights the turn's one round of melee in initiative order. With only one round, no charge continues.
pub fn fight_in_order(_: In<()>, view: Res<View>, mut referee: Referee) {
    let locked = || view.on_table().filter(|unit| unit.in_melee());
    let men: Vec<_> = locked().map(|unit| unit.id).collect();
    referee.then(ManToManStep::SquareUp(men.clone()));
    referee.then_all(Modules::round_begins(&view, &men));
    referee.then_all(locked().filter(|unit| unit.is_fleeing()).map(|unit| Step::RallyUnderAttack(unit.id)));
    referee.then_all(
        acting_groups(&view, Stage::Melee).into_iter().map(IndividualInitiativeStep::Go).map(Step::from),
    );
    referee.then_all(view.scenario.is_fantasy.then(|| ManToManStep::CreatureRound(men.clone())));
    referee.then(ManToManStep::EndRound(men));
}

/// Lets `units` act in the current stage while everyone else waits. An empty list ends the stage.
pub fn go(
    In(mut units): In<Vec<UnitId>>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut waiting: Units<Waiting>,
    mut referee: Referee,
) {
    let stage = progress.modules.individual_initiative.stage;
    let has_business = |unit: &Unit| unit.in_melee() || !healing::patients(&view, unit).is_empty();
    let over = units.is_empty();
    units.retain(|&unit| view[unit].is_alive() && (stage != Stage::Melee || has_business(&view[unit])));
    for unit in view.units.iter().filter(|unit| unit.is_alive()) {
        waiting.of(unit.id).0 = !over && !units.contains(&unit.id);
    }
    let round = &mut progress.modules.individual_initiative;
    (round.go, round.acting) = (round.go + 1, units.clone());
    let Some(side) = units.first().map(|&unit| view[unit].side()) else { return };
    let those =
        |test: fn(&Unit) -> bool| units.iter().copied().filter(|&unit| test(&view[unit])).collect::<Vec<_>>();

    match stage {
        Stage::Movement => {
            progress.phase = Phase::Movement(side);
            referee.report(BattleEvent::PhaseBegan(progress.phase));
            referee.then_all(turn::before_moving(&view, &units));
            referee.then_all(view.scale().before_moving(&view, &units));
            referee.then(IndividualInitiativeStep::AskIfAnyCanMove(side));
        }
        Stage::Missiles => {
            let casters = those(|unit| unit.troop().caster().is_some() && unit.is_on_table());
            referee.then_all(casters.into_iter().map(MagicStep::OfferMagic));
            referee.then(fire::begin(&view, false));
            referee.then_all(those(|unit| unit.troop().gaze().is_some()).into_iter().map(FantasyStep::Gaze));
            referee.then(Step::TakeLosses(()));
        }
        Stage::Melee => {
            let everyone: Vec<_> = view.on_table().map(|unit| unit.id).collect();
            for &unit in &units {
                referee.then(ManToManStep::OfferHealing(unit));
                referee.then(ManToManStep::AskTarget((unit, everyone.clone())));
            }
            referee.then_all(units.iter().copied().map(IndividualInitiativeStep::StrikeInTurn));
            referee.then(Step::TakeLosses(()));
        }
    }
    referee.report(Event::Go { stage, units });
}

pub fn ask_if_any_can_move(In(side): In<Side>, view: Res<View>, mut referee: Referee) {
    if turn::offer_moves(&view, side).is_some() {
        referee.ask(side, Question::Move);
    }
}

/// Strikes all of one figure's blows. His foe does not reply until his own turn.
pub fn strike_in_turn(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let Some((enemy, _)) = view[id].activity.guard.target else { return };
    let Some((duel, by)) = duels::duel(&view, &view[id], enemy) else { return };
    let opening = Opening::of(&duel, Default::default());
    referee.then_all((0..duel.blows(by, Stance::default())).map(|blow| {
        let place = if blow == 0 { Place::First(FirstBlowReason::Initiative) } else { Place::Heroic };
        let stroke = Stroke { by, place, parried: false };
        ManToManStep::Strike(Strike { unit: id, enemy, stroke, opening })
    }));
}

/// Whether the figures now acting are tied. They can kill each other, so losses wait until all have struck.
pub fn is_in_a_tie(view: &View) -> bool {
    is_tie(view, &view.progress.modules.individual_initiative.acting)
}
