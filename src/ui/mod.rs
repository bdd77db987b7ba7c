//! The window. Bevy runs it; every screen is a plain function of an egui `Ui`, so tests need no display.

mod any_screen;
mod auto_answers;
mod autosave;
#[cfg(feature = "bench")]
pub mod bench;
mod client;
mod controls;
mod covered;
mod document;
mod editing;
mod export;
mod extensions;
mod files;
mod forms;
mod group;
mod guide;
mod hint;
mod hotseat;
mod house_rules;
mod jobs;
mod lesson;
mod link;
mod move_notes;
mod navigation;
mod notice;
mod panels;
pub mod platform;
mod playback;
mod prelude;
mod recovery;
mod right_to_left;
mod saves;
mod scale;
mod screens;
mod seeds;
mod session;
mod settings;
mod sheets;
mod siege;
mod sound;
mod spell_selection;
mod spoken;
mod table;
mod theme;
mod tips;
mod touch;
mod widgets;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::WindowResized;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use platform::background;
pub use screens::Go;

fn app(folder: saves::Folder, first: Go) -> App {
    let window = Window { title: "Sand Table".to_owned(), ..platform::window() };
    // These libraries log errors for things that the game does without, such as a sound device or a file dialog.
    let filter = "wgpu_hal=off,sctk_adwaita=off,rodio=off,rfd=off".to_owned();
    let log = LogPlugin { level: Level::ERROR, filter, ..default() };
    let mut app = App::new();
    app.add_plugins(
        platform::bevy_plugins().set(WindowPlugin { primary_window: Some(window), ..default() }).set(log),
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
