//! Two people at one screen, under written orders: who may be looking, and when to wait for them.

use crate::battle::View;
use crate::scenario::Side;

/// What the game is waiting for the two players to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// To finish looking at how the last turn ended.
    Review,
    /// To hand the screen to this side.
    Handover(Side),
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
        }
    }

    /// The side that writes last has finished.
    pub fn seal(&mut self) {
        self.sealed = true;
    }
}
