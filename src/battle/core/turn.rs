//! The turn: initiative, and the phases of each sequence.

use super::prelude::*;
use super::referee::Roster;
use super::{fire, movement};
use crate::rules::options::Initiative;

pub fn begin_turn(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut activities: Units<Activity>,
    (roster, mut commands): (Res<Roster>, Commands),
    mut referee: Referee,
) {
    progress.turn += 1;
    (progress.phase, progress.initiative, progress.first_mover) = (Phase::Initiative, None, None);
    for unit in &view.units {
        let mut modules = unit.modules.clone();
        Modules::clear_for_turn(&mut modules);
        if unit.activity != Activity::default() || modules != unit.modules {
            *activities.of(unit.id) = Activity::default();
            commands.entity(roster.0[unit.id.index()]).insert(modules);
        }
    }
    referee.report(BattleEvent::TurnBegan(progress.turn));
    referee.then_all(Modules::turn_begins(&view));
    referee.then(Modules::sequence(&view).unwrap_or(Step::RollInitiative(())));
}

pub fn roll_initiative(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let rolls = referee.dice.contest();
    let [red, blue] = rolls[rolls.len() - 1];
    progress.initiative = Some([red, blue]);
    referee.report(BattleEvent::Initiative { rolls });
    let winner = if red > blue { Side::Red } else { Side::Blue };
    // With simultaneous movement, initiative only breaks ties, so the winner has no choice to make.
    match (view.options().initiative, view.options().sequence) {
        (Initiative::WinnerChooses, Sequence::MoveCountermove) => referee.ask(winner, Question::FirstOrLast),
        _ => referee.then(Step::SetFirstMover((winner, None))),
    }
}

pub fn set_first_mover(
    In((side, chosen_by)): In<(Side, Option<Side>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    progress.first_mover = Some(side);
    referee.report(BattleEvent::FirstMover { side, chosen_by });
    referee.then_all(Phase::sequence(&view.scenario, side).into_iter().map(Step::BeginPhase));
    referee.then_all(as_turn_ends(&view));
}

pub fn as_turn_ends(view: &View) -> Vec<Step> {
    let last = vec![Step::Reload(()), Step::Rest(()), Step::JudgeBattle(())];
    [Modules::turn_ends(view), view.scale().turn_ends(), last].concat()
}

/// What these units do before their owner may order them.
pub fn before_moving(view: &View, units: &[UnitId]) -> Vec<Step> {
    let those = |test: fn(&Unit) -> bool| units.iter().copied().filter(move |&unit| test(&view[unit]));
    let changes = those(|unit| unit.ranks.changing.is_some()).map(Step::PayForChange);
    changes
        .chain(those(Unit::is_fleeing).map(Step::RollRally))
        .chain(Modules::before_moving(view, units))
        .collect()
}

/// Asks a side for its moves, if it has a unit that could be ordered.
pub fn offer_moves(view: &View, side: Side) -> Option<Step> {
    view.units
        .iter()
        .any(|unit| unit.side() == side && movement::may_be_ordered(unit))
        .then_some(Step::AskForMoves(side))
}

pub fn begin_phase(
    In(phase): In<Phase>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    progress.phase = phase;
    referee.report(BattleEvent::PhaseBegan(phase));
    referee.then(Step::UpdatePace(()));
    if phase == view.scale().facts().after_movement[0] {
        referee.then_all(Modules::movement_ends(&view));
    }
    referee.then_all(Modules::phase_begins(&view, phase));
    match phase {
        Phase::Movement(side) => {
            let units: Vec<_> = view.army(side).map(|unit| unit.id).collect();
            referee.then_all(before_moving(&view, &units));
            referee.then_all(view.scale().before_moving(&view, &units));
            referee.then_all(offer_moves(&view, side));
        }
        Phase::Artillery => referee.then(fire::begin(&view, true)),
        // Artillery losses are removed here too, since all fire takes effect together.
        Phase::Missiles => {
            referee.then(fire::begin(&view, false));
            referee.then_all(Modules::after_fire(&view));
            referee.then(Step::TakeLosses(()));
        }
        Phase::Melee => {
            referee.then_all(view.scale().melee_phase(&view));
            let rallying = view.ids(|unit| unit.morale.fleeing.is_some_and(|fleeing| fleeing.rallying));
            referee.then_all(rallying.map(|unit| Step::Rally((unit, false))));
        }
        // A module queues the steps for these phases.
        Phase::Initiative | Phase::Orders(_) | Phase::HalfMove | Phase::RestOfMove | Phase::Countdown(_) => {}
    }
    referee.then_all(view.scale().phase_ends(&view, phase));
}

pub fn ask_for_moves(In(side): In<Side>, mut referee: Referee) {
    referee.ask(side, Question::Move);
}

impl Phase {
    /// The phases that follow the initiative roll, in Chainmail's own two sequences.
    pub fn sequence(scenario: &Scenario, first: Side) -> Vec<Self> {
        let mut phases = match scenario.options.sequence {
            Sequence::Individual | Sequence::WarRound => return Vec::new(),
            Sequence::MoveCountermove => vec![Self::Movement(first), Self::Movement(first.other())],
            Sequence::Simultaneous => {
                vec![Self::Orders(first), Self::Orders(first.other()), Self::HalfMove, Self::RestOfMove]
            }
        };

        phases.extend(Installed::scale(scenario.scale).facts().after_movement);
        phases
    }
}
