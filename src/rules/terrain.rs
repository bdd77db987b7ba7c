use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TerrainKind {
    Hill,
    Woods,
    Brush,
    Marsh,
    Rough,
    Ditch,
    Rampart,
    Stream,
    River,
    Pond,
    Ford,
    Bridge,
    Road,
}

impl TerrainKind {
    /// In the order of the variants, and then the other names that they go by.
    pub const NAMES: [(&str, Self); 14] = [
        ("hill", Self::Hill),
        ("woods", Self::Woods),
        ("brush", Self::Brush),
        ("marsh", Self::Marsh),
        ("rough", Self::Rough),
        ("ditch", Self::Ditch),
        ("rampart", Self::Rampart),
        ("stream", Self::Stream),
        ("river", Self::River),
        ("pond", Self::Pond),
        ("ford", Self::Ford),
        ("bridge", Self::Bridge),
        ("road", Self::Road),
        ("gully", Self::Ditch),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// A hill does so only on the way up.
    pub fn halves_speed(self) -> bool {
        matches!(self, Self::Hill | Self::Woods | Self::Marsh | Self::Ditch | Self::Rampart)
    }

    /// A hill does so only on the way up.
    pub fn stops_charge(self) -> bool {
        self.halves_speed() || self.is_water() || matches!(self, Self::Rough | Self::Brush)
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Stream | Self::River)
    }

    pub fn is_crossing(self) -> bool {
        matches!(self, Self::Ford | Self::Bridge)
    }

    pub fn is_soft_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Brush)
    }

    pub fn is_closed(self, formed: bool, engine: bool) -> bool {
        match self {
            Self::Pond => true,
            Self::Woods => formed || engine,
            Self::Marsh => engine,
            _ => false,
        }
    }
}
