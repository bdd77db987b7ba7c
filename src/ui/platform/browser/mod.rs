//! The game in a page. The scripts in `web/` call the functions that are exported here, and provide those in `host`.

pub mod file_dialog;
mod host;
pub mod job;
mod screen_reader;
mod sound;
pub mod thinker;
pub(super) mod thread;
pub(super) mod timer;
mod worker;

use std::path::PathBuf;
use std::process::ExitCode;

use bevy::app::PluginGroupBuilder;
use bevy::audio::AudioPlugin;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiContext;
use bevy_egui::egui::os::OperatingSystem;
pub use host::{share_link, take_link};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::ui::Go;
use crate::ui::saves::Folder;

/// The first frame opens any link, and the next one shows it.
const FRAMES_TO_START: u32 = 1;

/// Runs when the module is loaded, in the page and in each worker. A panic cannot be caught here, so it is reported.
pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| host::fail(&panic.to_string())));
    ExitCode::SUCCESS
}

#[wasm_bindgen]
pub fn start() {
    crate::ui::app(Folder::usual(), Go::Title).run();
}

pub fn window() -> Window {
    Window { canvas: Some("#table".to_owned()), fit_canvas_to_parent: true, ..default() }
}

pub fn bevy_plugins() -> PluginGroupBuilder {
    DefaultPlugins.build().disable::<AudioPlugin>()
}

pub(super) fn own_plugin(app: &mut App) {
    app.add_plugins((screen_reader::plugin, sound::plugin))
        .add_systems(Update, name_the_system)
        .add_systems(Last, (report_start, report_exit.run_if(on_message::<AppExit>)));
}

/// egui uses this to write Cmd for Ctrl on a Mac.
fn name_the_system(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut contexts {
        context.get_mut().set_os(OperatingSystem::from_user_agent(&host::user_agent()));
    }
}

fn report_start(frames: Res<FrameCount>, mut requests: MessageWriter<RequestRedraw>) {
    match frames.0 {
        ..FRAMES_TO_START => _ = requests.write(RequestRedraw),
        FRAMES_TO_START => host::started(),
        _ => {}
    }
}

/// The page has no Quit, so Bevy stops only if the graphics device fails.
fn report_exit() {
    host::fail("the graphics device has failed");
}

pub fn data_folder() -> PathBuf {
    PathBuf::from("browser-storage")
}
