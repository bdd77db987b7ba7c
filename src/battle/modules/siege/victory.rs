//! Who wins a siege.

use super::prelude::*;
use crate::battle::core::victory;

impl Site<'_> {
    pub fn objective(&self) -> Vector {
        self.view.scenario.objectives.first().map_or(Vector::ZERO, |objective| objective.1)
    }

    /// Whether a side has a steady man within 3″ of the objective, on its level.
    pub fn is_at_objective(&self, side: Side) -> bool {
        let (at, level) = (self.objective(), self.height(self.objective()));
        self.view.army(side).any(|man| man.holds(at) && self.height(man.body.center).floor() == level)
    }
}

pub fn judge(_: In<()>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let (attacker, garrison) = (site.siege.attacker, site.siege.garrison());
    let holds = site.is_at_objective(attacker) && !site.is_at_objective(garrison);
    let turns = if holds { site.state.held + 1 } else { 0 };
    if turns != site.state.held {
        work.record(site, Event::Held { turns });
    }
    let holder = if holds { attacker } else { garrison };
    if work.progress.held.first().is_some_and(|held| held.unwrap_or(garrison) != holder) {
        work.progress.held[0] = Some(holder);
        work.referee.report(BattleEvent::ObjectiveTaken { objective: 0, side: holder });
    }
    // In a battle simulated from one side's view, hidden enemies have no figures but may be steady.
    let is_steady = |side| {
        view.army(side).any(Unit::is_steady)
            || view.starting_units(side).any(|unit| unit.presence.unknown.is_some())
    };
    let (winner, ending) = match () {
        _ if !is_steady(attacker) => (garrison, Ending::AllFleeing),
        _ if !is_steady(garrison) => (attacker, Ending::AllFleeing),
        _ if turns >= rules::TURNS_TO_HOLD => (attacker, Ending::Seized),
        _ if view.turn() >= view.scenario.file.turns => (garrison, Ending::HeldOut),
        _ => {
            work.state().pieces.iter_mut().for_each(|piece| piece.climbed = 0);
            return victory::end_turn(&view, None, &mut work.progress, &mut work.referee);
        }
    };
    let outcome = Outcome { winner: Some(winner), ending };
    victory::end_turn(&view, Some(outcome), &mut work.progress, &mut work.referee);
}
