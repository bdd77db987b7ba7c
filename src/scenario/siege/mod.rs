//! The castle and the gear of a siege, as they are when it begins.

mod build;
mod file;
mod playable;

pub(super) use build::build;
pub use file::{GearFile, SiegeFile, StructureFile};
pub(super) use playable::check_playable;

use super::prelude::*;
use crate::rules::options::Sequence;
use crate::rules::siege::{PieceKind, StructureKind};

/// The length and width of the stair behind a section, in inches.
pub const STAIR: (f64, f64) = (3.0, 1.6);
/// Two structures whose gap is no wider than this are joined.
pub const JOINED: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Siege {
    pub attacker: Side,
    pub castle: Vec<Structure>,
    pub gear: Vec<Gear>,
    pub bombardment: u32,
    pub causeways: usize,
    pub shafts: usize,
    pub mines: usize,
    pub counter_mines: usize,
    pub cauldrons: usize,
}

/// A section of wall, a tower or a gate.
#[derive(Clone, Debug, PartialEq)]
pub struct Structure {
    pub kind: StructureKind,
    /// Such as "wall 2", or "the gate" if there is only one.
    pub name: String,
    /// Its front is its outer face.
    pub body: Rect,
    pub defense: u32,
    pub rocks: u32,
    /// The index of its terrain feature, and of its stair's.
    pub feature: u32,
    pub stair: Option<u32>,
}

/// A ladder, a mantlet, a ram, a siege tower or an engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Gear {
    pub kind: PieceKind,
    pub name: String,
    pub side: Side,
    pub pose: Pose,
    /// An engine's troop type, which has its range and its rate of fire.
    pub engine: Option<Arc<Troop>>,
}

impl Siege {
    pub fn garrison(&self) -> Side {
        self.attacker.other()
    }

    /// The option, if any, under which a siege cannot be played, and why.
    pub(super) fn conflict(&self, options: &Options) -> Option<(&'static str, String)> {
        let changed = [
            ("sequence", options.sequence != Sequence::MoveCountermove),
            ("armor", options.has_hit_points()),
        ];
        let (option, _) = changed.into_iter().find(|option| option.1)?;
        Some((option, format!("a siege is played under the default `{option}`")))
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.shafts + self.cauldrons > 0
    }
}

impl Gear {
    pub fn body_at(&self, pose: Pose) -> Rect {
        let (width, depth) = self.kind.size();
        Rect::new(pose, width, depth)
    }
}
