//! Hotseat play with written orders or hidden figures: who may see the screen, and when to pause for a handover.

pub mod ahead;
mod missed;

use super::prelude::*;
use crate::battle::core::hooks::{Hooks, Modules};
use ahead::Ahead;
use missed::Missed;

/// What the game is waiting for the two players to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// Both players review how the last turn ended.
    Review,
    /// The screen is handed to this side to write its orders.
    Handover(Side),
    /// The screen is handed to this side for a decision that shows its hidden information.
    Secret(Side),
    /// Both players return to the screen now that the orders are written.
    Reveal,
}

pub struct Hotseat {
    /// The turn for which order writing has begun, and the side that has the screen.
    seated: Option<(u32, Option<Side>)>,
    sealed: bool,
    /// The side to which the screen must be handed for a secret choice.
    pub next: Option<Side>,
    /// Whether the player who has the screen has been asked anything since he took it.
    pub has_asked: bool,
    pub has_changed_hands: bool,
    pub missed: Missed,
    /// This turn's choices of the second mover.
    pub ahead: Option<Ahead>,
    /// For each side, a sentence on each of its choices that could not be carried out.
    pub dropped: [Vec<String>; 2],
    /// What the player who has just taken the screen is told, until his first order.
    pub news: Vec<String>,
}

impl Hotseat {
    pub fn new(game: &Game) -> Self {
        Self {
            seated: None,
            sealed: false,
            next: None,
            has_asked: false,
            has_changed_hands: false,
            missed: Missed::new(game),
            ahead: None,
            dropped: Default::default(),
            news: Vec::new(),
        }
    }

    /// Collects what `side` could not be told while it shared the screen.
    pub fn gather_news(&mut self, game: &Game, side: Side) {
        self.news = std::mem::take(&mut self.dropped[side]);
        let rolls = self.missed.take_secret_rolls(game, side).into_iter();
        self.news.extend(rolls.map(|roll| format!("{}: {}", roll.title, list(&roll.lines, " · "))));
    }

    /// The pause needed now, if any. `writer` is the side being asked for its orders.
    pub fn pause(&self, table: &View, writer: Option<Side>) -> Option<Pause> {
        let seated = self.seated.filter(|seated| seated.0 == table.turn());
        match (writer, seated) {
            _ if self.sealed => Some(Pause::Reveal),
            (None, _) => self.next.map(Pause::Secret),
            (Some(_), None) if table.turn() > 1 => Some(Pause::Review),
            (Some(side), _) => {
                (seated.and_then(|seated| seated.1) != writer).then_some(Pause::Handover(side))
            }
        }
    }

    pub fn end(&mut self, pause: Pause, turn: u32) {
        self.has_changed_hands |= pause != Pause::Review;
        match pause {
            Pause::Review => self.seated = Some((turn, None)),
            Pause::Handover(side) => self.seated = Some((turn, Some(side))),
            Pause::Reveal => self.sealed = false,
            Pause::Secret(_) => self.next = None,
        }
    }

    /// Records that the second side has finished writing its orders.
    pub fn seal(&mut self) {
        self.sealed = true;
    }
}

/// The side that must decide now, if the enemy may not watch. `table` must be the unfiltered view.
pub fn in_private(table: &View) -> Option<Side> {
    let decision = table.decision.as_ref().filter(|_| table.writer().is_none())?;
    let private = match decision.question {
        Question::Baggage { .. } => true,
        Question::Module(_) => Modules::is_private(table),
        Question::Fire { artillery: true, .. } => {
            table.army(decision.side).any(|unit| unit.is_secret() && unit.troop().engine().is_some())
        }
        Question::Move | Question::Fire { artillery: false, .. } | Question::Magic { .. } => {
            table.has_secrets_of(decision.side)
        }
        Question::Offer(Offer::Counter { unit, .. }) => table[unit].is_secret(),
        // Both players can see a unit that is in melee, and know that it is real.
        ref question => {
            question.unit().is_some_and(|unit| table[unit].is_secret() && !table[unit].in_melee())
        }
    };
    private.then_some(decision.side)
}
