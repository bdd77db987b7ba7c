//! Fits the window to a small monitor.

use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor, PrimaryWindow};

/// The window's sizes, in logical pixels.
pub const USUAL_SIZE: UVec2 = UVec2::new(1600, 900);
pub const LEAST_SIZE: Vec2 = Vec2::new(960.0, 540.0);
/// An allowance for the title bar and the desktop's own bars.
const DESKTOP_BARS: Vec2 = Vec2::new(0.0, 80.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, fit_window);
}

fn fit_window(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
) {
    // Wayland names no primary monitor.
    let Some((monitor, _)) = monitors.iter().max_by_key(|monitor| monitor.1) else { return };
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    if room.min_element() < 1.0 || room.cmpge(USUAL_SIZE.as_vec2() + DESKTOP_BARS).all() {
        return;
    }
    let (size, least) = (room.min(USUAL_SIZE.as_vec2()), LEAST_SIZE.min(room - DESKTOP_BARS).max(Vec2::ONE));
    (window.resize_constraints.min_width, window.resize_constraints.min_height) = (least.x, least.y);
    window.resolution.set(size.x, size.y);
    // Only the window manager knows how much room its bars leave.
    window.set_maximized(true);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_on(physical_width: u32, physical_height: u32, scale_factor: f64) -> Vec2 {
        let mut app = App::new();
        let window = Window { resolution: USUAL_SIZE.into(), ..default() };
        let window = app.add_plugins(plugin).world_mut().spawn((window, PrimaryWindow)).id();
        app.world_mut().spawn(Monitor {
            name: None,
            physical_width,
            physical_height,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor,
            video_modes: Vec::new(),
        });
        app.update();
        app.world().get::<Window>(window).unwrap().size()
    }

    #[test]
    fn the_window_is_no_larger_than_the_monitor() {
        assert_eq!(size_on(1920, 1080, 1.0), Vec2::new(1600.0, 900.0));
        assert_eq!(size_on(1366, 768, 1.0), Vec2::new(1366.0, 768.0));
        assert_eq!(size_on(1920, 1080, 1.5), Vec2::new(1280.0, 720.0));
    }
}
