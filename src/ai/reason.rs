//! Why the computer does what it does. `scene::narration` puts it into words.

use super::prelude::*;
use super::{Cause, Strategy, Wing};
use crate::battle::{Magic, Offer, SpecialMove};
use crate::rules::fantasy::Spell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub side: Side,
    /// `None` for the whole army.
    pub unit: Option<UnitId>,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    Plan(Strategy, Cause),
    /// Moves first in order to `attack`, or else to forestall the enemy's attack.
    MoveFirst {
        attack: bool,
    },
    /// Its commander is alone, and within the enemy's reach.
    MoveFirstToEscape,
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
    /// Moves out of this enemy's reach, or turns to face him.
    Avoid(UnitId),
    /// Moves out of this enemy's fire.
    Shelter(UnitId),
    /// Gets into position to attack this enemy next turn.
    Threaten(UnitId),
    /// Shields these friends from attack.
    Screen(UnitId),
    /// Clears these friends' line of fire.
    Unmask(UnitId),
    MakeWay(UnitId),
    Objective {
        objective: usize,
        there: bool,
    },
    Hill,
    KeepLine,
    /// Keeps its station on this wing.
    Wing(Wing),
    Reserve,
    /// Goes back to the line, having been parted from it.
    Rejoin,
    /// Goes back toward where it began.
    FallBack,
    /// Goes round this enemy's flank.
    Envelop(UnitId),
    /// Goes out against these missile troops.
    DriveOff(UnitId),
    /// Keeps beside this friend.
    Support(UnitId),
    /// Stands behind a wall or a door.
    Wall,
    GoLoose,
    Rest,
    Advance(UnitId),
    Wait,
    /// Makes a move that the captain would not, because it did best in the marshal's simulations.
    Simulated,
    FormLine,
    Command,
    Lead(UnitId),
    Train(UnitId),
    /// Goes to free this friend from paralysis.
    Free(UnitId),
    /// A shooter who has no shot goes to fight this enemy.
    NoShot(UnitId),
    Door,
    Mount,
    StepOut,
    SpecialMove(SpecialMove),
    FormSquare,
    Company(UnitId),
    /// Stands still to cast or maintain this spell.
    Concentrate(Spell),
    Magic(Magic),
    Baggage,
    /// Heads for the enemy's baggage.
    Raid,
    /// `Board` names the roc, and `Carry` names the passenger.
    Board(UnitId),
    Carry(UnitId),
    Alight,
    Search,
    /// Avoids a cloud, rival orcs, or being too far from its treant.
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
    /// Harasses these friends, to make them Advance.
    SendIn(UnitId),
    /// Picks this unit's targets in the War Round.
    Targets(UnitId),
    Heal(Option<UnitId>),
    Dispatch,
    Luck,
    /// A reason that belongs to one module, as words that follow the name of the unit or the side.
    Module(&'static str),
    BestShots,
    BestBlow(UnitId),
    AnyOrder,
    Done,
}
