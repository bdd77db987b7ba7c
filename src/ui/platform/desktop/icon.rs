//! Sets the window icon through winit, since Bevy has no API for it.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::tiny_skia::{Pixmap, Transform};
use winit::window::Icon;

use crate::picture;

const PIXELS: u32 = 128;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn icon() -> Option<Icon> {
    let (tree, mut pixmap) =
        (picture::parse(include_str!("../../../../assets/icon.svg")).ok()?, Pixmap::new(PIXELS, PIXELS)?);
    let scale = PIXELS as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let colors = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes = colors.flat_map(|color| [color.red(), color.green(), color.blue(), color.alpha()]);
    Icon::from_rgba(bytes.collect(), PIXELS, PIXELS).ok()
}

/// `NonSendMarker` keeps this on the main thread, the only one that can access the windows.
fn set_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon())));
}
