//! Bevy panics without a display or a graphics driver, so both are looked for first.

use bevy::tasks::block_on;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Missing {
    #[error("there is no display to open the window on: {0}.")]
    Display(String),
    #[error("the window needs {0}, which is not installed. On Debian or Ubuntu, scripts/play installs it.")]
    Library(&'static str),
    #[error(
        "no graphics driver was found. The window needs Vulkan, Metal or DirectX 12; on Debian or Ubuntu, \
         install mesa-vulkan-drivers and libvulkan1."
    )]
    Driver,
}

pub fn check() -> Result<(), Missing> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    check_x11()?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map(drop)
        .map_err(|_| Missing::Driver)
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_x11() -> Result<(), Missing> {
    if std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(Missing::Display(
            "DISPLAY is not set (under Wayland the game needs XWayland)".to_owned(),
        ));
    }
    x11rb::connect(None)
        .map_err(|error| Missing::Display(format!("the one that DISPLAY names does not answer ({error})")))?;
    let libraries = [
        (
            x11_dl::xlib::Xlib::open().is_ok() && x11_dl::xlib_xcb::Xlib_xcb::open().is_ok(),
            "libX11 and libX11-xcb",
        ),
        (x11_dl::xcursor::Xcursor::open().is_ok(), "libXcursor"),
        (x11_dl::xinput2::XInput2::open().is_ok(), "libXi"),
        (
            xkbcommon_dl::xkbcommon_option().is_some() && xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
            "libxkbcommon-x11",
        ),
    ];
    libraries
        .into_iter()
        .find(|library| !library.0)
        .map_or(Ok(()), |library| Err(Missing::Library(library.1)))
}
