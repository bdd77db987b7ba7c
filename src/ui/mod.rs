//! The window. Bevy runs it; every screen is a plain function of an egui `Ui`, so tests need no display.

mod auto_answers;
mod autosave;
#[cfg(feature = "bench")]
pub mod bench;
mod client;
mod controls;
mod covered;
mod desktop;
mod document;
mod editing;
mod extensions;
mod files;
mod forms;
mod group;
mod guide;
mod hint;
mod hotseat;
mod house_rules;
mod lesson;
mod move_notes;
mod navigation;
mod notice;
mod panels;
mod platform;
mod playback;
mod prelude;
mod recovery;
mod right_to_left;
mod saves;
mod scale;
mod screens;
mod session;
mod settings;
mod sound;
mod spell_selection;
mod spoken;
mod table;
mod theme;
mod tips;
mod widgets;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{WindowResizeConstraints, WindowResized};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use platform::{LEAST_SIZE, USUAL_SIZE, background, preflight};
pub use preflight::Missing;
pub use screens::Go;

/// Opens the window on the `first` screen, and returns when it is closed.
pub fn run(first: Go) -> Result<(), Missing> {
    preflight::check()?;
    let exit = app(saves::Folder::usual(), first).run();
    if platform::exit::is_graphics_failure(&exit) { Err(Missing::Device) } else { Ok(()) }
}

fn app(folder: saves::Folder, first: Go) -> App {
    let window = Window {
        title: "Sand Table".to_owned(),
        resolution: USUAL_SIZE.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: LEAST_SIZE.x,
            min_height: LEAST_SIZE.y,
            ..default()
        },
        ..default()
    };
    // These libraries log errors for things that the game does without, such as a sound device or a file dialog.
    let filter = "wgpu_hal=off,sctk_adwaita=off,rodio=off,rfd=off".to_owned();
    let log = LogPlugin { level: Level::ERROR, filter, ..default() };
    // With few cores Bevy has one async thread, so the computer's search would block terrain rendering and shaders.
    let mut threads = TaskPoolPlugin::default();
    threads.task_pool_options.async_compute.min_threads = 4;
    let mut app = App::new();
    app.add_plugins(
        platform::bevy_plugins()
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(log)
            .set(threads),
    )
    .add_plugins(EguiPlugin::default())
    // Otherwise a new texture or letter can be drawn a frame before it reaches the graphics card, as a blank.
    .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
    // Frames are drawn only for input and animation, so an idle table costs nothing.
    .insert_resource(WinitSettings {
        focused_mode: UpdateMode::reactive(Duration::from_secs(60)),
        ..WinitSettings::desktop_app()
    })
    .insert_resource(ClearColor(Color::srgb_u8(theme::PANEL.r(), theme::PANEL.g(), theme::PANEL.b())))
    .add_plugins((platform::plugin, sound::plugin, table::render::plugin))
    .add_systems(EguiPrimaryContextPass, draw);
    client::install(&mut app, folder, first);
    app
}

fn draw(world: &mut World, contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>) -> Result {
    let context = contexts.single_mut(world)?.get_mut().clone();
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    client::show(world, &mut egui::Ui::new(context.clone(), "window".into(), whole));
    // egui sees a new window size only on the next frame.
    if !world.resource::<Messages<WindowResized>>().is_empty() {
        context.request_repaint();
    }
    if navigation::screen(world) == screens::state::Screen::Closed {
        world.write_message(AppExit::Success);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
