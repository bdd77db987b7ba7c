//! The window. Bevy runs it; every screen is a plain function of an egui `Ui`, so tests need no display.

mod auto_answers;
mod autosave;
mod background;
#[cfg(feature = "bench")]
pub mod bench;
mod client;
mod controls;
mod document;
mod editing;
mod extensions;
mod forms;
mod group;
mod hint;
mod hotseat;
mod house_rules;
mod icon;
mod keyboard;
mod lesson;
mod move_notes;
mod panels;
mod playback;
mod preflight;
mod prelude;
mod recovery;
mod saves;
mod scale;
mod screens;
mod session;
mod settings;
mod spell_selection;
mod table;
mod theme;
mod tips;
mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{WindowResizeConstraints, WindowResized};
use bevy::winit::WinitSettings;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

use client::Client;
pub use preflight::Missing;
pub use screens::Go;

/// Opens the window on the `first` screen, and returns when it is closed.
pub fn run(first: Go) -> Result<(), Missing> {
    preflight::check()?;
    app(Client::new(saves::Folder::usual(), first)).run();
    Ok(())
}

fn app(client: Client) -> App {
    let window = Window {
        title: "Sand Table".to_owned(),
        resolution: (1600, 900).into(),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() },
        ..default()
    };
    let log =
        LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,sctk_adwaita=off".to_owned(), ..default() };
    // With few cores Bevy has one async thread, so the computer's search would block terrain rendering and shaders.
    let mut threads = TaskPoolPlugin::default();
    threads.task_pool_options.async_compute.min_threads = 4;
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(log).set(threads),
    )
    .add_plugins(EguiPlugin::default())
    // Otherwise a new texture or letter can be drawn a frame before it reaches the graphics card, as a blank.
    .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
    // Frames are drawn only for input and animation, so an idle table costs nothing.
    .insert_resource(WinitSettings::desktop_app())
    .insert_resource(ClearColor(Color::srgb_u8(theme::PANEL.r(), theme::PANEL.g(), theme::PANEL.b())))
    .insert_resource(client)
    .add_systems(Startup, spawn_camera)
    .add_plugins((keyboard::plugin, icon::plugin))
    .add_systems(EguiPrimaryContextPass, draw)
    .add_systems(Last, save_on_exit.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
    app
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

fn draw(
    mut contexts: EguiContexts,
    mut client: ResMut<Client>,
    mut resized: MessageReader<WindowResized>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    client.show(&mut egui::Ui::new(context.clone(), "window".into(), whole));
    // egui sees a new window size only on the next frame.
    if resized.read().count() > 0 {
        context.request_repaint();
    }
    if client.wants_to_quit() {
        exit.write(AppExit::Success);
    }
    Ok(())
}

fn save_on_exit(mut client: ResMut<Client>) {
    client.keep_work();
}

#[cfg(test)]
mod tests;
