//! Prisoners, who are taken before a beaten unit falls back.

mod saved;

use crate::battle::core::prelude::*;
use crate::rules::prisoners;

steps! {
    PrisonersStep:
    TakePrisoners((Pair, MoraleResult)) => take; rolls(14, |taking| taking.0.0.0),
}

options! { "prisoners" played: Extra }

pub struct Plugin;

impl Hooks for Plugin {
    fn after_defeat(view: &View, units: Pair, verdict: MoraleResult) -> Vec<Step> {
        let (winner, loser) = (&view[units.0], &view[units.1]);
        let takes = view.options().modules.prisoners.played.is_on()
            && winner.side() != loser.side()
            && loser.troop().fantastic().is_none();
        to_steps(takes.then_some(PrisonersStep::TakePrisoners((units, verdict))))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// `dice` are the winner's die and the loser's, or `None` for a surrender.
    Prisoners { unit: UnitId, enemy: UnitId, dice: Option<[u8; 2]>, taken: u32, guards: u32, killed: bool },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Prisoners
    }
}

pub fn take(In(((id, enemy), verdict)): In<(Pair, MoraleResult)>, view: Res<View>, mut referee: Referee) {
    let (winner, loser) = (&view[id], &view[enemy]);
    if !winner.is_on_table() || !loser.is_on_table() {
        return;
    }
    let dice = (verdict != MoraleResult::Surrenders).then(|| referee.dice.pair());
    let rides = [winner, loser].map(|unit| unit.troop().is_horse());
    let taken = dice.map_or(u32::MAX, |dice| prisoners::taken(dice, rides, verdict)).min(loser.strength());
    let killed = winner.troop().has(Ability::TakesNoPrisoners);
    let guards = if killed { 0 } else { prisoners::guards(taken).min(winner.strength() - 1) };
    referee.report(Event::Prisoners { unit: id, enemy, dice, taken, guards, killed });
    let captured = Step::Detach((enemy, taken, Detachment::Captured));
    referee.then_all((taken > 0 && dice.is_some()).then_some(captured));
    referee.then_all((guards > 0).then_some(Step::Detach((id, guards, Detachment::Guards))));
}
