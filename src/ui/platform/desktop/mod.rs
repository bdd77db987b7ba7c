//! The window on Linux, Windows and macOS.

mod exit;
pub mod file_dialog;
mod graphics;
mod icon;
pub mod job;
mod monitor;
pub mod preflight;
mod screen_reader;
mod sound_device;
pub mod thinker;
pub(super) mod timer;

use std::path::PathBuf;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::audio::AudioPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::WindowResizeConstraints;
use monitor::{LEAST_SIZE, USUAL_SIZE};
use preflight::Missing;

use super::{background, waker};
use crate::ui::Go;
use crate::ui::saves::Folder;

/// Opens the window on the `first` screen, and returns when it is closed.
pub fn open_window(first: Go) -> Result<(), Missing> {
    preflight::check()?;
    let exit = crate::ui::app(Folder::usual(), first).run();
    if exit::is_graphics_failure(&exit) { Err(Missing::Device) } else { Ok(()) }
}

pub fn window() -> Window {
    let resize_constraints =
        WindowResizeConstraints { min_width: LEAST_SIZE.x, min_height: LEAST_SIZE.y, ..default() };
    // The name is that of the desktop entry, which has the icon.
    Window {
        name: Some("sandtable".to_owned()),
        resolution: USUAL_SIZE.into(),
        resize_constraints,
        ..default()
    }
}

/// Bevy's usual plugins, less those that this module replaces or this computer cannot use.
pub fn bevy_plugins() -> PluginGroupBuilder {
    // With few cores Bevy has one async thread, so the computer's search would block terrain rendering and shaders.
    let mut threads = TaskPoolPlugin::default();
    threads.task_pool_options.async_compute.min_threads = 4;
    let plugins = DefaultPlugins
        .set(threads)
        .disable::<TerminalCtrlCHandlerPlugin>()
        .add_before::<RenderPlugin>(graphics::Renderer)
        .disable::<RenderPlugin>();
    if sound_device::may_exist() { plugins } else { plugins.disable::<AudioPlugin>() }
}

pub(super) fn own_plugin(app: &mut App) {
    app.add_plugins((exit::plugin, icon::plugin, monitor::plugin, screen_reader::plugin));
}

/// The system's place for a program's data, or else the working folder.
pub fn data_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "sandtable");
    folders.map(|folders| folders.data_dir().to_owned()).unwrap_or_default()
}

/// The fragment of a link that the player has just followed. Only a browser has one.
pub fn take_link() -> Option<String> {
    None
}

/// Shows the player a link to the page, with this fragment. Only a browser has a page.
pub fn share_link(_fragment: &str) {}
