//! One camera for each table, in the viewport that the panels leave, and one on top for the panels.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, ScalingMode, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy::render::renderer::RenderAdapterInfo;
use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};

use super::{DrawnTables, TableCamera, world};
use crate::ui::table::widen;

/// lyon's edges need multisampling, which is too slow without a graphics card.
fn msaa(adapter: Option<&RenderAdapterInfo>) -> Msaa {
    let is_software = adapter.is_none_or(|adapter| adapter.device_type == wgpu::DeviceType::Cpu);
    if is_software { Msaa::Off } else { Msaa::Sample4 }
}

pub fn spawn_panel_camera(
    mut commands: Commands,
    mut egui: ResMut<EguiGlobalSettings>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    egui.auto_create_primary_context = false;
    // All the cameras draw on one texture, and only this last one copies it to the window.
    let output_mode = CameraOutputMode::Write {
        blend_state: Some(BlendState::REPLACE),
        clear_color: ClearColorConfig::None,
    };
    let camera = Camera { output_mode, ..default() };
    commands.spawn((Camera2d, camera, msaa(adapter.as_deref()), RenderLayers::none(), PrimaryEguiContext));
}

pub fn spawn_table_cameras(
    mut commands: Commands,
    tables: Res<DrawnTables>,
    cameras: Query<&TableCamera>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    for index in cameras.count()..tables.0.len() {
        let camera = Camera { order: -1 - index as isize, output_mode: CameraOutputMode::Skip, ..default() };
        commands.spawn((
            Camera2d,
            camera,
            msaa(adapter.as_deref()),
            TableCamera(index).layer(),
            TableCamera(index),
        ));
    }
}

pub fn place(
    tables: Res<DrawnTables>,
    mut cameras: Query<(&TableCamera, &mut Camera, &mut Projection, &mut Transform)>,
    mut panels: Single<&mut Camera, (With<PrimaryEguiContext>, Without<TableCamera>)>,
) {
    // Only the first camera to draw clears the texture.
    let clear = |is_first| if is_first { ClearColorConfig::Default } else { ClearColorConfig::None };
    panels.clear_color = clear(tables.0.is_empty());
    for (index, mut camera, mut projection, mut transform) in &mut cameras {
        camera.is_active = index.table(&tables).is_some();
        let Some(table) = index.table(&tables) else { continue };
        camera.clear_color = clear(index.0 + 1 == tables.0.len());

        let pixels = table.clip * table.pixels_per_point;
        let (low, high) = (widen(pixels.min.to_vec2()).round(), widen(pixels.max.to_vec2()).round());
        let physical_size = UVec2::new((high.x - low.x) as u32, (high.y - low.y) as u32).max(UVec2::ONE);
        camera.viewport = Some(Viewport {
            physical_position: UVec2::new(low.x as u32, low.y as u32),
            physical_size,
            ..default()
        });

        let (viewport, pixels_per_point) = (table.list.viewport, f64::from(table.pixels_per_point));
        let center = low.midpoint(high) / pixels_per_point - widen(table.rect.min.to_vec2());
        let Vec2 { x: width, y: height } =
            physical_size.as_vec2() / (viewport.scale * pixels_per_point) as f32;
        transform.translation = world(viewport.corner + center / viewport.scale).extend(0.0);
        let scaling_mode = ScalingMode::Fixed { width, height };
        *projection = Projection::Orthographic(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        });
    }
}
