//! Who strikes first: the first line of the table that fits.

use super::{Duel, Role};
use crate::rules::prelude::*;

/// Why a man has the first blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstBlowReason {
    Rear,
    LeftFlank,
    Above,
    /// He charged with spear, lance or pike against a lower class.
    Couched,
    /// In round 1, his class is 2 or more higher.
    Longer,
    /// In round 1, the defender's class is 4 or more lower.
    MuchLighter,
    Attacker,
    /// In round 2, he had attacked from the rear.
    AfterRear,
    /// After round 1, his class is 2 or more lower.
    Lighter,
    HadIt,
    /// His foe has given it up in order to parry.
    FoeParries,
    FoeHelpless,
    /// He comes first under individual initiative.
    Initiative,
}

impl Duel<'_> {
    /// Who has the first blow and why, before any parry is declared.
    pub fn first_blow(&self) -> (Role, FirstBlowReason) {
        use Role::{Attacker, Defender};
        if self.options.is_individual() {
            let [ahead, behind, _] = self.orders();
            return (if behind > ahead { Defender } else { Attacker }, FirstBlowReason::Initiative);
        }
        let book = self.options.first_blow == FirstBlow::Book;
        // The defender's class less the attacker's.
        let gap = self.gap(Attacker);
        let lines = if self.round == 1 {
            let couched = self.charged && self.men[Attacker].weapon().is_couched();
            [
                (book && self.from == Aspect::Rear, Attacker, FirstBlowReason::Rear),
                (book && self.from == Aspect::Left, Attacker, FirstBlowReason::LeftFlank),
                (self.above == Some(Defender), Defender, FirstBlowReason::Above),
                (book && couched && gap < 0, Attacker, FirstBlowReason::Couched),
                (gap >= 2, Defender, FirstBlowReason::Longer),
                (book && gap <= -4, Defender, FirstBlowReason::MuchLighter),
            ]
        } else {
            [
                (book && self.round == 2 && self.from == Aspect::Rear, Attacker, FirstBlowReason::AfterRear),
                (self.above == Some(Attacker), Attacker, FirstBlowReason::Above),
                (self.above == Some(Defender), Defender, FirstBlowReason::Above),
                (gap >= 2, Attacker, FirstBlowReason::Lighter),
                (gap <= -2, Defender, FirstBlowReason::Lighter),
                (true, self.had_first, FirstBlowReason::HadIt),
            ]
        };
        let fitting = lines.into_iter().find_map(|(fits, first, why)| fits.then_some((first, why)));
        fitting.unwrap_or((Attacker, FirstBlowReason::Attacker))
    }

    /// In the first round of an attack on his rear, a defender can neither strike nor parry.
    pub fn is_taken_from_behind(&self, role: Role) -> bool {
        role == Role::Defender && self.first_blow().1 == FirstBlowReason::Rear
    }
}
