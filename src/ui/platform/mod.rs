//! Everything that differs between the desktop and a browser: the clock, background work, files, devices and signals.
//!
//! `desktop` and `browser` have the same public items.

pub mod background;
#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod keyboard;
mod repaint;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub fn plugin(app: &mut App) {
    app.add_plugins((clock::plugin, keyboard::plugin, repaint::plugin, own_plugin));
}

/// A function that makes an idle window draw a frame, from any thread. It returns false once the window has closed.
fn waker(world: &World) -> impl Fn() -> bool + Send + 'static + use<> {
    let proxy = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    move || proxy.as_ref().is_some_and(|proxy| proxy.send_event(WinitUserEvent::WakeUp).is_ok())
}
