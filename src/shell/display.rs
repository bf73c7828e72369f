//! Connects to the display, or says in one line what is missing.

use winit::event_loop::EventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::WindowError;

/// Connects to the display, with an event loop that other threads can send a `T` to.
pub fn connect<T>() -> Result<EventLoop<T>, WindowError> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    check_desktop_libraries()?;
    let event_loop = EventLoop::with_user_event().build();
    event_loop.map_err(|error| WindowError(format!("cannot connect to the display: {error}")))
}

/// Whether a window is under a Wayland compositor.
pub fn is_wayland(window: &Window) -> bool {
    let handle = window.window_handle();
    handle.is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

/// Loads the libraries that winit loads at run time. Without them it would panic, or would not say
/// which one is missing.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_desktop_libraries() -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !is_wayland && !is_set("DISPLAY") {
        let message =
            "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set";
        return Err(WindowError(message.into()));
    }
    require(
        xkbcommon_dl::xkbcommon_option().is_some(),
        "libxkbcommon",
        "libxkbcommon-x11-0",
    )?;
    if is_wayland {
        return Ok(());
    }
    require(
        xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
        "libxkbcommon-x11",
        "libxkbcommon-x11-0",
    )?;
    require(x11_dl::xlib::Xlib::open().is_ok(), "libX11", "libx11-6")?;
    require(
        x11_dl::xlib_xcb::Xlib_xcb::open().is_ok(),
        "libX11-xcb",
        "libx11-xcb1",
    )?;
    require(
        x11_dl::xcursor::Xcursor::open().is_ok(),
        "libXcursor",
        "libxcursor1",
    )?;
    require(x11_dl::xinput2::XInput2::open().is_ok(), "libXi", "libxi6")
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn require(is_loaded: bool, library: &str, package: &str) -> Result<(), WindowError> {
    if is_loaded {
        return Ok(());
    }
    Err(WindowError(format!(
        "the library {library} is missing: on Debian or Ubuntu, install {package}"
    )))
}
