/// A unit's exertions since it last rested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fatigue {
    pub(super) moves: u32,
    pub(super) rounds: u32,
    /// The moves made before its last charge, and the rounds fought since.
    pub(super) charge: Option<(u32, u32)>,
    pub(super) tired: bool,
}

impl Fatigue {
    /// The state of a unit that is known to be tired, with no record of why.
    pub fn tired() -> Self {
        Self { tired: true, ..Self::default() }
    }

    pub fn is_tired(&self) -> bool {
        self.tired
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn after_move(mut self, uphill: bool, rate: FatigueRate) -> Self {
        self.moves += rate.count() * if uphill { 2 } else { 1 };
        self.with_tiredness(rate)
    }

    pub fn after_charge(mut self, rate: FatigueRate) -> Self {
        self.charge = Some((self.moves, 0));
        self.after_move(false, rate)
    }

    pub fn after_round(mut self, rate: FatigueRate) -> Self {
        self.rounds += rate.count();
        self.charge = self.charge.map(|(moves, rounds)| (moves, rounds + rate.count()));
        self.with_tiredness(rate)
    }

    fn with_tiredness(mut self, rate: FatigueRate) -> Self {
        let felt = |count: u32| count / if rate.hardy { 2 } else { 1 };
        let charge = self.charge.map(|(moves, rounds)| (felt(moves), felt(rounds)));
        self.tired |= felt(self.moves) >= 5
            || felt(self.rounds) >= 3
            || matches!(charge, Some((2.., 1..) | (1.., 2..)));
        self
    }
}

/// What makes a unit tire sooner, or later.
#[derive(Clone, Copy, Debug, Default)]
pub struct FatigueRate {
    /// Each move and each round counts as two.
    pub heat: bool,
    /// The unit takes twice as many moves and rounds to tire.
    pub hardy: bool,
}

impl FatigueRate {
    fn count(self) -> u32 {
        1 + u32::from(self.heat)
    }
}
