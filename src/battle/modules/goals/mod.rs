//! A scenario's own victory conditions.

mod saved;
mod status;

pub use status::{Status, Verdict, statuses};

use crate::battle::core::prelude::*;
use crate::battle::core::victory;
use crate::scenario::Destination;
use crate::scenario::goal::Goal;

steps! {
    GoalsStep:
    Depart(()) => depart,
    CountTurnsHeld(()) => count_turns_held,
    JudgeGoals(()) => judge,
}

/// For each side and objective, the turns running at whose end the side has held it alone.
pub type TurnsHeld = [Vec<u32>; 2];

/// A unit that ends a move this near the edge that it must leave by has left.
pub const AT_THE_EDGE: f64 = 1.5;

pub struct Plugin;

pub fn are_played(scenario: &Scenario) -> bool {
    scenario.goals.iter().any(|goals| !goals.is_empty())
}

impl Hooks for Plugin {
    fn movement_ends(view: &View) -> Vec<Step> {
        to_steps(are_played(&view.scenario).then_some(GoalsStep::Depart(())))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        Self::movement_ends(view)
    }

    fn instead_of_judging(view: &View) -> Option<Step> {
        are_played(&view.scenario).then(|| GoalsStep::CountTurnsHeld(()).into())
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        if let BattleEvent::Module(ModuleEvent::Goals(Event::Held { side, objective, turns, .. })) = *event {
            set_turns_held(&mut table.progress, side, objective as usize, turns);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// `turns` is 0 when a hold is broken.
    Held { side: Side, objective: u32, turns: u32, needs: u32 },
    /// The victory condition that ends the battle.
    Decided { side: Side, goal: u32, is_met: bool },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Goals
    }
}

/// Whether `body` is at a destination.
pub fn has_reached(scenario: &Scenario, body: &Rect, to: Destination) -> bool {
    match to {
        Destination::Edge(edge) => body.is_within(&edge.line(scenario.ground.size), AT_THE_EDGE),
        Destination::Objective(at) => {
            within(body.distance_to(scenario.objectives[at].1), Outcome::OBJECTIVE_RANGE)
        }
    }
}

/// The places at which a unit gets away.
pub fn exits<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = Destination> {
    let goals = view.scenario.goals[unit.side()]
        .iter()
        .filter(|_| unit.spec.reserve.is_none() || unit.presence.exchanged);
    goals.filter_map(|goal| match *goal {
        Goal::Leave { edge, .. } => Some(Destination::Edge(edge)),
        Goal::Escort { ref units, to, .. } => units.contains(&view.scenario.original(unit.id)).then_some(to),
        _ => None,
    })
}

/// A unit leaves only in a turn in which it has moved, so that one may begin beside its exit.
pub fn depart(_: In<()>, view: Res<View>, mut referee: Referee) {
    let is_free = |unit: &Unit| {
        unit.history.moved == Some(view.turn())
            && !unit.in_melee()
            && !unit.is_fleeing()
            && !unit.presence.illusory
    };
    for unit in view
        .ids(|unit| is_free(unit) && exits(&view, unit).any(|to| has_reached(&view.scenario, &unit.body, to)))
    {
        referee.then_all([Step::Reveal((unit, Exposure::InTheOpen)), Step::Remove((unit, Fate::Left))]);
    }
}

fn set_turns_held(progress: &mut Progress, side: Side, objective: usize, turns: u32) {
    progress.modules.goals[side].resize(progress.held.len(), 0);
    progress.modules.goals[side][objective] = turns;
}

pub fn count_turns_held(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    victory::take_objectives(&view, &mut progress, &mut referee);
    for side in Side::BOTH {
        for goal in &view.scenario.goals[side] {
            let Goal::Hold { objective, turns: needs } = *goal else { continue };
            let before = status::turns_held(&view, side, objective);
            let turns = if victory::alone_at(&view, view.scenario.objectives[objective].1) == Some(side) {
                before + 1
            } else {
                0
            };
            if turns != before {
                set_turns_held(&mut progress, side, objective, turns);
                referee.report(Event::Held { side, objective: objective as u32, turns, needs });
            }
        }
    }
    referee.then(GoalsStep::JudgeGoals(()));
}

/// Whether a side has only to last until the turn limit.
pub fn has_only_to_last(scenario: &Scenario, side: Side) -> bool {
    let goals = &scenario.goals[side];
    goals.is_empty() || goals.contains(&Goal::Survive) || goals.iter().all(Goal::is_to_last)
}

/// The failed condition that loses a side the battle: a unit that it had to protect, or its last way to win.
fn fatal_failure(view: &View, side: Side) -> Option<usize> {
    let is_protecting = |it: &Status| matches!(it.goal, Goal::Protect(_));
    let (protecting, others): (Vec<_>, Vec<_>) = statuses(view, side).partition(is_protecting);
    let has_failed = |it: &&Status| it.verdict == Verdict::Failed;
    let last = others.last().filter(|_| others.iter().all(|it| has_failed(&it)));
    protecting.iter().find(has_failed).or(last).map(|it| it.index)
}

pub fn judge(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let failed = Side::BOTH.map(|side| fatal_failure(&view, side));
    let met = Side::BOTH.map(|side| {
        let may_win = failed[side].is_none() && !Modules::has_given_up(&view, side);
        statuses(&view, side).find(|it| it.verdict == Verdict::Met && may_win).map(|it| it.index)
    });
    let beaten =
        Side::BOTH.map(|side| failed[side].map(|_| Ending::GoalFailed).or(victory::broken(&view, side)));
    let only = |sides: [bool; 2]| Side::BOTH.into_iter().find(|&side| sides[side] && !sides[side.other()]);
    let lasting = only(Side::BOTH.map(|side| has_only_to_last(&view.scenario, side)));
    let outcome = match victory::outcome(&view, beaten, &progress.held) {
        _ if met != [None; 2] => {
            Some(Outcome { winner: only(met.map(|it| it.is_some())), ending: Ending::GoalMet })
        }
        Some(_) if beaten == [None; 2] && lasting.is_some() => {
            Some(Outcome { winner: lasting, ending: Ending::HeldOut })
        }
        outcome => outcome,
    };
    for side in Side::BOTH {
        let decided = met[side].or(failed[side].filter(|_| met == [None; 2]));
        referee.report_all(decided.map(|goal| {
            BattleEvent::from(Event::Decided { side, goal: goal as u32, is_met: met[side].is_some() })
        }));
    }
    victory::end_turn(&view, outcome, &mut progress, &mut referee);
}
