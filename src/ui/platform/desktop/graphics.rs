//! Chooses the graphics backend: Vulkan, Metal or DirectX 12, or else OpenGL.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor};

/// The first backends that have an adapter. `WGPU_BACKEND` limits the choice.
pub static BACKENDS: LazyLock<Option<Backends>> = LazyLock::new(|| {
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    [Backends::PRIMARY & allowed, Backends::GL & allowed].into_iter().find(|&backends| {
        let instance = Instance::new(InstanceDescriptor {
            backends,
            ..InstanceDescriptor::new_without_display_handle()
        });
        block_on(instance.request_adapter(&default())).is_ok()
    })
});

/// Adds Bevy's `RenderPlugin` on the chosen backend. It must come after `WinitPlugin`.
pub struct Renderer;

impl Plugin for Renderer {
    fn build(&self, app: &mut App) {
        let display = app.world().get_resource::<DisplayHandleWrapper>();
        let gl = display.filter(|_| *BACKENDS == Some(Backends::GL)).and_then(open_gl);
        let render_creation = gl.unwrap_or_else(|| WgpuSettings { backends: *BACKENDS, ..default() }.into());
        app.add_plugins(RenderPlugin { render_creation, ..default() });
    }
}

/// Bevy makes its instance with no display handle, and OpenGL cannot then draw in a window.
fn open_gl(display: &DisplayHandleWrapper) -> Option<RenderCreation> {
    let descriptor = InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()));
    let instance = Instance::new(InstanceDescriptor { backends: Backends::GL, ..descriptor });
    let adapter = block_on(instance.request_adapter(&default())).ok()?;
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        RenderDevice::from(device),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
