//! Connects to the display, or says in one line what is missing.

use winit::event_loop::EventLoop;
use winit::window::{Icon, WindowAttributes};

use super::WindowError;
use crate::app::Event;

pub fn connect() -> Result<EventLoop<Event>, WindowError> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    check_desktop().map_err(WindowError)?;
    EventLoop::with_user_event().build().map_err(|error| {
        // winit begins with the place in its own source that raised the error.
        let text = error.to_string();
        let cause = text
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*text, |(_, it)| it);
        if cause.contains("xlib's shared libraries") {
            let libraries = "libX11, libX11-xcb, libXcursor or libXi";
            return WindowError(missing(libraries, "libx11-xcb1 libxcursor1 libxi6"));
        }
        WindowError(format!("cannot connect to the display: {cause}"))
    })
}

/// winit loads the keyboard's libraries at run time, and panics if they are not there.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_desktop() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        return Err(
            "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set"
                .into(),
        );
    }
    if xkbcommon_dl::xkbcommon_option().is_none() {
        return Err(missing("libxkbcommon", "libxkbcommon-x11-0"));
    }
    if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        return Err(missing("libxkbcommon-x11", "libxkbcommon-x11-0"));
    }
    Ok(())
}

fn missing(library: &str, packages: &str) -> String {
    format!("the library {library} is missing: on Debian or Ubuntu, install {packages}")
}

/// With the icon, and the name by which a desktop finds `slidebox.desktop`.
pub fn identified(attributes: WindowAttributes) -> WindowAttributes {
    const SIDE: u32 = 64;
    let picture = crate::picture::load(include_bytes!("../../assets/icon.svg")).ok();
    let straight = |[red, green, blue, alpha]: [u8; 4]| {
        let [red, green, blue] =
            [red, green, blue].map(|it| (255 * u16::from(it) / u16::from(alpha.max(1))) as u8);
        [red, green, blue, alpha]
    };
    let pixels = picture.map(|it| {
        it.image
            .paint(it.part, SIDE, SIDE)
            .into_iter()
            .flat_map(straight)
            .collect()
    });
    #[cfg(all(unix, not(target_vendor = "apple")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "slidebox", "slidebox",
    );
    attributes.with_window_icon(pixels.and_then(|pixels| Icon::from_rgba(pixels, SIDE, SIDE).ok()))
}
