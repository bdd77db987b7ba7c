//! The layout of these types in a save.

use super::ManToManStep;
use super::blows::Strike;
use super::engagement::Locking;
use crate::battle::core::prelude::*;
use crate::rules::man_to_man::Stroke;
use crate::saved::saved;

saved! {
    struct Strike { unit: UnitId, enemy: UnitId, stroke: Stroke, opening: Opening }
    enum Locking { Move(UnitId), RunOn(UnitId, Point), Any, TurnEnd }
    enum ManToManStep {
        Lock(Locking), GoBerserk(UnitId), Act((UnitId, Action)), OfferStepBack(UnitId),
        DrawBack(Pair), NextFight(()), SquareUp(Vec<UnitId>), AskTarget((UnitId, Vec<UnitId>)),
        NameTarget((UnitId, UnitId, Mark)), OfferParry((UnitId, Role)), Parry(Pair), OrderBlows(Vec<UnitId>),
        Exchange(Exchange), Strike(Strike), BreakWeapon(UnitId), Throw((UnitId, Option<UnitId>, bool)),
        EndRound(Vec<UnitId>), RunOn(UnitId), FightOn(UnitId), CheckBand(Side), Recover(()),
        CreatureRound(Vec<UnitId>), OfferHealing(UnitId), Heal((UnitId, UnitId, u32)),
    }
}
