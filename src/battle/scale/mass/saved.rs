//! The layout of these types in a save.

use super::MassStep;
use super::round::{Part, Report, Round};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct Round { units: Vec<UnitId>, repeats: u32 }
    struct Report { repeats: u32, parts: Vec<Part> }
    struct Part {
        unit: UnitId, enemies: Vec<UnitId>, counted: u32, lost: u32, away: Angle, helpless: bool,
        driven_back: bool, renegade: bool,
    }
    enum MassStep {
        Engage(Pair), Close((UnitId, Contact)), Meet((UnitId, Contact)), CloseUp(Pair), OfferRunOn(UnitId),
        ContinueCharge((UnitId, Option<UnitId>)), AfterRunOn(UnitId), OfferRefusal(UnitId), Refuse(Pair),
        OfferJoin(UnitId), Join(Pair), NextMelee(()), BeginRound(Round), OfferLap(UnitId),
        LapRound(UnitId), OfferAssignment(UnitId), Assign(Pair), Fight(Round),
        PostMelee(Report), AfterRound(Report),
    }
}
