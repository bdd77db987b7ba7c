//! What units and figures are made of.

use super::prelude::*;
use crate::rules::ability::Wings;
use crate::rules::fantasy::SpellSet;
use crate::rules::man_to_man::{Man, Mark, Mount, Role};
use crate::rules::{Fatigue, Pace};

#[derive(Component, Clone, Copy, Debug)]
pub struct Identity(pub UnitId);

/// Where a unit or a figure stands, and its facing.
#[derive(Component, Clone, Copy, Debug)]
pub struct Position(pub Pose);

/// A unit's figures, from the front left.
#[derive(Component, Clone, Debug, Default)]
pub struct Members(pub Vec<Entity>);

/// The rectangle that a unit fills, unless it is off the table. Worked out after every step.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Footprint(pub Option<Rect>);

/// An enemy that moves this close must stop and fight.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZoneOfControl(pub Inches);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranks {
    pub formation: Formation,
    pub files: u32,
    /// A change that has been ordered, and the part of its cost still to pay.
    pub changing: Option<(Change, Inches)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Change {
    Formation { formation: Formation, files: u32 },
    Facing(Angle),
}

/// What a unit has done this turn.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// Paid for ground covered.
    pub spent: Inches,
    /// Paid for changes of formation.
    pub drilled: Inches,
    /// Degrees turned, which are paid for as one total.
    pub turned: f64,
    /// Replaces its usual move, on a road or after a split-move's pause.
    pub allowance: Option<Inches>,
    /// It has made its one move from place to place.
    pub marched: bool,
    pub split_move: bool,
    /// This turn has been counted toward fatigue.
    pub exerted: bool,
    pub shots: u32,
    pub pass_through: bool,
    pub charge: Option<Charge>,
    /// It moved into contact.
    pub attacked: bool,
    /// The attacker whom it refused.
    pub refused: Option<UnitId>,
    pub fought: bool,
    /// A rider who has been thrown, or a creature that a shot has driven back, goes no further.
    pub thrown: bool,
    pub guard: Guard,
    /// It will not move or shoot, whatever it is told.
    pub idle: bool,
    /// A caster has done his one magical thing.
    pub magic: bool,
    /// It has been struck by a missile that could harm it.
    pub disturbed: bool,
    /// A fireball or a bolt drives it this way when losses come off, and whether in rout.
    pub blown: Option<(Angle, bool)>,
    /// The trees that it has roused.
    pub roused: u32,
    /// Under individual initiative, it is somebody else's go.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting: bool,
    /// A cleric has healed, in place of his attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub healed: bool,
    /// Its nerve has failed, and any move that it was making is over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub halted: bool,
}

/// What a single figure has declared for the round that he is fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub target: Option<(UnitId, Mark)>,
    pub parries: bool,
    /// He has lost his remaining blows.
    pub spent: bool,
}

impl Activity {
    pub fn halt(&mut self) {
        (self.halted, self.thrown) = (true, true);
        self.end_charge();
    }

    /// A charger that gives way has no impetus left, and nothing to run out.
    pub fn end_charge(&mut self) {
        if let Some(charge) = &mut self.charge {
            (charge.left, charge.fresh) = (Inches::ZERO, false);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub target: UnitId,
    /// What it must still run out if it wins.
    pub left: Inches,
    /// Its first round against this target is still to come.
    pub fresh: bool,
    /// Enemies that it has fought, or put to flight, in this charge.
    pub met: Vec<UnitId>,
    /// Where the charge or its run-on began, until any stakes on the way have been rolled for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<Pose>,
}

impl Charge {
    pub fn new(target: UnitId, left: Inches) -> Self {
        Self { target, left, fresh: true, met: Vec::new(), start: None }
    }
}

/// The last turn in which a unit did each thing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub moved: Option<u32>,
    pub charged: Option<u32>,
    pub fired: Option<u32>,
    /// Heavy crossbows that have shot and not yet reloaded.
    pub unloaded: bool,
    /// Whom it last shot at.
    pub target: Option<UnitId>,
    /// The turn of its latest move, if that ended nearer the enemy.
    pub advanced: Option<u32>,
    /// For a commander, the turn in which he rallied a unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rallied: Option<u32>,
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Stamina(pub Fatigue);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoraleState {
    /// It has passed its one check for excess casualties.
    pub checked: bool,
    pub fleeing: Option<Fleeing>,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fleeing {
    pub kind: FleeingKind,
    pub heading: Angle,
    pub distance: Inches,
    /// 1 on breaking, and 1 more for each further flight move.
    pub count: u32,
    /// The turn of its last flight move.
    pub turn: u32,
    /// It is standing this turn, and ends it in good order.
    pub rallying: bool,
    /// The way its owner wants it to face then.
    pub rally_facing: Option<Angle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FleeingKind {
    Retreat,
    Rout,
}

/// How a unit left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fate {
    Destroyed,
    Surrendered,
    /// It fled into enemies or closed ground, and surrendered.
    CutOff,
    FledTable,
    NeverRallied,
    FailedCheck,
    RuinousLosses,
    /// An engine whose crew gave way.
    Abandoned,
    /// A commander, caught alone.
    Taken,
    /// A commander, with the unit that he had joined.
    LostWithUnit,
    /// A single figure whose last weapon has broken.
    Disarmed,
    /// What a spell or a treant had brought onto the table.
    Dismissed,
    /// Mercenaries.
    Deserted,
    /// These two are not losses.
    Looting,
    SavingBaggage,
    /// Under Day of Battle, with no leader to rally it.
    Broken,
}

impl Fate {
    pub fn is_a_loss(self) -> bool {
        !matches!(self, Self::Looting | Self::SavingBaggage)
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Engagement {
    /// Each enemy that it touches and the edge that he is on, by id.
    pub contacts: Vec<(UnitId, Aspect)>,
    /// Those of them who count as in front, whichever edge they touch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub as_front: Vec<UnitId>,
    /// Rounds fought in this melee.
    pub rounds: u32,
    /// Rounds running in which nobody fell.
    pub quiet: u32,
    /// Whom the figures that touch two enemies fight.
    pub prefers: Option<UnitId>,
    /// Its owner has chosen to lap round.
    pub laps: bool,
    /// A single figure's locks, by id. His contacts follow from them.
    pub locks: Vec<Lock>,
}

/// One man's side of a lock with another. Rounds are counted for each pair.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub foe: UnitId,
    pub role: Role,
    /// The defender's side that was attacked.
    pub from: Aspect,
    pub charged: bool,
    pub rounds: u32,
    /// Rounds running in which nobody fell.
    pub quiet: u32,
    pub had_first: Role,
}

/// On a single figure.
#[derive(Component, Clone, Debug, Default)]
pub struct SingleFigure(pub Option<Person>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub man: Man,
    /// His horse, standing where he left it. It has no base, and is in nobody's way.
    pub loose_horse: Option<(Mount, Pose)>,
    /// The horse under him has been shot, and falls when losses come off.
    pub horse_struck: bool,
}

/// On a commander, the unit that he has joined; on anyone, the roc that carries him.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct JoinedUnit(pub Option<UnitId>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FigureId(pub u32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Figure {
    pub id: FigureId,
    pub unit: UnitId,
}

/// Killed, but still shooting and striking until losses come off.
#[derive(Component, Clone, Copy, Debug)]
pub struct Struck;

/// Out of the ranks, against this enemy's flank or rear.
#[derive(Component, Clone, Copy, Debug)]
pub struct Lapping(pub UnitId);

/// What has been done to a unit's figures, short of killing them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Injuries {
    /// Hits toward the next death of a fantastic figure.
    pub wounds: u32,
    /// Figures that a wraith has touched.
    pub paralyzed: u32,
    /// Figures that a wight has touched, and the last turn for which that lasts.
    pub numbed: (u32, u32),
}

/// Whether a unit is in the air, and whether it can be seen.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Presence {
    pub aloft: bool,
    /// The turns running that have ended with it aloft.
    pub flown: u32,
    /// The last turn in which it must stay on the ground.
    pub grounded: u32,
    /// It is carrying a man.
    pub laden: bool,
    pub hidden: bool,
    /// The last turn in which it was shown.
    pub revealed: u32,
    /// It was unseen when it met the enemy, and has not yet fought a round.
    pub ambush: bool,
    pub illusory: bool,
    /// For a phantasm, the hits and lost hit points that it was made with.
    #[serde(skip_serializing_if = "is_default")]
    pub feigned_harm: u32,
    /// It is one of a unit and its phantasm, which the enemy has seen together.
    #[serde(skip_serializing_if = "is_default")]
    pub doubled: bool,
    /// The unit that began the battle with this id now has its double's.
    #[serde(skip_serializing_if = "is_default")]
    pub exchanged: bool,
    /// In the enemy's view of a caster, who then has only the spells that he has been seen to cast.
    #[serde(skip_serializing_if = "is_default")]
    pub spells_unknown: bool,
    /// In the enemy's view of a hidden unit, which then has no figures: how many it has lost.
    pub unknown: Option<u32>,
}

/// What spells, the night and the weather are doing to a unit's movement. It is worked out afresh for each phase.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PaceEffects {
    pub hasted: bool,
    pub slowed: bool,
    pub confused: bool,
    pub levitated: bool,
    pub mired: bool,
    /// It has no night sight, and no light falls on it.
    pub benighted: bool,
    /// A water elemental, in its element.
    pub swimming: bool,
    /// A polymorphed caster's.
    pub shape: Option<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub pace: Pace,
    pub wings: Option<Wings>,
}

/// Whom a unit fights for, and what takes it out of its owner's hands.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allegiance {
    /// It has gone over to the enemy.
    pub turned: bool,
    /// The friend whom it is fighting.
    pub quarrel: Option<UnitId>,
    pub impulse: Option<Impulse>,
    /// Figures that have left play without being lost.
    pub detached: u32,
    /// For a hero or a caster, the unit that he goes about with.
    pub company: Option<UnitId>,
    /// Those whose fear it has faced.
    pub faced: Vec<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Impulse {
    /// Mercenaries do nothing until this turn is over.
    Unpaid(u32),
    Desert,
    SaveBaggage,
    /// After a feigned flight.
    Chase(UnitId),
    /// An elemental that is loose, and its conjurer.
    Avenge(UnitId),
}

/// What a unit has used up.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UsedUp {
    /// Those that a caster has cast. He may cast them again.
    #[serde(skip_serializing_if = "is_default")]
    pub spells: SpellSet,
    /// Since it last rested.
    pub breaths: u32,
    pub arrows: u32,
}
