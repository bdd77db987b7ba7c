//! What players tell a battle.

use super::prelude::*;
use crate::rules::gunpowder::Color;
use crate::rules::man_to_man::Mark;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    MoveFirst(bool),
    /// The unit goes as far along the route as it may.
    Move {
        unit: UnitId,
        route: Route,
    },
    /// It heads for `aim` if that way leads to the target.
    Charge {
        unit: UnitId,
        target: UnitId,
        aim: Option<Point>,
    },
    /// The first half of a split move, and its shot. A `Move` makes the second half. Under written orders
    /// the target is ignored, and picked when the shot is made.
    SplitMove {
        unit: UnitId,
        route: Route,
        target: UnitId,
    },
    Reform {
        unit: UnitId,
        formation: Formation,
        files: u32,
    },
    /// A fleeing unit runs on instead of rallying.
    Flee {
        unit: UnitId,
    },
    EndMove,
    PassThrough(Vec<UnitId>),
    Fire(Vec<Shot>),
    Answer(bool),
    Pick(UnitId),
    Strike(UnitId, Mark),
    Act {
        unit: UnitId,
        action: Action,
    },
    Do {
        unit: UnitId,
        special_move: SpecialMove,
    },
    Magic(Magic),
    /// One of the places offered.
    Choose(u32),
    /// By so many points.
    Heal(UnitId, u32),
    /// It may be given at any decision, which is then put again.
    Harass(UnitId),
    Dispatch(Vec<(UnitId, Directive)>),
    /// One step more of each boon.
    Luck(Vec<(UnitId, Boon)>),
    /// Of those who touch a unit in the War Round, its primary target and then any secondaries.
    Targets(UnitId, Vec<UnitId>),
    Done,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub waypoints: Vec<Waypoint>,
    /// A last turn, made on arriving.
    pub face: Option<Angle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    /// For the unit's center.
    pub to: Point,
    /// It keeps its facing and goes at half speed, instead of turning that way first.
    pub sidestep: bool,
}

impl Order {
    /// The unit that it is given to, in a move.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Move { unit, .. }
            | Self::Charge { unit, .. }
            | Self::SplitMove { unit, .. }
            | Self::Reform { unit, .. }
            | Self::Flee { unit }
            | Self::Act { unit, .. }
            | Self::Do { unit, .. } => Some(unit),
            _ => None,
        }
    }
}

impl Route {
    pub fn to(place: Vector) -> Self {
        Self::default().then(place, false)
    }

    pub fn facing(facing: Angle) -> Self {
        Self { waypoints: Vec::new(), face: Some(facing) }
    }

    pub fn then(mut self, place: Vector, sidestep: bool) -> Self {
        self.waypoints.push(Waypoint { to: place.into(), sidestep });
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shot {
    /// Bows that stood still may have two.
    Volley { unit: UnitId, target: UnitId },
    /// A stone, a ball, a wizard's missile or a dragon's breath. A gunner who calls no `color` has that of the rod at `at`.
    Aimed {
        unit: UnitId,
        at: Point,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
    /// At the horse under a single figure.
    AtHorse { unit: UnitId, target: UnitId },
    /// One enchanted arrow.
    Enchanted { unit: UnitId, target: UnitId },
}

impl Shot {
    pub fn unit(self) -> UnitId {
        let (Self::Volley { unit, .. }
        | Self::Aimed { unit, .. }
        | Self::AtHorse { unit, .. }
        | Self::Enchanted { unit, .. }) = self;
        unit
    }

    pub fn target(self) -> Option<UnitId> {
        if let Self::Volley { target, .. } | Self::AtHorse { target, .. } | Self::Enchanted { target, .. } =
            self
        {
            Some(target)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SpecialMove {
    TakeOff,
    Land,
    PlantStakes,
    FeignFlight,
    RouseTree,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Directive {
    #[default]
    Hold,
    MoveTo(Point),
    Attack(UnitId),
    FallBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Boon {
    Courage,
    Might,
    Speed,
    Cover,
    Haste,
    /// These three are wished on an enemy.
    Weakness,
    Sloth,
    Exposure,
}

impl Boon {
    pub const ALL: [Self; 8] = [
        Self::Courage,
        Self::Might,
        Self::Speed,
        Self::Cover,
        Self::Haste,
        Self::Weakness,
        Self::Sloth,
        Self::Exposure,
    ];

    pub fn name(self) -> &'static str {
        ["courage", "might", "speed", "cover", "haste", "weakness", "sloth", "exposure"][self as usize]
    }

    pub fn is_for_enemies(self) -> bool {
        matches!(self, Self::Weakness | Self::Sloth | Self::Exposure)
    }
}
