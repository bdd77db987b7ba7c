//! Objectives, broken armies and the turn limit.

use std::cmp::Ordering;

use super::prelude::*;

impl Unit {
    /// Whether it counts as still fighting, for victory and for holding objectives.
    pub fn is_steady(&self) -> bool {
        let loose = matches!(self.allegiance.impulse, Some(Impulse::Avenge(_)));
        !self.is_fleeing()
            && !self.troop().is_commander()
            && !self.presence.illusory
            && !loose
            && !self.spec.is_wagon
    }

    /// A hidden unit cannot hold an objective, since that would reveal it.
    pub fn holds(&self, objective: Vector) -> bool {
        within(self.body.distance_to(objective), Outcome::OBJECTIVE_RANGE)
            && self.is_steady()
            && !self.is_hidden()
            && !self.is_aloft()
    }
}

/// The side that alone has a steady unit at an objective.
pub fn alone_at(view: &View, objective: Vector) -> Option<Side> {
    let near = |side| view.army(side).any(|unit| unit.holds(objective));
    Side::BOTH.into_iter().find(|&side| near(side) && !near(side.other()))
}

pub fn take_objectives(view: &View, progress: &mut Progress, referee: &mut Referee) {
    for ((objective, holder), &(_, at)) in (0..).zip(&mut progress.held).zip(&view.scenario.objectives) {
        if let Some(side) = alone_at(view, at).filter(|&side| Some(side) != *holder) {
            *holder = Some(side);
            referee.report(BattleEvent::ObjectiveTaken { objective, side });
        }
    }
}

fn share_lost(view: &View, side: Side) -> f64 {
    view.points_lost(side) / view.scenario.points(side)
}

pub fn is_last_turn(view: &View) -> bool {
    view.turn() >= view.scenario.file.turns
}

/// How a side is beaten, if it is.
pub fn broken(view: &View, side: Side) -> Option<Ending> {
    // In a battle simulated from one side's view, hidden enemy units have no figures but may be steady.
    let may_fight =
        |unit: &Unit| unit.presence.unknown.is_some() || (unit.is_to_come() && !is_last_turn(view));
    let all_fleeing = !view.army(side).any(Unit::is_steady) && !view.starting_units(side).any(may_fight);
    let half_lost = share_lost(view, side) > 0.5 && view.scale().facts().breaks_at_half;
    half_lost.then_some(Ending::HalfLost).or(all_fleeing.then_some(Ending::AllFleeing))
}

/// The outcome by the usual conditions, given who is beaten and who holds the objectives. `None` if the battle goes on.
pub fn outcome(view: &View, beaten: [Option<Ending>; 2], held: &[Option<Side>]) -> Option<Outcome> {
    let [red_holds, blue_holds] =
        Side::BOTH.map(|side| held.iter().filter(|&&held| held == Some(side)).count());
    let ahead = |red_to_blue| match red_to_blue {
        Ordering::Greater => Some(Side::Red),
        Ordering::Less => Some(Side::Blue),
        Ordering::Equal => None,
    };
    let (winner, ending) = match beaten {
        [Some(Ending::GoalFailed), Some(_)] | [Some(_), Some(Ending::GoalFailed)] => {
            (None, Ending::GoalFailed)
        }
        [Some(_), Some(_)] => (None, Ending::BothBroken),
        [Some(ending), None] => (Some(Side::Blue), ending),
        [None, Some(ending)] => (Some(Side::Red), ending),
        _ if !is_last_turn(view) => return None,
        _ if red_holds != blue_holds => (ahead(red_holds.cmp(&blue_holds)), Ending::Objectives),
        _ => (ahead(share_lost(view, Side::Blue).total_cmp(&share_lost(view, Side::Red))), Ending::Losses),
    };
    Some(Outcome { winner, ending })
}

/// Ends the battle, or with no outcome begins the next turn.
pub fn end_turn(view: &View, outcome: Option<Outcome>, progress: &mut Progress, referee: &mut Referee) {
    let gave_up = |winner| Outcome { winner, ending: Ending::GaveUp };
    progress.outcome =
        outcome.map(|outcome| match Side::BOTH.map(|side| Modules::has_given_up(view, side)) {
            [false, false] => outcome,
            [false, true] => gave_up(Some(Side::Red)),
            [true, false] => gave_up(Some(Side::Blue)),
            [true, true] => gave_up(None),
        });
    match progress.outcome {
        Some(outcome) => referee.report(BattleEvent::Ended(outcome)),
        None => referee.then(Step::BeginTurn(())),
    }
}

pub fn judge_battle(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    if let Some(step) = Modules::instead_of_judging(&view) {
        return referee.then(step);
    }
    take_objectives(&view, &mut progress, &mut referee);
    let outcome = outcome(&view, Side::BOTH.map(|side| broken(&view, side)), &progress.held);
    end_turn(&view, outcome, &mut progress, &mut referee);
}
