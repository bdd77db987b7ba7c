//! Hotseat play with written orders or hidden figures: who may see the screen, and when to pause for a handover.

use super::prelude::*;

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

#[derive(Default)]
pub struct Hotseat {
    /// The turn for which order writing has begun, and the side that has the screen.
    seated: Option<(u32, Option<Side>)>,
    sealed: bool,
}

impl Hotseat {
    /// The pause needed now, if any. `writer` is the side being asked for its orders.
    pub fn pause(&self, table: &View, writer: Option<Side>) -> Option<Pause> {
        let seated = self.seated.filter(|seated| seated.0 == table.turn());
        match (writer, seated) {
            _ if self.sealed => Some(Pause::Reveal),
            (None, _) => None,
            (Some(_), None) if table.turn() > 1 => Some(Pause::Review),
            (Some(side), _) => {
                (seated.and_then(|seated| seated.1) != writer).then_some(Pause::Handover(side))
            }
        }
    }

    pub fn end(&mut self, pause: Pause, turn: u32) {
        match pause {
            Pause::Review => self.seated = Some((turn, None)),
            Pause::Handover(side) => self.seated = Some((turn, Some(side))),
            Pause::Reveal => self.sealed = false,
            Pause::Secret(_) => {}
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
        Question::Fire { artillery: true, .. } => {
            table.army(decision.side).any(|unit| unit.is_secret() && unit.troop().engine().is_some())
        }
        Question::Move | Question::Fire { artillery: false, .. } | Question::Magic { .. } => {
            table.has_secrets_of(decision.side)
        }
        ref question => question.unit().is_some_and(|unit| table[unit].is_secret()),
    };
    private.then_some(decision.side)
}
