//! The orders that players give.

use super::prelude::*;
use crate::rules::gunpowder::Color;

#[derive(Clone, Debug, PartialEq)]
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
    /// A fleeing unit keeps fleeing instead of rallying.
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
    /// The index of one of the places offered.
    Choose(u32),
    /// Heals the unit by this many points.
    Heal(UnitId, u32),
    /// Calls a harassing check. It may be given at any decision, and the question is then asked again.
    Harass(UnitId),
    Dispatch(Vec<(UnitId, Directive)>),
    /// Buys one more step of each boon listed.
    Luck(Vec<(UnitId, Boon)>),
    /// In the War Round, a unit's primary target and then any secondary ones, from the enemies that touch it.
    Targets(UnitId, Vec<UnitId>),
    Done,
    Module(ModuleOrder),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub waypoints: Vec<Waypoint>,
    /// The facing to turn to at the end of the route.
    pub face: Option<Angle>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// The destination of the unit's center.
    pub to: Point,
    /// The unit keeps its facing and moves at half speed, instead of turning first.
    pub sidestep: bool,
}

impl Order {
    /// The unit being ordered, if this is a movement-phase order.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// One volley. Archers that did not move may have two.
    Volley { unit: UnitId, target: UnitId },
    /// A stone, cannonball, wizard's missile or dragon's breath. `color` defaults to that of the rod's section at `at`.
    Aimed { unit: UnitId, at: Point, color: Option<Color> },
    /// A shot at a single figure's horse.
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
        match self {
            Self::Volley { target, .. } | Self::AtHorse { target, .. } | Self::Enchanted { target, .. } => {
                Some(target)
            }
            Self::Aimed { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpecialMove {
    TakeOff,
    Land,
    PlantStakes,
    FeignFlight,
    RouseTree,
    /// Under written orders, horse stand, and charge whoever charges this unit.
    ChargeIfCharged(UnitId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Directive {
    #[default]
    Hold,
    MoveTo(Point),
    Attack(UnitId),
    FallBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Boon {
    Courage,
    Might,
    Speed,
    Cover,
    Haste,
    /// `Weakness`, `Sloth` and `Exposure` are applied to enemy units.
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
