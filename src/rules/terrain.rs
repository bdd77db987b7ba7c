use super::prelude::*;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum TerrainKind: name {
        Hill = "hill",
        Woods = "woods",
        Brush = "brush",
        Marsh = "marsh",
        Rough = "rough",
        Ditch = "ditch",
        Rampart = "rampart",
        Stream = "stream",
        River = "river",
        Pond = "pond",
        Ford = "ford",
        Bridge = "bridge",
        Road = "road",
        Stakes = "stakes",
        LowWall = "low wall",
        Hedge = "hedge",
        HighWall = "high wall",
        Door = "door",
        Stair = "stair",
        Platform = "platform",
        Tent = "tent",
        Campfire = "campfire",
        Moat = "moat",
        Wall = "wall",
        Palisade = "palisade",
        Tower = "tower",
        Gate = "gate",
        Rubble = "rubble",
        Barricade = "barricade",
        Building = "building",
        Window = "window",
        Floor = "floor";
        "gully" => Ditch
    }
}

impl TerrainKind {
    /// Whether this terrain halves movement. A hill does so only on the way up.
    pub fn halves_speed(self) -> bool {
        matches!(
            self,
            Self::Hill
                | Self::Woods
                | Self::Marsh
                | Self::Ditch
                | Self::Rampart
                | Self::Stair
                | Self::Building
        )
    }

    /// Whether this terrain prevents a charge. A hill does so only on the way up.
    pub fn stops_charge(self) -> bool {
        self.halves_speed()
            || self.is_water()
            || matches!(self, Self::Rough | Self::Brush | Self::Stakes | Self::Rubble)
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Stream | Self::River)
    }

    pub fn is_wet(self) -> bool {
        self.is_water() || self == Self::Pond
    }

    pub fn is_crossing(self) -> bool {
        matches!(self, Self::Ford | Self::Bridge)
    }

    pub fn is_soft_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Brush | Self::Building)
    }

    pub fn needs_loose_order(self) -> bool {
        matches!(self, Self::Woods | Self::Building)
    }

    /// Whether this terrain stops stones and indirect fire.
    pub fn is_overhead_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Building | Self::Floor)
    }

    /// Whether this is natural terrain, which a spell can move or hide.
    pub fn is_natural(self) -> bool {
        matches!(self, Self::Hill | Self::Woods | Self::Brush | Self::Marsh | Self::Rough | Self::Pond)
    }

    /// Whether this terrain is allowed only at 1:1, being too small to show at 1:20.
    pub fn is_for_skirmishes(self) -> bool {
        matches!(self, Self::Door | Self::Window | Self::Stair | Self::Platform | Self::Campfire | Self::Moat)
    }

    /// Whether this is a low barrier, which a man climbs over for half a move and can fight across.
    pub fn is_low(self) -> bool {
        matches!(self, Self::LowWall | Self::Hedge | Self::Window)
    }

    /// Whether a strip of this terrain keeps its corners.
    pub fn has_corners(self) -> bool {
        self.is_low() || matches!(self, Self::HighWall | Self::Door)
    }

    /// Whether this terrain blocks sight and melee. A door does so only while it is shut.
    pub fn is_high(self) -> bool {
        matches!(self, Self::HighWall | Self::Door | Self::Tent)
    }

    /// Whether this is raised ground, which a single figure gets onto only by a stair.
    pub fn is_raised(self) -> bool {
        matches!(self, Self::Platform | Self::Rampart | Self::Wall | Self::Palisade | Self::Tower)
    }

    /// The level of its top: 1 for a platform or a wall, and 2 for a tower. Nobody stands on a gate.
    pub fn top(self) -> f64 {
        match self {
            Self::Tower => 2.0,
            Self::Gate => 1.0,
            _ => f64::from(u8::from(self.is_raised())),
        }
    }

    /// Whether this terrain comes from a castle or from a skirmish's building, and so is never written as terrain.
    pub fn is_built(self) -> bool {
        matches!(
            self,
            Self::Wall
                | Self::Palisade
                | Self::Tower
                | Self::Gate
                | Self::Rubble
                | Self::Barricade
                | Self::Floor
        )
    }

    /// Whether this terrain is impassable. A single figure climbs a low barrier by a move of its own.
    pub fn is_closed(self, walker: Walker) -> bool {
        match self {
            Self::Pond | Self::Campfire | Self::Gate | Self::Barricade => true,
            Self::Woods => matches!(walker, Walker::Formed | Walker::Engine),
            Self::Building => walker != Walker::LooseFoot,
            Self::Marsh => walker == Walker::Engine,
            _ if self.is_low() => matches!(walker, Walker::Single | Walker::Engine),
            _ => self.is_high(),
        }
    }
}

/// What decides the terrain that a unit may enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Walker {
    /// A figure in a skirmish.
    Single,
    LooseFoot,
    /// Loose horse, or a creature too large for a door.
    LooseHorse,
    Formed,
    /// An engine or a wagon.
    Engine,
}

impl Walker {
    pub fn of(troop: &Troop, is_formed: bool) -> Self {
        match troop {
            _ if troop.is_single() => Self::Single,
            _ if troop.is_on_wheels() => Self::Engine,
            _ if is_formed => Self::Formed,
            _ if troop.base().1 > 1.0 => Self::LooseHorse,
            _ => Self::LooseFoot,
        }
    }
}
