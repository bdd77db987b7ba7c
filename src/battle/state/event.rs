//! What a battle reports: every die, and enough to redraw the table.

use super::prelude::*;
use crate::rules::fantasy::Line;
use crate::rules::man_to_man::{BlowRoll, Parry, SingleShotRoll, Stroke, Weapon};
use crate::rules::melee::PoolRoll;
use crate::rules::missile::VolleyRoll;
use crate::rules::morale::PostMelee;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum BattleEvent {
    /// Turns are numbered from 1.
    TurnBegan(u32),
    /// Under individual initiative, movement begins again for each group that acts.
    PhaseBegan(Phase),
    /// Red's die and Blue's, after any ties.
    Initiative { rolls: Vec<[u8; 2]> },
    /// `chosen_by` is the winner of the initiative, if the rules gave him the choice.
    FirstMover { side: Side, chosen_by: Option<Side> },
    /// Consecutive poses in `path` differ by a pivot or by a straight move.
    Moved { unit: UnitId, gait: Gait, path: Vec<Pose>, distance: Inches, stop: Option<Stop> },
    /// `owed` is the part of the change's cost that is left for later turns.
    ChangeBegun { unit: UnitId, change: Change, owed: Inches },
    /// A melee, or a lack of room, has ended a change before it was made.
    ChangeAbandoned { unit: UnitId },
    /// A change of formation or of frontage is complete.
    Reformed { unit: UnitId, formation: Formation, files: u32, pose: Pose },
    /// `distance` is what the charge costs, out of its `reach`.
    Charged { unit: UnitId, target: UnitId, distance: Inches, reach: Inches },
    /// The unit counts as charging, but does not move.
    CounterCharged { unit: UnitId, charger: UnitId },
    /// A victorious charger goes on, with `left` of its charge distance.
    RanOn { unit: UnitId, left: Inches },
    /// In a mass battle, `unit` comes into contact with this aspect of `enemy`.
    Engaged { unit: UnitId, enemy: UnitId, aspect: Aspect },
    /// The shooters' die, then the enemy's.
    OpposedRoll { unit: UnitId, dice: [u8; 2] },
    /// One roll on the mass battle's missile table.
    Volley {
        unit: UnitId,
        target: UnitId,
        occasion: FireTiming,
        roll: VolleyRoll,
        struck: Vec<FigureId>,
        /// The other units that are pooled with it.
        with: Vec<UnitId>,
        /// Surplus kills, and the small units of the target's troop type that took them.
        beyond: Vec<(UnitId, u32)>,
    },
    /// A shot with a template, or the move of a cloud.
    Blast(Blast),
    /// Dead figures are taken off, each from the pose given.
    Fell { unit: UnitId, figures: Vec<(FigureId, Pose)> },
    /// The whole unit leaves the table.
    Removed { unit: UnitId, fate: Fate },
    /// Missile troops step back from `attacker`, who must fight `foot` instead.
    Refused { unit: UnitId, attacker: UnitId, foot: UnitId },
    /// The unit rolls to stand against `charger`.
    ChargeCheck { unit: UnitId, charger: UnitId, roll: CheckRoll, threat: Threat },
    /// The unit moves into a melee nearby, without charging.
    Joined { unit: UnitId, enemy: UnitId },
    /// These figures go round an enemy's flank or rear, to the poses given.
    Lapped { unit: UnitId, figures: Vec<(FigureId, Pose)> },
    /// The unit's blows have the bonus for this aspect of `enemy`.
    Flanked { unit: UnitId, enemy: UnitId, aspect: Aspect },
    /// The dice of a round on the melee table, and the figures that each unit loses to them.
    Round { number: u32, blows: Vec<Blows>, losses: Vec<(UnitId, u32)> },
    /// A roll on the Fantasy Combat Table, or on one of the lists that replace it.
    Duel { unit: UnitId, enemy: UnitId, roll: CheckRoll, line: Line },
    /// `units` are those that count on Red's side, and those on Blue's.
    PostMelee { units: [Vec<UnitId>; 2], test: PostMelee },
    /// After three rounds with no losses, both sides fall back.
    Stalemate { units: Vec<UnitId> },
    /// A check for excess casualties, or for the loss of the commander.
    CasualtyCheck { unit: UnitId, lost: u32, commander_lost: bool, roll: CheckRoll },
    /// The unit begins to flee. `caught_by` is a fleeing friend that has run into it.
    Broke { unit: UnitId, kind: FleeingKind, caught_by: Option<UnitId> },
    /// There is no die in the first turn of flight.
    RallyRoll { unit: UnitId, count: u32, needs: u8, die: Option<u8> },
    /// Fleeing men who are attacked roll to turn and fight.
    RallyUnderAttack { unit: UnitId, die: u8, rallied: bool },
    /// The unit is back in good order.
    Rallied { unit: UnitId, by_commander: bool },
    /// The unit has become fatigued.
    Tired { unit: UnitId },
    /// A turn with no move and no melee has removed its fatigue.
    Rested { unit: UnitId },
    /// A commander joins troops, or a man mounts a roc. He then has no base of his own.
    CommanderJoined { commander: UnitId, unit: UnitId },
    /// He has a base of his own again.
    CommanderLeft { commander: UnitId, unit: UnitId },
    /// `objective` is an index into the scenario's objectives.
    ObjectiveTaken { objective: u32, side: Side },
    /// This is always the last event.
    Ended(Outcome),

    /// The first or the second half of all written moves.
    MovedTogether { half: bool, tracks: Vec<Track> },
    /// Two single figures enter melee, and `unit` is the attacker. His die is first in each roll-off.
    Locked { unit: UnitId, enemy: UnitId, aspect: Aspect, roll_off: Vec<[u8; 2]> },
    /// A berserker goes for `enemy` without orders.
    Berserk { unit: UnitId, enemy: UnitId },
    /// A single figure spends half a move on an action.
    Acted { unit: UnitId, action: Action },
    /// This is reported in place of `Acted`.
    Battered(Battering),
    /// A single figure cannot strike, because he cannot see his foe.
    TooDark { unit: UnitId, enemy: UnitId },
    /// One man's shot at another, on the man-to-man missile table.
    Shot { unit: UnitId, target: UnitId, occasion: FireTiming, roll: SingleShotRoll },
    /// `blows` are those that he still strikes, having parried.
    Parries { unit: UnitId, enemy: UnitId, parry: Parry, blows: u32 },
    /// The order of the blows between two men.
    FirstBlow(Exchange),
    /// One roll on the man-to-man melee table.
    Blow { unit: UnitId, enemy: UnitId, stroke: Stroke, opening: Opening, roll: BlowRoll },
    /// `draws` is his next weapon, if he has one.
    WeaponBroke { unit: UnitId, weapon: Weapon, draws: Option<Weapon> },
    /// A rider is unhorsed, and stunned for `turns`.
    Thrown { unit: UnitId, dead_horse: Option<Pose>, die: u8, turns: u32 },
    /// He is no longer stunned.
    Recovered { unit: UnitId },
    /// One morale check for all single figures of one troop type on a side.
    BandCheck { men: Vec<UnitId>, dead: u32, of: u32, roll: CheckRoll },
    /// Figures leave the unit without being killed.
    Detached { unit: UnitId, figures: u32, why: Detachment },
    /// The unit makes a special move.
    Did { unit: UnitId, special_move: SpecialMove },
    /// The unit is placed directly, without moving along a path.
    Placed { unit: UnitId, pose: Pose, why: Placing },
    /// Hits on a fantastic figure. `wounds` is its total so far toward the number that kills it.
    Hits { unit: UnitId, hits: u32, wounds: u32, killed: u32 },
    /// A hero begins or ceases to move along with a unit. He keeps his own base.
    Company { hero: UnitId, unit: UnitId, joined: bool },
    /// A hidden unit is put on its enemy's table.
    Revealed { unit: UnitId, why: Exposure },
    /// The unit is taken off its enemy's table.
    Vanished { unit: UnitId },
    /// An order could not be carried out, or was reversed by confusion.
    Thwarted { unit: UnitId, confused: bool },
    /// Kills that need no roll to hit.
    Bane { unit: UnitId, bane: DeathCause, struck: Vec<(UnitId, FigureId)>, saves: Vec<(UnitId, CheckRoll)> },
    /// A reserve comes onto the table.
    Summoned {
        unit: UnitId,
        by: UnitId,
        pose: Pose,
        illusory: bool,
        /// The unit that it copies, if the enemy can see that.
        original: Option<UnitId>,
        /// The two have changed places: `unit` is now the real one, and `original` the illusion.
        exchanged: bool,
    },
    /// A change of hit points, in a skirmish that has them.
    Wounds(WoundEvent),
    /// An event of one of the optional rules.
    Module(ModuleEvent),
}

/// One unit's part in a simultaneous move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FireTiming {
    MissilePhase,
    SplitMove,
    PassThrough,
    ThrownAtCharge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlastKind {
    Stone,
    Fireball,
    Lightning,
    Ball,
    Rock,
    Breath,
    Cloud,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    pub die: Option<u8>,
    /// The units that are driven back, and whether each routs.
    pub blown: Vec<(UnitId, bool)>,
}

/// One pool of dice in a round of melee.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blows {
    pub unit: UnitId,
    /// The other units whose figures are pooled with its own.
    pub with: Vec<UnitId>,
    pub enemy: UnitId,
    pub lapping: bool,
    pub roll: PoolRoll,
}
