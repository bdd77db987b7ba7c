//! Checks for a display and a graphics driver at startup, since Bevy panics without them.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(
    any(not(unix), target_vendor = "apple"),
    expect(dead_code, reason = "X11 and Wayland have more to check")
)]
pub enum Missing {
    #[error("there is no display to open the window on: {0}.")]
    Display(String),
    #[error("the window needs {0}, which is not installed. On Debian or Ubuntu, scripts/play installs it.")]
    Library(&'static str),
    #[error(
        "no graphics driver was found. The window needs Vulkan, Metal, DirectX 12 or OpenGL; on Debian or \
         Ubuntu, install mesa-vulkan-drivers and libvulkan1."
    )]
    Driver,
    #[error("the graphics device has failed. Start the game again, and Continue takes up your battle.")]
    Device,
}

pub fn check() -> Result<(), Missing> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") { check_wayland() } else { check_x11() }?;
    super::graphics::BACKENDS.map(drop).ok_or(Missing::Driver)
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_wayland() -> Result<(), Missing> {
    use wayland_client::{ConnectError, Connection};
    // An inherited `WAYLAND_SOCKET` can be used only once, so do not test it.
    match (!is_set("WAYLAND_SOCKET")).then(Connection::connect_to_env) {
        Some(Err(ConnectError::NoWaylandLib)) => Err(Missing::Library("libwayland-client")),
        Some(Err(_)) => Err(Missing::Display(
            "the one that WAYLAND_DISPLAY names does not answer (unset it to use X11)".to_owned(),
        )),
        _ => xkbcommon_dl::xkbcommon_option().map(drop).ok_or(Missing::Library("libxkbcommon")),
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_x11() -> Result<(), Missing> {
    if !is_set("DISPLAY") {
        return Err(Missing::Display("neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned()));
    }
    x11rb::connect(None)
        .map_err(|error| Missing::Display(format!("the one that DISPLAY names does not answer ({error})")))?;
    let xlib = x11_dl::xlib::Xlib::open().is_ok() && x11_dl::xlib_xcb::Xlib_xcb::open().is_ok();
    let xkb =
        xkbcommon_dl::xkbcommon_option().is_some() && xkbcommon_dl::x11::xkbcommon_x11_option().is_some();
    let libraries = [
        (xlib, "libX11 and libX11-xcb"),
        (x11_dl::xcursor::Xcursor::open().is_ok(), "libXcursor"),
        (x11_dl::xinput2::XInput2::open().is_ok(), "libXi"),
        (xkb, "libxkbcommon-x11"),
    ];
    libraries.into_iter().try_for_each(|(found, name)| found.then_some(()).ok_or(Missing::Library(name)))
}
