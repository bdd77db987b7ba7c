//! The layout of these types in a save.

use super::{Event, FantasyStep, TreesRoused};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct TreesRoused(u32);
    enum Event {
        Night, Fear { unit: UnitId, of: Option<UnitId>, roll: CheckRoll },
        Tribes { unit: UnitId, rival: UnitId, die: u8 },
        Paralyzed { unit: UnitId, by: UnitId, figures: u32, until_freed: bool },
        Freed { unit: UnitId, by: Option<UnitId> },
    }
    enum FantasyStep {
        Fireball((UnitId, Point)), LightningBolt((UnitId, Point)), Vanish(()), KeepCompany(UnitId),
        PartCompany(UnitId), Frighten(()), Quarrel(Pair), MakePeace(UnitId), Touch(Vec<UnitId>), Gaze(UnitId),
        Numb(Vec<UnitId>), Paralyze(UnitId), ParalyzeInPassing((UnitId, Vec<Pose>)), Free(()),
        RouseTree(UnitId), RootTrees(()), HurlRock((UnitId, Point)), Breathe((UnitId, Point)),
        CatchBreath(()), Nightfall(()),
    }
}
