//! The weather table.

use super::prelude::*;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Sky: title {
        Clear = "Clear",
        Hot = "Excess heat",
        Cloudy = "Cloudy",
        LightRain = "Light rain",
        HardRain = "Hard rain",
    }
}

impl Sky {
    pub fn opening(die: u8) -> Self {
        [Self::Clear, Self::Clear, Self::Clear, Self::Cloudy, Self::Cloudy, Self::LightRain]
            [usize::from(die - 1)]
    }

    pub fn next(self, die: u8, season: Season) -> Self {
        match (self, die) {
            (Self::Clear | Self::Hot, 1) if season == Season::Summer => Self::Hot,
            (Self::Clear | Self::Hot, 6) | (Self::LightRain | Self::HardRain, 3 | 4) => Self::Cloudy,
            (Self::Clear | Self::Hot, _) | (Self::Cloudy, 3) => Self::Clear,
            (Self::Cloudy, 6) | (Self::LightRain | Self::HardRain, 1 | 2) => Self::LightRain,
            (Self::Cloudy, _) => Self::Cloudy,
            (Self::LightRain | Self::HardRain, _) => Self::HardRain,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weather {
    pub sky: Sky,
    /// How many consecutive turns of hard rain have been completed.
    pub(super) hard_rain_turns: u32,
    pub mud: bool,
}

impl Weather {
    pub fn new(sky: Sky) -> Self {
        Self { sky, hard_rain_turns: 0, mud: false }
    }

    pub fn after_a_turn(self) -> Self {
        let hard_rain_turns = if self.sky == Sky::HardRain { self.hard_rain_turns + 1 } else { 0 };
        Self { hard_rain_turns, mud: self.mud || hard_rain_turns >= 3, ..self }
    }
}
