//! What sets one captain apart from another: a temperament that the user picks, or a benchmark's fixed way of playing.

use super::Weights;
use crate::rules::names::named_enum;

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Temperament: name {
        #[default]
        Steady = "steady",
        Cautious = "cautious",
        Rash = "rash",
        Horseman = "horseman",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Of(Temperament),
    /// Always advances, and keeps no line.
    Recruit,
    /// Pins the enemy with his foot, and sends his horse round.
    Flanker,
    /// Avoids battle, and takes the objectives at the last moment.
    Grabber,
}

impl Default for Character {
    fn default() -> Self {
        Self::Of(Temperament::Steady)
    }
}

impl Character {
    pub(super) fn adjust(self, usual: Weights) -> Weights {
        match self {
            Self::Of(Temperament::Steady) | Self::Recruit => usual,
            Self::Of(Temperament::Cautious) => Weights {
                zeal: usual.zeal - 0.1,
                cover: 3.0 * usual.cover,
                shooting_edge: 0.3 * usual.shooting_edge,
                finish_off: 2.0 * usual.finish_off,
                patience: 1.3 * usual.patience,
                ..usual.warier(1.6)
            },
            Self::Of(Temperament::Rash) => Weights {
                zeal: usual.zeal + 0.25,
                haste: 2.0 * usual.haste,
                rest: 0.3 * usual.rest,
                shooting_edge: 3.0 * usual.shooting_edge,
                finish_off: 1.0,
                patience: 0.2 * usual.patience,
                ..usual.warier(0.6)
            },
            Self::Of(Temperament::Horseman) | Self::Flanker => {
                Weights { horse_caution: 0.7 * usual.horse_caution, threat: 1.3 * usual.threat, ..usual }
            }
            Self::Grabber => Weights {
                errand_range: 0.0,
                errand_slack: 0.7 * usual.errand_slack,
                last_objective: 2.0 * usual.last_objective,
                ..usual.warier(1.5)
            },
        }
    }
}
