//! What a battle reports: every die, and enough to redraw the table.

use super::prelude::*;
use crate::geometry::Template;
use crate::rules::fantasy::Line;
use crate::rules::man_to_man::{BlowRoll, Parry, SingleShotRoll, Stroke, Weapon};
use crate::rules::melee::PoolRoll;
use crate::rules::missile::VolleyRoll;
use crate::rules::morale::PostMelee;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BattleEvent {
    TurnBegan(u32),
    PhaseBegan(Phase),
    /// Red's die and Blue's, after any ties.
    Initiative {
        rolls: Vec<[u8; 2]>,
    },
    FirstMover {
        side: Side,
        chosen_by: Option<Side>,
    },
    /// Consecutive poses in `path` differ by a pivot or by a straight move.
    Moved {
        unit: UnitId,
        gait: Gait,
        path: Vec<Pose>,
        distance: Inches,
        stop: Option<Stop>,
    },
    ChangeBegun {
        unit: UnitId,
        change: Change,
        owed: Inches,
    },
    ChangeAbandoned {
        unit: UnitId,
    },
    Reformed {
        unit: UnitId,
        formation: Formation,
        files: u32,
        pose: Pose,
    },
    Charged {
        unit: UnitId,
        target: UnitId,
        distance: Inches,
        reach: Inches,
    },
    CounterCharged {
        unit: UnitId,
        charger: UnitId,
    },
    RanOn {
        unit: UnitId,
        left: Inches,
    },
    Engaged {
        unit: UnitId,
        enemy: UnitId,
        aspect: Aspect,
    },
    /// The shooters' die, then the enemy's.
    OpposedRoll {
        unit: UnitId,
        dice: [u8; 2],
    },
    Volley {
        unit: UnitId,
        target: UnitId,
        occasion: FireTiming,
        roll: VolleyRoll,
        struck: Vec<FigureId>,
        /// The other units that are pooled with it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<UnitId>,
        /// Surplus kills, and the small units of the target's troop type that took them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        beyond: Vec<(UnitId, u32)>,
    },
    Blast(Blast),
    Fell {
        unit: UnitId,
        figures: Vec<(FigureId, Pose)>,
    },
    Removed {
        unit: UnitId,
        fate: Fate,
    },
    Refused {
        unit: UnitId,
        attacker: UnitId,
        foot: UnitId,
    },
    ChargeCheck {
        unit: UnitId,
        charger: UnitId,
        roll: CheckRoll,
        threat: Threat,
    },
    Joined {
        unit: UnitId,
        enemy: UnitId,
    },
    Lapped {
        unit: UnitId,
        figures: Vec<(FigureId, Pose)>,
    },
    Flanked {
        unit: UnitId,
        enemy: UnitId,
        aspect: Aspect,
    },
    Round {
        number: u32,
        blows: Vec<Blows>,
        losses: Vec<(UnitId, u32)>,
    },
    /// A roll on the Fantasy Combat Table, or on one of the lists that replace it.
    Duel {
        unit: UnitId,
        enemy: UnitId,
        roll: CheckRoll,
        line: Line,
    },
    PostMelee {
        units: [Vec<UnitId>; 2],
        test: PostMelee,
    },
    Stalemate {
        units: Vec<UnitId>,
    },
    CasualtyCheck {
        unit: UnitId,
        lost: u32,
        commander_lost: bool,
        roll: CheckRoll,
    },
    Broke {
        unit: UnitId,
        kind: FleeingKind,
        caught_by: Option<UnitId>,
    },
    /// There is no die in the first turn of flight.
    RallyRoll {
        unit: UnitId,
        count: u32,
        needs: u8,
        die: Option<u8>,
    },
    RallyUnderAttack {
        unit: UnitId,
        die: u8,
        rallied: bool,
    },
    Rallied {
        unit: UnitId,
        by_commander: bool,
    },
    Tired {
        unit: UnitId,
    },
    Rested {
        unit: UnitId,
    },
    CommanderJoined {
        commander: UnitId,
        unit: UnitId,
    },
    CommanderLeft {
        commander: UnitId,
        unit: UnitId,
    },
    ObjectiveTaken {
        objective: u32,
        side: Side,
    },
    Ended(Outcome),

    /// The first or the second half of all written moves.
    MovedTogether {
        half: bool,
        tracks: Vec<Track>,
    },
    /// Two single figures enter melee, and `unit` is the attacker. His die is first in each roll-off.
    Locked {
        unit: UnitId,
        enemy: UnitId,
        aspect: Aspect,
        roll_off: Vec<[u8; 2]>,
    },
    Berserk {
        unit: UnitId,
        enemy: UnitId,
    },
    Acted {
        unit: UnitId,
        action: Action,
    },
    Battered(Battering),
    /// A single figure cannot strike, because he cannot see his foe.
    TooDark {
        unit: UnitId,
        enemy: UnitId,
    },
    Shot {
        unit: UnitId,
        target: UnitId,
        occasion: FireTiming,
        roll: SingleShotRoll,
    },
    Parries {
        unit: UnitId,
        enemy: UnitId,
        parry: Parry,
        blows: u32,
    },
    FirstBlow(Exchange),
    Blow {
        unit: UnitId,
        enemy: UnitId,
        stroke: Stroke,
        opening: Opening,
        roll: BlowRoll,
    },
    WeaponBroke {
        unit: UnitId,
        weapon: Weapon,
        draws: Option<Weapon>,
    },
    Thrown {
        unit: UnitId,
        dead_horse: Option<Pose>,
        die: u8,
        turns: u32,
    },
    Recovered {
        unit: UnitId,
    },
    /// One morale check for all single figures of one troop type on a side.
    BandCheck {
        men: Vec<UnitId>,
        dead: u32,
        of: u32,
        roll: CheckRoll,
    },
    Detached {
        unit: UnitId,
        figures: u32,
        why: Detachment,
    },
    Did {
        unit: UnitId,
        special_move: SpecialMove,
    },
    /// The unit is placed directly, without moving along a path.
    Placed {
        unit: UnitId,
        pose: Pose,
        why: Placing,
    },
    /// Hits on a fantastic figure. `wounds` is its total so far toward the number that kills it.
    Hits {
        unit: UnitId,
        hits: u32,
        wounds: u32,
        killed: u32,
    },
    Company {
        hero: UnitId,
        unit: UnitId,
        joined: bool,
    },
    Revealed {
        unit: UnitId,
        why: Exposure,
    },
    Vanished {
        unit: UnitId,
    },
    /// An order could not be carried out, or was reversed by confusion.
    Thwarted {
        unit: UnitId,
        confused: bool,
    },
    /// Kills that need no roll to hit.
    Bane {
        unit: UnitId,
        bane: DeathCause,
        struck: Vec<(UnitId, FigureId)>,
        saves: Vec<(UnitId, CheckRoll)>,
    },
    Summoned {
        unit: UnitId,
        by: UnitId,
        pose: Pose,
        illusory: bool,
        /// The unit that it copies, if the enemy can see that.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        original: Option<UnitId>,
        /// The two have changed places: `unit` is now the real one, and `original` the illusion.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        exchanged: bool,
    },
    Wounds(WoundEvent),
    Module(ModuleEvent),
}

/// One unit's part in a simultaneous move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Track {
    pub unit: UnitId,
    pub gait: Gait,
    pub path: Vec<Pose>,
    pub distance: Inches,
    pub stop: Option<Stop>,
    /// When it stopped, as a percentage of the move's duration.
    pub until: u8,
}

/// Why a unit moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gait {
    March,
    Road,
    Charge,
    RunOn,
    Join,
    /// A free adjustment: into contact, to face an attacker, or to close a gap left by losses.
    Slide,
    Refuse,
    GoodOrder,
    Flight(FleeingKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FireTiming {
    MissilePhase,
    SplitMove,
    PassThrough,
    ThrownAtCharge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BlastKind {
    Stone,
    Fireball,
    Lightning,
    Ball,
    Rock,
    Breath,
    Cloud,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blast {
    pub unit: UnitId,
    pub kind: BlastKind,
    pub from: Point,
    pub aim: Point,
    /// The "over" die and the "under" die.
    pub scatter: Option<[u8; 2]>,
    pub template: Template,
    pub struck: Vec<(UnitId, FigureId)>,
    pub saves: Vec<(UnitId, CheckRoll)>,
    /// The mean number of enemy figures that this shot kills, in thousandths.
    pub expected: u32,
    /// A cannon's variation, or the way that a cloud drifts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub die: Option<u8>,
    /// The units that are driven back, and whether each routs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blown: Vec<(UnitId, bool)>,
}

/// One pool of dice in a round of melee.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blows {
    pub unit: UnitId,
    /// The other units whose figures are pooled with its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<UnitId>,
    pub enemy: UnitId,
    pub lapping: bool,
    pub roll: PoolRoll,
}
