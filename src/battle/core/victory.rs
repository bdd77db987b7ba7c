//! Objectives, broken armies and the turn limit.

use std::cmp::Ordering;

use super::prelude::*;

impl Unit {
    /// Whether it counts as still fighting, for victory and for holding objectives.
    pub fn is_steady(&self) -> bool {
        let loose = matches!(self.allegiance.impulse, Some(Impulse::Avenge(_)));
        !self.is_fleeing() && !self.troop().is_commander() && !self.presence.illusory && !loose
    }

    /// A hidden unit cannot hold an objective, since that would reveal it.
    pub fn holds(&self, objective: Vector) -> bool {
        within(self.body.distance_to(objective), Outcome::OBJECTIVE_RANGE)
            && self.is_steady()
            && !self.is_hidden()
            && !self.is_aloft()
    }
}

pub fn judge_battle(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    if let Some(step) = Modules::instead_of_judging(&view) {
        return referee.then(step);
    }
    let steady = |side| view.army(side).filter(|unit| unit.is_steady());
    for ((objective, holder), &(_, at)) in (0..).zip(&mut progress.held).zip(&view.scenario.objectives) {
        let near = |side| view.army(side).any(|unit| unit.holds(at));
        let alone = Side::BOTH.into_iter().find(|&side| near(side) && !near(side.other()));
        if let Some(side) = alone.filter(|_| alone != *holder) {
            *holder = alone;
            referee.report(BattleEvent::ObjectiveTaken { objective, side });
        }
    }

    let share_lost = Side::BOTH.map(|side| view.points_lost(side) / view.scenario.points(side));
    let broken = Side::BOTH.map(|side| {
        // In a battle simulated from one side's view, hidden enemy units have no figures but may be steady.
        let unknown = view.starting_units(side).any(|unit| unit.presence.unknown.is_some());
        let all_fleeing = (steady(side).next().is_none() && !unknown).then_some(Ending::AllFleeing);

        (share_lost[side] > 0.5 && view.scale().facts().breaks_at_half)
            .then_some(Ending::HalfLost)
            .or(all_fleeing)
    });
    let [red_holds, blue_holds] =
        Side::BOTH.map(|side| progress.held.iter().filter(|&&held| held == Some(side)).count());
    let ahead = |red_to_blue| match red_to_blue {
        Ordering::Greater => Some(Side::Red),
        Ordering::Less => Some(Side::Blue),
        Ordering::Equal => None,
    };
    let (winner, ending) = match broken {
        [Some(_), Some(_)] => (None, Ending::BothBroken),
        [Some(ending), None] => (Some(Side::Blue), ending),
        [None, Some(ending)] => (Some(Side::Red), ending),
        _ if progress.turn < view.scenario.file.turns => return referee.then(Step::BeginTurn(())),
        _ if red_holds != blue_holds => (ahead(red_holds.cmp(&blue_holds)), Ending::Objectives),
        _ => (ahead(share_lost[Side::Blue].total_cmp(&share_lost[Side::Red])), Ending::Losses),
    };
    let outcome = Outcome { winner, ending };
    progress.outcome = Some(outcome);
    referee.report(BattleEvent::Ended(outcome));
}
