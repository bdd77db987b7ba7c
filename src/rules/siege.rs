//! The numbers of a siege: what structures and pieces can take, what batters them, and how fast the work goes.

use std::ops::RangeInclusive;

use super::prelude::*;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum StructureKind: name {
        Curtain = "curtain wall",
        Rampart = "rampart",
        Palisade = "palisade",
        SquareTower = "square tower",
        RoundTower = "round tower",
        Building = "building",
        Gate = "gate",
        PalisadeGate = "palisade gate";
        "curtain" => Curtain,
        "wall" => Curtain,
        "tower" => SquareTower,
        "gatehouse" => SquareTower,
        "bastion" => RoundTower
    }
}

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum PieceKind: name {
        Ladder = "ladder",
        Mantlet = "mantlet",
        Ram = "ram",
        SiegeTower = "siege tower",
        LightCatapult = "light catapult",
        HeavyCatapult = "heavy catapult",
        LightGun = "light gun",
        HeavyGun = "heavy gun",
        Bombard = "bombard",
    }
}

/// The depth of a wall and the width of a gate, in inches.
pub const WALL_DEPTH: f64 = 3.0;
/// The longest section of wall, and the usual width of a tower.
pub const SECTION: f64 = 6.0;
pub const BARRICADE_DEFENSE: u32 = 3;
/// The unbroken turns that it takes to build a barricade, or to pull one down.
pub const BARRICADE_TURNS: u32 = 3;
pub const BARRICADE_BUILDERS: usize = 2;
/// The free men that a ram needs beneath it to strike.
pub const RAM_CREW: usize = 4;
/// The lowest total of two dice that disables a ram.
pub const DISABLES_RAM: u8 = 9;
/// The lowest die that topples a ladder.
pub const TOPPLES: u8 = 5;
/// The lowest die on which a torch fires wood.
pub const TORCH_FIRES: u8 = 5;
/// The highest die on which the second climber survives a rock, and the third.
pub const SURVIVES_ROCK: [u8; 2] = [3, 5];
pub const ROCK_DAMAGE: u32 = 1;
pub const MAN_DAMAGE: u32 = 1;
pub const THROWN_ROCK_DAMAGE: u32 = 2;
pub const WIZARD_DAMAGE: u32 = 3;
/// The width and depth of a pool of oil.
pub const POOL: (f64, f64) = (4.0, 3.0);
/// The turns for which a pool is closed, counting the turn in which it is poured.
pub const POOL_TURNS: u32 = 3;
/// Wood that catches fire falls at the end of this many more turns: one to leave it, and five of burning.
pub const BURNING_TURNS: u32 = 6;
/// A counter-mine within this many inches of a section's center kills the miners.
pub const COUNTER_MINE_RANGE: f64 = 6.0;
pub const CAUSEWAY_WIDTH: f64 = 6.0;
/// The attacker deploys at least this many inches from the castle.
pub const ATTACKERS_DISTANCE: f64 = 12.0;
/// The turns running that the attacker must hold the objective.
pub const TURNS_TO_HOLD: u32 = 2;

impl StructureKind {
    pub fn usual_defense(self) -> u32 {
        match self {
            Self::RoundTower => 50,
            Self::SquareTower => 38,
            Self::Curtain | Self::Building => 32,
            Self::Gate => 30,
            Self::Rampart => 25,
            Self::Palisade | Self::PalisadeGate => 10,
        }
    }

    /// The lengths in inches that it may have along its outer face.
    pub fn lengths(self) -> RangeInclusive<f64> {
        match self {
            _ if self.is_gate() => WALL_DEPTH..=WALL_DEPTH,
            _ if self.is_section() => 1.0..=SECTION,
            _ => 4.0..=12.0,
        }
    }

    pub fn usual_length(self) -> f64 {
        if self.is_gate() { WALL_DEPTH } else { SECTION }
    }

    /// Whether it is a length of wall, with a walkway.
    pub fn is_section(self) -> bool {
        matches!(self, Self::Curtain | Self::Rampart | Self::Palisade)
    }

    pub fn is_tower(self) -> bool {
        matches!(self, Self::SquareTower | Self::RoundTower | Self::Building)
    }

    pub fn is_gate(self) -> bool {
        matches!(self, Self::Gate | Self::PalisadeGate)
    }

    pub fn is_wood(self) -> bool {
        matches!(self, Self::Palisade | Self::PalisadeGate)
    }

    pub fn terrain(self) -> TerrainKind {
        match self {
            _ if self.is_gate() => TerrainKind::Gate,
            Self::Palisade => TerrainKind::Palisade,
            _ if self.is_section() => TerrainKind::Wall,
            _ => TerrainKind::Tower,
        }
    }
}

impl PieceKind {
    /// `None` for a ladder, which cannot be destroyed.
    pub fn defense(self) -> Option<u32> {
        match self {
            Self::Ladder => None,
            Self::Mantlet | Self::LightCatapult => Some(3),
            Self::HeavyCatapult | Self::LightGun | Self::HeavyGun | Self::Bombard => Some(5),
            Self::Ram | Self::SiegeTower => Some(10),
        }
    }

    /// What one hit takes off a target's defense.
    pub fn damage(self) -> u32 {
        match self {
            Self::Bombard => 6,
            Self::HeavyGun => 4,
            Self::LightGun | Self::HeavyCatapult => 3,
            Self::LightCatapult | Self::Ram => 2,
            Self::Ladder | Self::Mantlet | Self::SiegeTower => 0,
        }
    }

    /// Its width and depth, in inches.
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::Ladder => (1.0, 3.0),
            Self::Mantlet => (3.0, 0.3),
            Self::Ram => (2.0, 4.0),
            Self::SiegeTower => (5.0, 4.0),
            _ => (1.4, 2.1),
        }
    }

    pub fn is_catapult(self) -> bool {
        matches!(self, Self::LightCatapult | Self::HeavyCatapult)
    }

    pub fn is_gun(self) -> bool {
        matches!(self, Self::LightGun | Self::HeavyGun | Self::Bombard)
    }

    pub fn is_engine(self) -> bool {
        self.is_catapult() || self.is_gun()
    }

    /// Whether it is moved up against a structure, to be used there.
    pub fn is_for_assault(self) -> bool {
        matches!(self, Self::Ladder | Self::Ram | Self::SiegeTower)
    }

    pub fn is_wood(self) -> bool {
        !self.is_gun() && self != Self::Ladder
    }

    /// The lowest die that hits in the bombardment before the first turn.
    pub fn bombardment_needs(self) -> u8 {
        if self.is_gun() { 2 } else { 4 }
    }

    /// The inches that this many men move it in a turn. `march` is a bearer's own move, or an engine's.
    pub fn pace(self, men: usize, march: f64) -> f64 {
        match self {
            _ if men == 0 => 0.0,
            Self::Ladder if men == 1 => march / 2.0,
            Self::Mantlet => (3.0 * men as f64).min(6.0),
            Self::Ram | Self::SiegeTower => (men / 2).min(4) as f64,
            _ => march,
        }
    }
}

/// What a creature of this troop type takes off a defense in a turn.
pub fn creature_damage(troop: &Troop) -> Option<u32> {
    match troop.name.as_str() {
        "earth-elemental" => Some(6),
        "fire-demon" => Some(4),
        "giant" => Some(3),
        "true-troll" | "treant" => Some(2),
        "ogres" => Some(1),
        _ => None,
    }
}

/// Whether a creature of this troop type fires any wood that it touches.
pub fn fires_wood(troop: &Troop) -> bool {
    matches!(troop.name.as_str(), "dragon" | "fire-demon" | "fire-elemental")
}

/// The work that a miner of this troop type does in two turns.
pub fn digging(troop: &Troop) -> u32 {
    match troop.kin() {
        Some(super::ability::Kin::Dwarf) => 4,
        Some(super::ability::Kin::Orc) => 3,
        _ => 2,
    }
}

/// The turn in which a mine is finished, given its die and the work that its miners do in two turns.
pub fn mine_finished(die: u8, digging: u32) -> u32 {
    (2 * (6 + u32::from(die))).div_ceil(digging)
}
