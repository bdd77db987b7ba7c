//! The layout of these types in a save.

use super::{Event, WeatherStep};
use crate::rules::weather::Sky;
use crate::saved::saved;

saved! {
    enum Event { Weather { die: Option<u8>, sky: Sky } }
    enum WeatherStep { RollWeather(()), Soak(()) }
}
