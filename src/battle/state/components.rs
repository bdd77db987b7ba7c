//! The ECS components of units and figures.

use super::prelude::*;
use crate::rules::Pace;
use crate::rules::ability::Wings;
use crate::rules::fantasy::SpellSet;
use crate::rules::man_to_man::{Man, Mount};

#[derive(Component, Clone, Copy, Debug)]
pub struct Identity(pub UnitId);

/// Where a unit or a figure stands, and its facing.
#[derive(Component, Clone, Copy, Debug)]
pub struct Position(pub Pose);

/// A unit's figures, from the front left.
#[derive(Component, Clone, Debug, Default)]
pub struct Members(pub Vec<Entity>);

/// The rectangle that a unit fills, or `None` if it is off the table. Updated after every step.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Footprint(pub Option<Rect>);

/// An enemy that moves this close must stop and fight.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct ZoneOfControl(pub Inches);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Ranks {
    pub formation: Formation,
    pub files: u32,
    /// A change that has been ordered, and the part of its cost still to pay.
    pub changing: Option<(Change, Inches)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Formation { formation: Formation, files: u32 },
    Facing(Angle),
}

/// What a unit has done this turn.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Activity {
    /// Movement spent on distance.
    pub spent: Inches,
    /// Movement spent on changes of formation.
    pub drilled: Inches,
    /// Degrees turned, which are paid for as one total.
    pub turned: f64,
    /// Replaces its usual move, on a road or after a split-move's pause.
    pub allowance: Option<Inches>,
    /// It has made its one move of the turn. Turning on the spot does not count.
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
    /// It is a thrown rider, or a creature that a shot has driven back, so its move ends.
    pub thrown: bool,
    pub guard: Guard,
    /// It cannot move or shoot this turn.
    pub idle: bool,
    /// It has been struck by a missile that could harm it.
    pub disturbed: bool,
    /// The direction in which a fireball or bolt drives it when losses are removed, and whether it routs.
    pub blown: Option<(Angle, bool)>,
    /// A cleric has healed, in place of his attack.
    pub healed: bool,
    /// It has failed a morale check, which ends any move that it was making.
    pub halted: bool,
}

/// What a single figure has declared for the round that he is fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guard {
    pub target: Option<(UnitId, Mark)>,
    pub parries: bool,
    /// He has lost his remaining blows.
    pub spent: bool,
}

impl Activity {
    /// An idle unit cannot move or shoot for the rest of the turn.
    pub fn set_idle(&mut self) {
        self.idle = true;
    }

    /// Records that it moved into contact.
    pub fn attack(&mut self) {
        self.attacked = true;
    }

    /// Stops its move after a failed morale check.
    pub fn halt(&mut self) {
        (self.halted, self.thrown) = (true, true);
        self.end_charge();
    }

    /// Cancels the impetus bonus and the remaining charge distance, as when a charger gives way.
    pub fn end_charge(&mut self) {
        if let Some(charge) = &mut self.charge {
            (charge.left, charge.fresh) = (Inches::ZERO, false);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Charge {
    pub target: UnitId,
    /// The charge distance that it must still move if it wins.
    pub left: Inches,
    /// Its first round against this target is still to come.
    pub fresh: bool,
    /// Enemies that it has fought, or put to flight, in this charge.
    pub met: Vec<UnitId>,
    /// Where the charge or its continuation began. Cleared once any stakes on the way have been rolled for.
    pub start: Option<Pose>,
}

impl Charge {
    pub fn new(target: UnitId, left: Inches) -> Self {
        Self { target, left, fresh: true, met: Vec::new(), start: None }
    }
}

/// The last turn in which a unit did each thing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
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
    pub rallied: Option<u32>,
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Stamina(pub Fatigue);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct MoraleState {
    /// It has passed its one check for excess casualties.
    pub checked: bool,
    pub fleeing: Option<Fleeing>,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fleeing {
    pub kind: FleeingKind,
    pub heading: Angle,
    pub distance: Inches,
    /// 1 on breaking, and 1 more for each further flight move.
    pub count: u32,
    /// The turn of its last flight move.
    pub turn: u32,
    /// It has stopped this turn, and will be in good order at the end of it.
    pub rallying: bool,
    /// The facing that its owner has chosen for when it rallies.
    pub rally_facing: Option<Angle>,
}

impl Fleeing {
    /// The state of a unit that breaks in `turn`.
    pub fn new(kind: FleeingKind, heading: Angle, distance: Inches, turn: u32) -> Self {
        Self { kind, heading, distance, count: 1, turn, rallying: false, rally_facing: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FleeingKind {
    Retreat,
    Rout,
}

/// How a unit left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// A commander was caught alone by the enemy.
    Taken,
    /// A commander was lost with the unit that he had joined.
    LostWithUnit,
    /// A single figure whose last weapon has broken.
    Disarmed,
    /// A unit created by a spell or a treant has ceased to exist.
    Dismissed,
    /// Mercenaries have gone home.
    Deserted,
    /// `Digging`, `Looting` and `SavingBaggage` do not count as losses.
    Digging,
    Looting,
    SavingBaggage,
    /// Under Day of Battle, it broke with no leader to rally it.
    Broken,
    /// It has got away, as a victory condition asks. It does not count as a loss.
    Left,
    /// It has got away, after its army gave up the battle. It does not count as a loss.
    Withdrew,
}

impl Fate {
    pub fn is_a_loss(self) -> bool {
        !matches!(self, Self::Looting | Self::SavingBaggage | Self::Digging) && !self.has_got_away()
    }

    pub fn has_got_away(self) -> bool {
        matches!(self, Self::Left | Self::Withdrew)
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Engagement {
    /// Each enemy in contact and the edge that he touches, sorted by id.
    pub contacts: Vec<(UnitId, Aspect)>,
    /// The enemies in contact that count as attacking its front, whichever edge they touch.
    pub as_front: Vec<UnitId>,
    /// Rounds fought in this melee.
    pub rounds: u32,
    /// Consecutive rounds with no casualties.
    pub quiet: u32,
    /// The enemy chosen for figures that touch two enemies.
    pub prefers: Option<UnitId>,
    /// Its owner has chosen to lap round.
    pub laps: bool,
    /// A single figure's locks, sorted by id. His `contacts` are derived from them.
    pub locks: Vec<Lock>,
}

/// One man's record of his melee with one foe. Rounds are counted for each pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub foe: UnitId,
    pub role: Role,
    /// The defender's side that was attacked.
    pub from: Aspect,
    pub charged: bool,
    pub rounds: u32,
    /// Consecutive rounds with no casualties.
    pub quiet: u32,
    pub had_first: Role,
}

/// `Some` only for a single figure in a skirmish.
#[derive(Component, Clone, Debug, Default)]
pub struct SingleFigure(pub Option<Person>);

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub man: Man,
    /// His horse, where he dismounted. It has no base and blocks no movement.
    pub loose_horse: Option<(Mount, Pose)>,
    /// His horse has been shot, and is removed with the other losses.
    pub horse_struck: bool,
}

/// On a commander, the unit that he has joined; on anyone, the roc that carries him.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct JoinedUnit(pub Option<UnitId>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct FigureId(pub u32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Figure {
    pub id: FigureId,
    pub unit: UnitId,
}

/// Marks a killed figure, which still shoots and strikes until losses are removed.
#[derive(Component, Clone, Copy, Debug)]
pub struct Struck;

/// Marks a figure that has lapped round this enemy's flank or rear.
#[derive(Component, Clone, Copy, Debug)]
pub struct Lapping(pub UnitId);

/// Wounds and paralysis on a unit's figures.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Injuries {
    /// Hits toward the next death of a fantastic figure.
    pub wounds: u32,
    /// Figures paralyzed by a wraith.
    pub paralyzed: u32,
    /// Figures paralyzed by a wight, and the last turn of the paralysis.
    pub numbed: (u32, u32),
}

/// Whether a unit is in the air, and whether it can be seen.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Presence {
    pub aloft: bool,
    /// Consecutive turns that it has ended in the air.
    pub flown: u32,
    /// The last turn in which it must stay on the ground.
    pub grounded: u32,
    /// It is carrying a man.
    pub laden: bool,
    pub hidden: bool,
    /// The last turn in which it was revealed.
    pub revealed: u32,
    /// It was unseen when it met the enemy, and has not yet fought a round.
    pub ambush: bool,
    pub illusory: bool,
    /// For a phantasm, the hits and lost hit points that it copied from its original.
    pub feigned_harm: u32,
    /// It is a phantasm or the original of one, and the enemy has seen both together.
    pub doubled: bool,
    /// The unit that began with this id has swapped ids with its phantasm.
    pub exchanged: bool,
    /// Set in the enemy's view of a caster, which lists only the spells that he has been seen to cast.
    pub spells_unknown: bool,
    /// Set in the enemy's view of a hidden unit, which lists no figures: the number that it has lost.
    pub unknown: Option<u32>,
}

/// The effects of spells, night and weather on a unit's movement. Recomputed for each phase.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct PaceEffects {
    pub hasted: bool,
    pub slowed: bool,
    pub confused: bool,
    pub levitated: bool,
    pub mired: bool,
    /// It has no night sight, and no light falls on it.
    pub benighted: bool,
    /// It is a water elemental in water.
    pub swimming: bool,
    /// The shape that a polymorphed caster has taken.
    pub shape: Option<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub pace: Pace,
    pub wings: Option<Wings>,
}

/// Which side a unit fights for, and anything that puts it out of its owner's control.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Allegiance {
    /// It has gone over to the enemy.
    pub turned: bool,
    /// The friend whom it is fighting.
    pub quarrel: Option<UnitId>,
    pub impulse: Option<Impulse>,
    /// Figures that have left play without counting as losses.
    pub detached: u32,
    /// For a hero or a caster, the unit that he accompanies.
    pub company: Option<UnitId>,
    /// The enemies that it has already made a fear check against.
    pub faced: Vec<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impulse {
    /// Mercenaries do nothing until this turn is over.
    Unpaid(u32),
    Desert,
    SaveBaggage,
    /// Pursues this unit, which has feigned flight.
    Chase(UnitId),
    /// An uncontrolled elemental attacks this conjurer.
    Avenge(UnitId),
}

/// What a unit has used up.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct UsedUp {
    /// The spells that a caster has cast. He may cast them again.
    pub spells: SpellSet,
    /// Breaths used since it last rested.
    pub breaths: u32,
    pub arrows: u32,
}
