use serde::{Deserialize, Serialize};

/// A unit's exertions since it last rested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fatigue {
    moves: u32,
    rounds: u32,
    /// The moves made before its last charge, and the rounds fought since.
    charge: Option<(u32, u32)>,
    tired: bool,
}

impl Fatigue {
    pub fn is_tired(&self) -> bool {
        self.tired
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn after_move(mut self, uphill: bool) -> Self {
        self.moves += if uphill { 2 } else { 1 };
        self.reckoned()
    }

    pub fn after_charge(mut self) -> Self {
        self.charge = Some((self.moves, 0));
        self.after_move(false)
    }

    pub fn after_round(mut self) -> Self {
        self.rounds += 1;
        self.charge = self.charge.map(|(moves, rounds)| (moves, rounds + 1));
        self.reckoned()
    }

    fn reckoned(mut self) -> Self {
        self.tired |=
            self.moves >= 5 || self.rounds >= 3 || matches!(self.charge, Some((2.., 1..) | (1.., 2..)));
        self
    }
}
