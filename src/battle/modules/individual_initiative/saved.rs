//! The layout of these types in a save.

use super::{Event, IndividualInitiativeStep, Place, Roll, Round, Stage, Waiting};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct Waiting(bool);
    enum Stage { Movement, Missiles, Melee }
    struct Place { units: Vec<UnitId>, score: Option<i32> }
    struct Round { order: Vec<Place>, stage: Stage, acting: Vec<UnitId>, go: u32 }
    struct Roll { unit: UnitId, die: u8, bonus: i32 }
    enum Event {
        Surprise { dice: [u8; 2], free: Option<Side> }, Rolled { throws: Vec<Vec<Roll>>, order: Vec<Place> },
        Go { stage: Stage, units: Vec<UnitId> }, CastsInMelee(UnitId),
    }
    enum IndividualInitiativeStep {
        Surprise(()), RollOrder(Option<Side>), BeginStage(Stage), Go(Vec<UnitId>), AskIfAnyCanMove(Side),
        FightInOrder(()), StrikeInTurn(UnitId),
    }
}
