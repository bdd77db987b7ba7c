//! The computer in positions where a wargamer knows what to do, and in whole battles.

mod army;
mod battles;
mod captain;
mod commander;
mod fantasy;
mod general;
mod harassers;
mod marshal;
mod men;
mod objectives;
mod stations;
mod wraiths;

use super::*;
use crate::battle::BattleEvent;
use crate::battle::tests::{EAST, Field, NORTH, Play, SOUTH, WEST, charge, stock};
use crate::record::Game;
use crate::scenario::UnitId;

impl Play {
    /// Makes Red's move, and gives the reasons. Blue declines whatever it is offered.
    fn moved_by(&mut self, player: PlayerKind) -> Vec<Reason> {
        let (mut computer, mut reasons) = (player.computer(Side::Red, 1).unwrap(), Vec::new());
        loop {
            let order = self.pass_until(|decision| decision.side == Side::Red).ask(&mut computer);
            reasons.extend(computer.reasons());
            if order == Order::EndMove {
                return reasons;
            }
            self.order(order);
        }
    }
}

/// The last reason given for a unit.
fn why(reasons: &[Reason], unit: u32) -> Why {
    reasons.iter().rfind(|reason| reason.unit == Some(UnitId(unit))).expect("it has a reason").why
}

/// A battle that Red lost by sending archers against halberds in turn 1.
pub fn thrown_away() -> Game {
    let field = Field::new().red("archers", (10, 5), (50.0, 60.0), NORTH);
    let field = field.blue("halberdiers", (14, 7), (50.0, 49.0), SOUTH);
    let mut game = Game::with_dice(field.scenario(), vec![6, 1], 1);
    let mut script = [Order::MoveFirst(true), charge(0, 1)].into_iter();
    while let Some(decision) = game.advance().ok().and_then(|()| game.view().decision.clone()) {
        game.order(script.next().unwrap_or_else(|| decision.question.declined())).unwrap();
    }
    game
}
