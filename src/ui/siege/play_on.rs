//! Leaving a player's choices to the captain: for one question, or turn after turn until something happens.

use crate::ai;
use crate::battle::modules::siege::{Event, Going, Site, Task};
use crate::battle::{BattleEvent, ModuleEvent};
use crate::ui::prelude::*;

#[derive(Clone, Debug)]
pub enum Delegated {
    /// The captain gives the orders for this question, and the player ends it.
    Question(Decision),
    PlayOn {
        /// The number of events when it began.
        since: usize,
        /// The number of men and pieces that were then on their way.
        going: usize,
    },
}

/// The number of a side's men and pieces that are going to a point.
fn going(view: &View, side: Side) -> usize {
    let pieces = Site::of(view).into_iter().flat_map(|site| site.pieces());
    pieces.filter(|piece| piece.side == side && piece.state.destination.is_some()).count()
        + view.army(side).filter(|man| matches!(man.modules.siege.task, Some(Task::GoTo(_)))).count()
}

/// Whether an event is one that Play on stops for: someone dies, engages or arrives, or something opens, burns or falls.
fn is_news(event: &BattleEvent) -> bool {
    match event {
        BattleEvent::Fell { .. } | BattleEvent::Removed { .. } | BattleEvent::Locked { .. } => true,
        BattleEvent::Module(ModuleEvent::Siege(event)) => matches!(
            event,
            Event::Pushed { against: Some(_), .. }
                | Event::Stepped { how: Going::OverTheWall(_), .. }
                | Event::Gate { .. }
                | Event::Lit { .. }
                | Event::Fell { .. }
                | Event::MineSprung { .. }
                | Event::Barricaded { .. }
                | Event::RamTried { disabled: true, .. }
        ),
        _ => false,
    }
}

impl Delegated {
    pub fn play_on(game: &Game, side: Side) -> Self {
        Self::PlayOn { since: game.events().len(), going: going(game.view(), side) }
    }

    /// The order to give for the player. `None` when he must decide for himself again.
    pub fn order(&self, game: &Game, decision: &Decision) -> Option<Order> {
        let view = game.view();
        let answer = || ai::captains_answer(view, decision, new_seed());
        match self {
            Self::Question(asked) => (asked == decision).then(answer).filter(|order| *order != Order::Done),
            &Self::PlayOn { since, going: were_going } => {
                let has_news =
                    game.events().iter().skip(since).any(is_news) || going(view, decision.side) < were_going;
                // The turn in which the news comes is played to the player's next move.
                match decision.question {
                    Question::Module(_) => None,
                    Question::Move | Question::FirstOrLast if has_news => None,
                    Question::Move => Some(Order::EndMove),
                    _ => Some(answer()),
                }
            }
        }
    }
}
