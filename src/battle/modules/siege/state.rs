//! What changes in a siege: the damage to the castle, where the pieces are, and the work in hand.

use super::prelude::*;

/// A structure's index in the castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StructureId(pub usize);

/// A piece's index in the gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub usize);

/// Something that has a defense value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Structure(StructureId),
    /// The barricade in this structure's breach.
    Barricade(StructureId),
    Piece(PieceId),
}

/// It is empty in any battle but a siege.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub structures: Vec<StructureState>,
    pub pieces: Vec<PieceState>,
    pub pools: Vec<Pool>,
    pub shafts: Vec<Shaft>,
    /// Known only to the garrison.
    pub counter_mines: Vec<Point>,
    pub causeways: Vec<Pose>,
    /// The turns running at whose end the attacker has held the objective.
    pub held: u32,
}

/// The damage that a target can still take, and any fire.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Soundness {
    pub defense: u32,
    /// The turn in which it caught fire.
    pub lit: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StructureState {
    pub soundness: Soundness,
    pub fallen: bool,
    pub rocks: u32,
    /// Known only to the garrison.
    pub cauldrons: u32,
    pub barricade: Option<Soundness>,
    /// The unbroken turns spent on building a barricade, or on pulling down the one that stands.
    pub work: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PieceState {
    pub pose: Pose,
    pub soundness: Soundness,
    pub destroyed: bool,
    /// Where it is going, turn after turn.
    pub destination: Option<Destination>,
    /// Where an engine shoots whenever it is loaded.
    pub aim: Option<Aim>,
    /// The structure that its front touches.
    pub against: Option<StructureId>,
    /// The turn in which a ladder was raised, while it stands.
    pub raised: Option<u32>,
    /// The last turns in which it was given an order, moved, and shot.
    pub ordered: Option<u32>,
    pub moved: Option<u32>,
    pub fired: Option<u32>,
    /// The men who have climbed it in this turn.
    pub climbed: u32,
    /// The defenders have had their one try at disabling this ram.
    pub tried: bool,
    pub disabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub at: Point,
    /// The structure that the piece is to stop square against, as near to `at` as it can.
    pub against: Option<StructureId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub at: Point,
    /// The structure that the shots are meant for. They stop when it falls.
    pub structure: Option<StructureId>,
}

/// Oil on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pool {
    /// The middle of its edge at the wall, facing the wall.
    pub pose: Pose,
    pub poured: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shaft {
    pub section: StructureId,
    pub miners: Vec<UnitId>,
    /// False for a decoy. Known only to the attacker.
    pub is_mine: bool,
    /// The turn in which a mine is finished. Known only to the attacker.
    pub finished: Option<u32>,
    pub sprung: bool,
}

/// A man's part in a siege.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Duty {
    /// What he does turn after turn, until it is done or he is given another order.
    pub task: Option<Task>,
    /// The move that he is about to make is part of his task, and so does not cancel it.
    pub on_his_way: bool,
}

impl State {
    pub fn new(siege: &Siege) -> Self {
        let sound = |defense| Soundness { defense, lit: None };
        let structures = siege.castle.iter().map(|structure| StructureState {
            soundness: sound(structure.defense),
            rocks: structure.rocks,
            ..StructureState::default()
        });
        let pieces = siege.gear.iter().map(|gear| PieceState {
            pose: gear.pose,
            soundness: sound(gear.kind.defense().unwrap_or(1)),
            ..PieceState::default()
        });
        Self { structures: structures.collect(), pieces: pieces.collect(), ..Self::default() }
    }

    pub(super) fn soundness(&mut self, target: Target) -> Option<&mut Soundness> {
        match target {
            Target::Structure(id) => Some(&mut self.structures[id.0].soundness),
            Target::Barricade(id) => self.structures[id.0].barricade.as_mut(),
            Target::Piece(id) => Some(&mut self.pieces[id.0].soundness),
        }
    }
}

impl Pool {
    pub fn body(&self) -> Rect {
        Rect::new(self.pose, rules::POOL.0, rules::POOL.1)
    }
}
