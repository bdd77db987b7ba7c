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
        Barricade = "barricade";
        "gully" => Ditch
    }
}

impl TerrainKind {
    /// Whether this terrain halves movement. A hill does so only on the way up.
    pub fn halves_speed(self) -> bool {
        matches!(self, Self::Hill | Self::Woods | Self::Marsh | Self::Ditch | Self::Rampart | Self::Stair)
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
        matches!(self, Self::Woods | Self::Brush)
    }

    /// Whether this is natural terrain, which a spell can move or hide.
    pub fn is_natural(self) -> bool {
        matches!(self, Self::Hill | Self::Woods | Self::Brush | Self::Marsh | Self::Rough | Self::Pond)
    }

    /// Whether this terrain is allowed only at 1:1, being too small to show at 1:20.
    pub fn is_for_skirmishes(self) -> bool {
        self as usize >= Self::LowWall as usize
    }

    /// Whether this is a low barrier, which a man climbs over for half a move and can fight across.
    pub fn is_low(self) -> bool {
        matches!(self, Self::LowWall | Self::Hedge)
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

    /// Whether this terrain comes from a structure that has a defense value, and so is never written as terrain.
    pub fn is_built(self) -> bool {
        self as usize >= Self::Wall as usize
    }

    /// Whether this terrain is impassable to a unit, given whether it is `formed` or an `engine`.
    pub fn is_closed(self, formed: bool, engine: bool) -> bool {
        match self {
            Self::Pond | Self::Campfire | Self::Gate | Self::Barricade => true,
            Self::Woods => formed || engine,
            Self::Marsh => engine,
            _ => self.is_low() || self.is_high(),
        }
    }
}
