//! One joust: up to three rides between two knights.

use std::cmp::Ordering;

use super::{Cell, Choice, Position};
use crate::scenario::Side;

pub const RIDES: usize = 3;

/// Red's choice and Blue's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ride(pub [Choice; 2]);

impl Ride {
    /// What this knight's lance does.
    pub fn cell(self, striker: Side) -> Cell {
        Cell::at(self.0[striker].aim(), self.0[striker.other()].position())
    }

    pub fn score(self, side: Side) -> i32 {
        self.cell(side).striker_scores() + self.cell(side.other()).man_struck_scores()
    }

    /// Whether this knight is held to the steady seat on the next ride.
    fn holds(self, side: Side) -> bool {
        self.cell(side).breaks_lance() || self.cell(side.other()).knocks_off_helm()
    }
}

/// Why a ride cannot be ridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the joust is over, because a knight has been unhorsed")]
    Unhorsed,
    #[error("a joust has only {RIDES} rides")]
    NoRidesLeft,
    #[error("{} broke his lance or lost his helm on the ride before, so he must take steady-seat", .0.title())]
    Held(Side),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joust {
    rides: [Option<Ride>; RIDES],
}

impl Joust {
    pub fn rides(&self) -> impl Iterator<Item = Ride> {
        self.rides.into_iter().flatten()
    }

    pub fn ridden(&self) -> usize {
        self.rides().count()
    }

    pub fn last_ride(&self) -> Option<Ride> {
        self.rides().last()
    }

    pub fn score(&self, side: Side) -> i32 {
        self.rides().map(|ride| ride.score(side)).sum()
    }

    /// This knight's score less the other's.
    pub fn lead(&self, side: Side) -> i32 {
        self.score(side) - self.score(side.other())
    }

    pub fn is_unhorsed(&self, side: Side) -> bool {
        self.last_ride().is_some_and(|ride| ride.cell(side.other()).unhorses())
    }

    /// Whether this knight must take the steady seat on the next ride.
    pub fn is_held(&self, side: Side) -> bool {
        !self.is_over() && self.last_ride().is_some_and(|ride| ride.holds(side))
    }

    pub fn is_over(&self) -> bool {
        self.ridden() == RIDES || self.has_a_fall()
    }

    fn has_a_fall(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_unhorsed(side))
    }

    /// `None` for a draw, and until the joust is over.
    pub fn winner(&self) -> Option<Side> {
        leader(Side::BOTH.map(|side| (!self.is_unhorsed(side), self.score(side)))).filter(|_| self.is_over())
    }

    /// The joust after one more ride.
    pub fn after(mut self, ride: Ride) -> Result<Self, Refusal> {
        if self.is_over() {
            return Err(if self.has_a_fall() { Refusal::Unhorsed } else { Refusal::NoRidesLeft });
        }
        let leaves_seat =
            |&side: &Side| self.is_held(side) && ride.0[side].position() != Position::SteadySeat;
        if let Some(side) = Side::BOTH.into_iter().find(leaves_seat) {
            return Err(Refusal::Held(side));
        }
        self.rides[self.ridden()] = Some(ride);
        Ok(self)
    }
}

/// The side with the greater total, unless they are level.
pub(super) fn leader<T: Ord>([red, blue]: [T; 2]) -> Option<Side> {
    match red.cmp(&blue) {
        Ordering::Greater => Some(Side::Red),
        Ordering::Less => Some(Side::Blue),
        Ordering::Equal => None,
    }
}
