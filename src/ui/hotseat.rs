//! Two people at one screen, with written orders or hidden figures: who may be looking, and when to wait for them.

use crate::battle::{Question, View};
use crate::scenario::Side;

/// What the game is waiting for the two players to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// To finish looking at how the last turn ended.
    Review,
    /// To hand the screen to this side.
    Handover(Side),
    /// The same, for a choice that it must make with its secrets on show.
    Secret(Side),
    /// To both look, now that the orders are sealed.
    Reveal,
}

#[derive(Default)]
pub struct Hotseat {
    /// The turn whose orders have been begun, and who has sat down to write.
    seated: Option<(u32, Option<Side>)>,
    sealed: bool,
}

impl Hotseat {
    /// `writer` is the side that is being asked for its orders on `table`.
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

    /// The side that writes last has finished.
    pub fn seal(&mut self) {
        self.sealed = true;
    }
}

/// The side that must decide now, if its enemy may not watch. `table` is the whole truth.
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
