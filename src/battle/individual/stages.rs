//! The three stages of a round, each in the order of the dice.

use super::{Event, Stage, is_tie};
use crate::battle::fire::{self, Declaring};
use crate::battle::prelude::*;
use crate::battle::skirmish::blows::Strike;
use crate::battle::skirmish::duels;
use crate::battle::skirmish::engagement::{self, Locking};
use crate::battle::skirmish::healing;
use crate::battle::turn::{self, Progress};
use crate::battle::{Opening, Phase, magic, morale, movement};
use crate::rules::man_to_man::{Place, Precedence, Stance, Stroke};

/// Friends who come one after another move, or shoot, in one go.
fn goes(view: &View, stage: Stage) -> Vec<Vec<UnitId>> {
    let first = view.progress.first_mover.unwrap_or_default();
    let mut goes: Vec<Vec<UnitId>> = Vec::new();
    for place in &view.progress.round.order {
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
            match goes.last_mut().filter(follows) {
                Some(last) => last.extend(part),
                None => goes.push(part),
            }
        }
    }
    goes
}

/// One who has nothing to do in a stage does not come between two friends who have.
fn those_who_can(view: &View, stage: Stage, mut units: Vec<UnitId>) -> Vec<UnitId> {
    units.retain(|&id| {
        let (unit, troop) = (&view[id], view[id].troop());
        match stage {
            _ if !unit.is_alive() => false,
            Stage::Movement => !unit.in_melee() || engagement::may_step_out(unit) || unit.is_fleeing(),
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
    (progress.round.stage, progress.phase) = (stage, phase.unwrap_or(progress.phase));
    phase.into_iter().for_each(|phase| referee.report(BattleEvent::PhaseBegan(phase)));
    let fantasy = view.scenario.is_fantasy;
    referee.then_all((fantasy || progress.weather.is_some()).then_some(Step::Reckon(())));
    let goes = goes(&view, stage).into_iter().map(Step::Go);
    match stage {
        Stage::Movement => referee.then_all(goes),
        Stage::Missiles => {
            referee.then_all(fantasy.then_some(Step::Frighten(())));
            referee.then_all(goes.chain(magic::drifting(&view)).chain([Step::TakeLosses(())]));
        }
        Stage::Melee => {
            referee.then(Step::Lock(Locking::Any));
            referee.then_all(morale::system::before_blows(&view));
            referee.then_all([Step::CheckCharges(None), Step::FightInOrder(())]);
        }
    }
    referee.then(Step::Go(Vec::new()));
    referee.then_all(Side::BOTH.map(Step::CheckBand));
}

/// There is one round a turn, so no charge runs on.
pub fn fight_in_order(_: In<()>, view: Res<View>, mut referee: Referee) {
    let locked = || view.on_table().filter(|unit| unit.in_melee());
    let men: Vec<_> = locked().map(|unit| unit.id).collect();
    referee.then(Step::SquareUp(men.clone()));
    referee.then_all(locked().find(|unit| unit.troop().touch().is_some()).map(|_| Step::Touch(men.clone())));
    referee.then_all(locked().filter(|unit| unit.is_fleeing()).map(|unit| Step::RallyUnderAttack(unit.id)));
    referee.then_all(goes(&view, Stage::Melee).into_iter().map(Step::Go));
    referee.then_all(view.scenario.is_fantasy.then(|| Step::CreatureRound(men.clone())));
    referee.then(Step::EndRound(men));
}

/// Everyone else waits. With nobody named, the stage is over.
pub fn go(
    In(mut units): In<Vec<UnitId>>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let stage = progress.round.stage;
    let has_business = |unit: &Unit| unit.in_melee() || !healing::patients(&view, unit).is_empty();
    let over = units.is_empty();
    units.retain(|&unit| view[unit].is_alive() && (stage != Stage::Melee || has_business(&view[unit])));
    for unit in view.units.iter().filter(|unit| unit.is_alive()) {
        let (activity, acts) = (activities.of(unit.id), units.contains(&unit.id));
        activity.waiting = !acts && !over;
    }
    (progress.round.go, progress.round.acting) = (progress.round.go + 1, units.clone());
    let Some(side) = units.first().map(|&unit| view[unit].side()) else { return };
    let those =
        |test: fn(&Unit) -> bool| units.iter().copied().filter(|&unit| test(&view[unit])).collect::<Vec<_>>();

    match stage {
        Stage::Movement => {
            progress.phase = Phase::Movement(side);
            referee.report(BattleEvent::PhaseBegan(progress.phase));
            referee.then_all(turn::before_moving(&view, units.clone()));
            referee.then_all(those(Unit::is_berserk).into_iter().map(Step::GoBerserk));
            referee.then(Step::AskIfAnyCanMove(side));
        }
        Stage::Missiles => {
            let casters = those(|unit| unit.troop().caster().is_some() && unit.is_on_table());
            referee.then_all(casters.into_iter().map(Step::OfferMagic));
            referee.then(Step::DeclareFire(Declaring {
                side: progress.first_mover,
                artillery: false,
                declared: Vec::new(),
            }));
            referee.then_all(those(|unit| unit.troop().gaze().is_some()).into_iter().map(Step::Gaze));
            referee.then(Step::TakeLosses(()));
        }
        Stage::Melee => {
            let everyone: Vec<_> = view.on_table().map(|unit| unit.id).collect();
            let choices = units
                .iter()
                .flat_map(|&unit| [Step::OfferHealing(unit), Step::AskTarget((unit, everyone.clone()))]);
            referee.then_all(
                choices.chain(units.iter().copied().map(Step::StrikeInTurn)).chain([Step::TakeLosses(())]),
            );
        }
    }
    referee.report(BattleEvent::Individual(Event::Go { stage, units }));
}

pub fn ask_if_any_can_move(In(side): In<Side>, view: Res<View>, mut referee: Referee) {
    if view.units.iter().any(|unit| unit.side() == side && movement::may_be_ordered(unit)) {
        referee.ask(side, Question::Move);
    }
}

/// All his blows, with no reply until his foe's own turn comes.
pub fn strike_in_turn(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let Some((enemy, _)) = view[id].activity.guard.target else { return };
    let Some((duel, by)) = duels::duel(&view, &view[id], enemy) else { return };
    let opening = Opening::of(&duel, Default::default());
    referee.then_all((0..duel.blows(by, Stance::default())).map(|blow| {
        let place = if blow == 0 { Place::First(Precedence::Initiative) } else { Place::Heroic };
        Step::Strike(Strike { unit: id, enemy, stroke: Stroke { by, place, parried: false }, opening })
    }));
}

/// Two who strike at the same moment can kill each other, so nobody falls until both have.
pub fn is_in_a_tie(view: &View) -> bool {
    is_tie(view, &view.progress.round.acting)
}
