//! Log entries for optional battlefield rules and involuntary moves.

use super::{Entry, Narrator};
use crate::battle::{BattleEvent, Detachment, SpecialMove};
use crate::rules::options::StakesEffect;

impl Narrator<'_> {
    pub(super) fn field(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::Detached { unit, figures, why: Detachment::Paralyzed } => self.remark(
                &[unit],
                &format!("leave {figures} paralyzed behind, who are out of the battle but not lost"),
            ),
            E::Did { unit, special_move } => {
                let verb = match special_move {
                    SpecialMove::TakeOff => "take wing",
                    SpecialMove::Land => "land",
                    SpecialMove::PlantStakes => match self.0.options.stakes_effect {
                        StakesEffect::Impale => "begin to plant stakes, which takes this turn and the next",
                        StakesEffect::Bar => "plant stakes, which no charge may cross",
                    },
                    SpecialMove::FeignFlight => "feign flight",
                    SpecialMove::RouseTree => "rouse a tree",
                };
                self.remark(&[unit], verb)
            }
            _ => None,
        }
    }
}
