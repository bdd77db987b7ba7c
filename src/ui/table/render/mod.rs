//! Keeps Bevy's cameras, sprites and lyon shapes in step with the display lists. A world unit is an inch.

mod atlas;
mod cameras;
mod ground;
mod shapes;
mod sprites;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilitySystems};
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::transform::TransformSystems;
use bevy_egui::EguiPostUpdateSet;
use bevy_prototype_lyon::plugin::{BuildShapes, ShapePlugin};

use super::DrawnTable;
use crate::geometry::Vector;

/// The depth between one item of a display list and the next. It is a power of two, so depths are exact.
const DEPTH_STEP: f32 = 1.0 / 256.0;

/// The longest side of any texture, in pixels. WebGL 2 may allow only 2,048.
static LARGEST_TEXTURE: AtomicU32 = AtomicU32::new(4096);

pub fn largest_texture() -> u32 {
    LARGEST_TEXTURE.load(Ordering::Relaxed)
}

fn read_texture_limit(device: If<Res<RenderDevice>>) {
    LARGEST_TEXTURE.fetch_min(device.limits().max_texture_dimension_2d, Ordering::Relaxed);
}

/// The tables on the screen in this frame. A lesson may have several.
#[derive(Resource, Default)]
pub struct DrawnTables(pub Vec<Arc<DrawnTable>>);

/// On a camera, the index of the table that it shows.
#[derive(Component)]
#[require(ground::GroundSprites, sprites::FigureSprites, shapes::Shapes)]
struct TableCamera(usize);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct RenderTables;

pub fn plugin(app: &mut App) {
    // The tables are shown in the same frame as the panels, so that a hand-over never lags behind its screen.
    let order = RenderTables
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(CameraUpdateSystems)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    app.add_plugins(ShapePlugin)
        .configure_sets(PostUpdate, order)
        .init_resource::<atlas::Atlas>()
        .add_systems(Startup, (cameras::spawn_panel_camera, read_texture_limit))
        .add_systems(PostUpdate, shapes::drop_empty_meshes.after(BuildShapes).before(AssetEventSystems))
        .add_systems(
            PostUpdate,
            (
                cameras::spawn_table_cameras,
                cameras::place,
                atlas::fill,
                (ground::update, sprites::update, shapes::update),
            )
                .chain()
                .in_set(RenderTables),
        );
}

impl TableCamera {
    fn table<'a>(&self, tables: &'a DrawnTables) -> Option<&'a DrawnTable> {
        tables.0.get(self.0).map(|table| &**table)
    }

    fn layer(&self) -> RenderLayers {
        RenderLayers::layer(self.0 + 1)
    }

    /// The components of every entity on this table. The display list has only what is in view, so none is culled.
    fn member(&self) -> impl Bundle {
        (self.layer(), NoFrustumCulling)
    }
}

/// The table's y runs down the screen, and Bevy's runs up it.
fn world(at: Vector) -> Vec2 {
    Vec2::new(at.x as f32, -at.y as f32)
}

fn depth(index: usize) -> f32 {
    index as f32 * DEPTH_STEP
}

fn color(color: crate::scene::display::Color) -> Color {
    let [red, green, blue] = color.rgb;
    Color::srgb_u8(red, green, blue).with_alpha(color.opacity)
}
