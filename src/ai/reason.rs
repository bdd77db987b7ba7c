//! Why the computer does what it does. `scene::narration` puts it into words.

use super::Stance;
use crate::battle::{Magic, Offer, SpecialMove};
use crate::rules::fantasy::Spell;
use crate::rules::melee::Aspect;
use crate::scenario::{Side, UnitId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub side: Side,
    /// `None` for the whole army.
    pub unit: Option<UnitId>,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    Plan(Stance),
    /// To make an attack, or else to be beforehand with the enemy.
    MoveFirst {
        attack: bool,
    },
    MoveLast,
    /// `wins` is the chance that the enemy gives way or falls, and `helps` a friend who is fighting him already.
    Attack {
        enemy: UnitId,
        aspect: Aspect,
        charge: bool,
        wins: f64,
        helps: Option<UnitId>,
    },
    Shoot {
        enemy: UnitId,
        standing: bool,
    },
    SplitMove(UnitId),
    /// Out of this enemy's reach, or facing him.
    Avoid(UnitId),
    /// Out of this enemy's fire.
    Shelter(UnitId),
    /// To attack him next turn.
    Threaten(UnitId),
    /// These friends, from attack.
    Screen(UnitId),
    /// These friends' line of fire.
    Unmask(UnitId),
    MakeWay(UnitId),
    Objective {
        objective: usize,
        there: bool,
    },
    Hill,
    KeepLine,
    Rest,
    Advance(UnitId),
    Wait,
    FormLine,
    Command,
    Lead(UnitId),
    Train(UnitId),
    Door,
    Mount,
    StepOut,
    Deed(SpecialMove),
    FormSquare,
    Company(UnitId),
    /// Stand still, to cast or keep up this.
    Concentrate(Spell),
    Magic(Magic),
    Baggage,
    /// For the enemy's baggage.
    Raid,
    /// This roc, and this man.
    Board(UnitId),
    Carry(UnitId),
    Alight,
    Search,
    /// A cloud, rival orcs, or being too far from its treant.
    Peril,
    Offer {
        offer: Offer,
        taken: bool,
    },
    PassThrough {
        mover: UnitId,
        taken: bool,
    },
    Harass(UnitId),
    /// Harass these friends, for an Advance.
    SendIn(UnitId),
    /// In the War Round.
    Targets(UnitId),
    Heal(Option<UnitId>),
    Dispatch,
    Luck,
    BestShots,
    BestBlow(UnitId),
    AnyOrder,
    Done,
}
