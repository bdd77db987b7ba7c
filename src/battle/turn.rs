//! The move/counter-move turn.

use super::fire::Declaring;
use super::prelude::*;
use super::{Outcome, movement};
use crate::rules::options::{Initiative, Sequence};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Initiative,
    Movement(Side),
    Artillery,
    Missiles,
    Melee,
}

/// How far the battle has got.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub turn: u32,
    pub phase: Phase,
    /// Red's die and Blue's.
    pub initiative: Option<[u8; 2]>,
    pub first_mover: Option<Side>,
    /// Who holds each objective.
    pub held: Vec<Option<Side>>,
    pub outcome: Option<Outcome>,
}

impl Phase {
    /// The phases that follow the initiative roll.
    pub fn sequence(sequence: Sequence, first: Side) -> [Self; 5] {
        match sequence {
            Sequence::MoveCountermove => [
                Self::Movement(first),
                Self::Movement(first.other()),
                Self::Artillery,
                Self::Missiles,
                Self::Melee,
            ],
        }
    }
}

pub fn begin_turn(
    _: In<()>,
    mut progress: ResMut<Progress>,
    mut activities: Query<&mut Activity>,
    mut referee: Referee,
) {
    let held = std::mem::take(&mut progress.held);
    *progress = Progress { turn: progress.turn + 1, held, ..Progress::default() };
    for mut activity in &mut activities {
        *activity = Activity::default();
    }
    referee.report(BattleEvent::TurnBegan(progress.turn));
    referee.then(Step::RollInitiative(()));
}

pub fn roll_initiative(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut cup: ResMut<Cup>,
    mut referee: Referee,
) {
    let mut rolls = Vec::new();
    let [red, blue] = loop {
        let [red, blue] = cup.0.pair();
        rolls.push([red, blue]);
        if red != blue {
            break [red, blue];
        }
    };
    progress.initiative = Some([red, blue]);
    referee.report(BattleEvent::Initiative { rolls });
    let winner = if red > blue { Side::Red } else { Side::Blue };
    match view.options().initiative {
        Initiative::WinnerChooses => referee.ask(winner, Question::FirstOrLast),
        Initiative::WinnerFirst => referee.then(Step::SetFirstMover((winner, None))),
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
    referee.then_all(Phase::sequence(view.options().sequence, side).map(Step::BeginPhase));
    referee.then_all([Step::Reload(()), Step::Rest(()), Step::JudgeBattle(())]);
}

pub fn begin_phase(
    In(phase): In<Phase>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    progress.phase = phase;
    referee.report(BattleEvent::PhaseBegan(phase));
    let declare = |artillery| {
        Step::DeclareFire(Declaring { side: progress.first_mover, artillery, declared: Vec::new() })
    };
    let those = |test: fn(&Unit) -> bool| view.in_order().filter(move |unit| test(unit)).map(|unit| unit.id);
    let all = || those(|_| true);
    match phase {
        Phase::Initiative => {}
        Phase::Movement(side) => {
            let own = |unit: &UnitId| view[*unit].side() == side;
            referee.then_all(those(|unit| unit.ranks.changing.is_some()).filter(own).map(Step::PayForChange));
            referee.then_all(those(Unit::is_fleeing).filter(own).map(Step::RollRally));
            if view.units.iter().any(|unit| unit.side() == side && movement::may_be_ordered(unit)) {
                referee.then(Step::AskForMoves(side));
            }
        }
        Phase::Artillery => referee.then(declare(true)),
        // The artillery's losses come off here too: all fire takes effect together.
        Phase::Missiles => referee.then_all([declare(false), Step::TakeLosses(())]),
        Phase::Melee => {
            referee.then_all(those(|unit| unit.lost() > 0).map(Step::CheckCasualties));
            if view.standing().any(|unit| unit.in_melee() || unit.charging().is_some()) {
                referee.then_all(those(Unit::in_melee).map(Step::OfferRefusal));
                referee.then(Step::CheckCharges(None));

                referee.then_all(all().map(Step::OfferJoin));
                referee.then(Step::NextMelee(()));
                referee.then_all(all().map(Step::CheckCasualties));
            }
            let rallying = those(|unit| unit.nerve.flight.is_some_and(|flight| flight.rallying));
            referee.then_all(rallying.map(|unit| Step::Rally((unit, false))));
        }
    }
}

pub fn ask_for_moves(In(side): In<Side>, mut referee: Referee) {
    referee.ask(side, Question::Move);
}
