//! What a battle reports: every die, and enough to redraw the table.

use serde::{Deserialize, Serialize};

use super::movement::Stop;
use super::skirmish::actions::Action;
use super::{Change, Fate, FigureId, FlightKind, Outcome, Phase};
use crate::geometry::{Point, Pose, Template};
use crate::rules::checks::CheckRoll;
use crate::rules::man_to_man::{
    BlowRoll, Duel, Parry, Precedence, Role, SingleShotRoll, Stance, Stroke, Weapon,
};
use crate::rules::melee::{Aspect, PoolRoll};
use crate::rules::missile::VolleyRoll;
use crate::rules::morale::PostMelee;
use crate::rules::{Formation, Inches, Rule};
use crate::scenario::{Side, UnitId};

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
    /// Poses in a row differ by a pivot, or by a straight line.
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
        occasion: Occasion,
        roll: VolleyRoll,
        struck: Vec<FigureId>,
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
    /// A roll on the Fantasy Combat Table.
    Duel {
        unit: UnitId,
        enemy: UnitId,
        roll: CheckRoll,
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
        kind: FlightKind,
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

    /// The first half of every written move, or the rest.
    MovedTogether {
        half: bool,
        tracks: Vec<Track>,
    },
    /// Two single figures are in melee, and `unit` is the attacker. In a roll-off his die is the first.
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
    Shot {
        unit: UnitId,
        target: UnitId,
        occasion: Occasion,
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
    /// For all of one troop type in a band of single figures.
    BandCheck {
        men: Vec<UnitId>,
        dead: u32,
        of: u32,
        roll: CheckRoll,
    },
}

/// One unit's part in a simultaneous move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Track {
    pub unit: UnitId,
    pub gait: Gait,
    pub path: Vec<Pose>,
    pub distance: Inches,
    pub stop: Option<Stop>,
    /// How far through the time it stopped, out of 100.
    pub until: u8,
}

/// A round between two men, before any dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Exchange {
    /// The attacker and the defender.
    pub men: [UnitId; 2],
    pub round: u32,
    pub opening: Opening,
    pub strokes: Vec<Stroke>,
}

/// Who has the first blow, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Opening {
    pub first: Role,
    pub why: Precedence,
    /// The attacker's weapon and its class, then the defender's.
    pub arms: [(Weapon, i32); 2],
}

impl Opening {
    pub fn of(duel: &Duel, stances: [Stance; 2]) -> Self {
        let (first, why) = duel.opener(stances);
        Self {
            first,
            why,
            arms: duel.men.each_ref().map(|man| (man.weapon(), duel.tables.class(man.weapon()))),
        }
    }
}

/// Why a unit moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gait {
    March,
    Road,
    Charge,
    RunOn,
    Join,
    /// Free: into contact, to face an attacker, or to close a gap that losses left.
    Slide,
    Refuse,
    GoodOrder,
    Flight(FlightKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Occasion {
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
    /// The enemy figures that such a shot kills on average, in thousandths.
    #[serde(default)]
    pub expected: u32,
}

/// One pool of dice in a round of melee.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blows {
    pub unit: UnitId,
    pub enemy: UnitId,
    pub lapping: bool,
    pub roll: PoolRoll,
}

impl BattleEvent {
    pub fn rule(&self) -> Rule {
        match self {
            Self::TurnBegan(_) | Self::PhaseBegan(_) | Self::FirstMover { .. } => Rule::Turn,
            Self::Initiative { .. } => Rule::Initiative,
            Self::Moved { gait: Gait::GoodOrder | Gait::Flight(_), .. } | Self::Broke { .. } => Rule::Retreat,
            Self::Moved { .. } => Rule::Movement,
            Self::ChangeBegun { .. } | Self::ChangeAbandoned { .. } | Self::Reformed { .. } => {
                Rule::Formation
            }
            Self::Charged { .. } => Rule::Charge,
            Self::CounterCharged { .. } => Rule::CounterCharge,
            Self::RanOn { .. } => Rule::ChargeContinuation,
            Self::Engaged { .. } | Self::Locked { .. } => Rule::ZoneOfControl,
            Self::OpposedRoll { .. } => Rule::RateOfFire,
            Self::Volley { occasion, .. } | Self::Shot { occasion, .. } => match occasion {
                Occasion::MissilePhase => Rule::MissileFire,
                Occasion::SplitMove => Rule::SplitMoveFire,
                Occasion::PassThrough => Rule::PassThroughFire,
                Occasion::ThrownAtCharge => Rule::ThrownWeapons,
            },
            Self::Blast(blast) => match blast.kind {
                BlastKind::Stone if blast.scatter.is_some() => Rule::CatapultScatter,
                BlastKind::Stone => Rule::CatapultFire,
                BlastKind::Fireball => Rule::Fireball,
                BlastKind::Lightning => Rule::LightningBolt,
            },
            Self::Fell { .. } | Self::Removed { .. } => Rule::Casualties,
            Self::Refused { .. } => Rule::RefuseMelee,
            Self::ChargeCheck { .. } => Rule::CavalryChargeCheck,
            Self::Joined { .. } => Rule::JoinMelee,
            Self::Lapped { .. } => Rule::LappingRound,
            Self::Flanked { .. } => Rule::FlankAttack,
            Self::Round { .. } | Self::Blow { .. } => Rule::Melee,
            Self::Duel { .. } => Rule::FantasyCombat,
            Self::PostMelee { .. } => Rule::PostMeleeMorale,
            Self::Stalemate { .. } => Rule::Stalemate,
            Self::CasualtyCheck { .. } | Self::BandCheck { .. } => Rule::ExcessCasualties,
            Self::RallyRoll { .. } | Self::RallyUnderAttack { .. } | Self::Rallied { .. } => Rule::Rally,
            Self::Tired { .. } | Self::Rested { .. } => Rule::Fatigue,
            Self::CommanderJoined { .. } | Self::CommanderLeft { .. } => Rule::Commander,
            Self::ObjectiveTaken { .. } | Self::Ended(_) => Rule::Victory,
            Self::MovedTogether { .. } => Rule::SimultaneousMovement,
            Self::Berserk { .. } => Rule::Berserker,
            Self::Acted { action: Action::OpenDoor, .. } => Rule::Door,
            Self::Acted { .. } => Rule::Mounting,
            Self::Parries { .. } => Rule::Parry,
            Self::FirstBlow(_) => Rule::FirstBlow,
            Self::WeaponBroke { .. } => Rule::BrokenWeapon,
            Self::Thrown { .. } | Self::Recovered { .. } => Rule::Unhorsing,
        }
    }
}
