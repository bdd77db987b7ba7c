//! Why a move stops, and the contact that it makes.

use super::prelude::*;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    Spent,
    Friend(UnitId),
    /// It has come into this enemy's zone of control.
    Zone(UnitId),
    /// It has run into the bases of an enemy whose zone of control does not stop it.
    Enemy(UnitId),
    Closed(TerrainKind),
    NoCharge(TerrainKind),
    Bank(TerrainKind),
    Edge,
    NoRoomToTurn,
    /// The side of a platform or a stair.
    Ledge(TerrainKind),
    /// It has reached a spell's protective circle.
    Warded,
    /// Something that a module has put on the table.
    Obstacle,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Spent => write!(f, "No more of the move is left"),
            Self::Friend(_) => write!(f, "Friends are in the way"),
            Self::Zone(_) | Self::Enemy(_) => write!(f, "An enemy is in the way"),
            Self::Closed(TerrainKind::Woods) => write!(f, "Woods are closed to formed troops and engines"),
            Self::Closed(TerrainKind::Door) => {
                write!(f, "The door is shut, and must be opened or broken first")
            }
            Self::Closed(kind) if kind.is_low() => {
                write!(f, "Crossing the {} takes half a move, and room beyond it", kind.name())
            }
            Self::Closed(kind) if kind.is_high() => write!(f, "The {} is in the way", kind.name()),
            Self::Ledge(TerrainKind::Stair) => write!(f, "A stair is entered at its foot or its head"),
            Self::Ledge(kind) => write!(f, "The only way onto or off the {} is a stair", kind.name()),
            Self::Closed(kind) => write!(f, "They cannot enter the {}", kind.name()),
            Self::NoCharge(TerrainKind::Hill) => write!(f, "No charging uphill"),
            Self::NoCharge(kind) => write!(f, "No charging across the {}", kind.name()),
            Self::Bank(TerrainKind::River) => write!(f, "A river takes a whole move, from bank to bank"),
            Self::Bank(kind) => write!(f, "Too little of the move is left to pass the {}", kind.name()),
            Self::Obstacle => write!(f, "Something is in the way"),
            Self::Warded => write!(f, "A magic circle keeps them out"),
            Self::Edge => write!(f, "The table ends there"),
            Self::NoRoomToTurn => write!(f, "There is no room to turn"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub enemy: UnitId,
    /// The enemy's edge that is touched.
    pub edge: Aspect,
    pub pose: Pose,
    /// The attacker's front center as the move began.
    pub began: Point,
    /// The attack counts as frontal, whichever edge is touched.
    pub as_front: bool,
}

impl Contact {
    /// The enemy's side that counts as attacked.
    pub fn side(&self) -> Aspect {
        if self.as_front { Aspect::Front } else { self.edge }
    }
}
