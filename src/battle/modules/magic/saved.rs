//! The layout of these types in a save.

use super::{ActiveSpell, Event, Lapse, MagicStep, MagicUsed, Spells, Stage};
use crate::battle::core::prelude::*;
use crate::rules::fantasy::Complexity;
use crate::saved::saved;

saved! {
    struct MagicUsed(bool);
    enum Event {
        Spell { unit: UnitId, casting: Option<Casting>, stage: Stage },
        Counter { unit: UnitId, caster: UnitId, roll: CheckRoll },
        RollOff { unit: UnitId, rival: UnitId, rolls: Vec<[u8; 2]> },
    }
    enum Stage { Begun, Rolled(Complexity, [u8; 2]), Works, Maintained, Ended(Lapse) }
    enum Lapse { Dropped, Disturbed, Expired, Dispelled, Undone }
    struct ActiveSpell {
        number: u32, caster: UnitId, casting: Casting, since: u32, affects: Vec<UnitId>, cloud: Option<Pose>,
        held: bool,
    }
    struct Spells {
        running: Vec<ActiveSpell>, count: u32, casting: Option<(UnitId, Casting, bool)>,
        delayed: Vec<(UnitId, Casting)>, roll_offs: Vec<(UnitId, UnitId)>,
    }
    enum MagicStep {
        RankCasters(()), OfferMagic(UnitId), Cast((UnitId, Casting)), OfferCounter(Pair),
        Counter((UnitId, UnitId, Option<u32>)), RollComplexity(()), Work((UnitId, Casting)),
        Maintain((UnitId, Option<Point>)), EndSpell((u32, Lapse)), ExpireSpells(()), RollCloud(u32),
        ShiftGround((u32, Point)), Repel(UnitId), UseMagic(UnitId),
    }
}
