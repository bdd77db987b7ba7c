//! The clocks. The window reads the time only through this file.

pub use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
pub use web_time::SystemTime;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, read_clock.before(TimeSystems));
}

/// Bevy gives a frame the time at which the last one was rendered. A frame that ends a wait would see no time pass.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}
