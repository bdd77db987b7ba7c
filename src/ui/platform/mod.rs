//! Everything that depends on the operating system: the clock, background work, file dialogs, devices and signals.

pub mod background;
pub mod clock;
pub mod exit;
pub mod file_dialog;
mod graphics;
mod icon;
mod keyboard;
mod monitor;
pub mod preflight;
mod repaint;
mod screen_reader;
mod sound_device;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::audio::AudioPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

pub use monitor::{LEAST_SIZE, USUAL_SIZE};

/// Bevy's usual plugins, less those that this module replaces or this computer cannot use.
pub fn bevy_plugins() -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        .build()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .add_before::<RenderPlugin>(graphics::Renderer)
        .disable::<RenderPlugin>();
    if sound_device::may_exist() { plugins } else { plugins.disable::<AudioPlugin>() }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        exit::plugin,
        icon::plugin,
        keyboard::plugin,
        monitor::plugin,
        repaint::plugin,
        screen_reader::plugin,
    ));
}

/// A function that makes an idle window draw a frame, from any thread. It returns false once the window has closed.
fn waker(world: &World) -> impl Fn() -> bool + Send + 'static + use<> {
    let proxy = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    move || proxy.as_ref().is_some_and(|proxy| proxy.send_event(WinitUserEvent::WakeUp).is_ok())
}
