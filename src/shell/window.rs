//! The game's one window: its size, title, cursor and pixels.

use std::sync::Arc;
use std::time::Duration;

use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, Fullscreen, Icon, Theme, Window, WindowId};

use super::WindowError;
use super::display::is_wayland;
use super::presenter::{Presented, Presenter, Renderer};
use crate::app::{Cursor, Event};
use crate::geometry::{Rect, Size};
use crate::render::{Area, Compositor};

const MIN_SIZE: LogicalSize<f64> = LogicalSize::new(320.0, 320.0);
/// The most of the monitor's width and height that a new window takes.
const MAX_SHARE_OF_MONITOR: f64 = 0.9;

/// The size, in points, that a monitor is taken to have while its real size is not known.
pub const USUAL_MONITOR: Size = Size {
    width: 2560,
    height: 1440,
};
/// The side of the window's icon, in pixels.
const ICON_SIDE: u32 = 64;

// Refresh rates are in millihertz. One below the minimum is taken to be misreported.
const DEFAULT_REFRESH_RATE: u32 = 60_000;
const MIN_REFRESH_RATE: u32 = 30_000;

/// An open window, with what was last shown in it.
pub struct GameWindow {
    // The presenter comes first so that it is dropped before its window.
    presenter: Presenter,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    /// The size that the window opened with, in points.
    first_size: LogicalSize<u32>,
    /// Whether the window was maximised when it got its size. One that is minimised never says so.
    was_maximised: bool,
    title: String,
    cursor: Cursor,
    /// The text field that the input method types into. `None` while that is off.
    text_field: Option<Rect>,
    /// The time between two refreshes of the window's monitor.
    pub frame_time: Duration,
    /// The area that has changed since the last frame was presented.
    pub damage: Area,
}

impl GameWindow {
    /// Opens a window whose width and height are `size` in points, or less on a small monitor.
    pub fn open(
        event_loop: &ActiveEventLoop,
        size: Size,
        title: String,
        renderer: Renderer,
    ) -> Result<Self, WindowError> {
        let wanted = LogicalSize::new(f64::from(size.width), f64::from(size.height));
        let attributes = Window::default_attributes()
            .with_inner_size(fit_to_monitor(wanted, event_loop))
            .with_min_inner_size(MIN_SIZE)
            .with_title(&title)
            .with_window_icon(icon());
        // A desktop finds `slidebox.desktop` by this name.
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "slidebox", "slidebox",
        );

        let window = event_loop
            .create_window(attributes)
            .map_err(|error| WindowError(format!("cannot open a window: {error}")))?;
        let window = Arc::new(window);
        Ok(Self {
            presenter: Presenter::new(window.clone(), renderer)?,
            size: window.inner_size(),
            first_size: window.inner_size().to_logical(window.scale_factor()),
            was_maximised: false,
            window,
            title,
            cursor: Cursor::Arrow,
            text_field: None,
            frame_time: Duration::ZERO,
            damage: Area {
                right: i32::MAX,
                bottom: i32::MAX,
                ..Area::default()
            },
        })
    }

    /// Notes the window's scale and monitor, and its size if that is new. Returns the event that
    /// tells the app. The size is passed in because a window manager may announce it early.
    pub fn measure(&mut self, new_size: Option<PhysicalSize<u32>>) -> Event {
        // On Windows, a window that is minimised has a size of zero.
        if let Some(size) = new_size.filter(|size| size.width > 0 && size.height > 0) {
            self.size = size;
            self.was_maximised = self.window.is_maximized();
        }
        let monitor = self.window.current_monitor();
        let reported = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh_rate = reported
            .filter(|&rate| rate >= MIN_REFRESH_RATE)
            .unwrap_or(DEFAULT_REFRESH_RATE);
        self.frame_time = Duration::from_secs(1000) / refresh_rate;
        Event::Resized {
            size: Size {
                width: self.size.width,
                height: self.size.height,
            },
            scale: self.window.scale_factor() as f32,
        }
    }

    /// Whether the desktop's theme is dark. One that is not known counts as dark.
    pub fn is_system_dark(&self) -> bool {
        self.window.theme() != Some(Theme::Light)
    }

    /// The id by which events name the window.
    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// The window's width and height in points.
    pub fn size_in_points(&self) -> Size {
        let LogicalSize { width, height } = self.size.to_logical(self.window.scale_factor());
        Size { width, height }
    }

    /// Closes the window. Returns its size in points, if the player had resized it by hand.
    pub fn close(self) -> Option<Size> {
        let size = self.size_in_points();
        let is_first_size = LogicalSize::new(size.width, size.height) == self.first_size;
        if is_first_size || self.fills_screen() || self.refuses_resize() {
            return None;
        }
        Some(size)
    }

    fn fills_screen(&self) -> bool {
        if self.window.is_minimized() == Some(true) {
            return self.was_maximised;
        }
        self.is_full_screen() || self.window.is_maximized()
    }

    /// Tries to make a Wayland window wider. A refusal is winit's only sign that it is tiled.
    fn refuses_resize(&self) -> bool {
        let mut wider = self.size_in_points();
        wider.width += 1;
        is_wayland(&self.window) && self.request_size(wider) == Some(self.size)
    }

    /// Turns the input method on for a text field, or off if there is none.
    pub fn set_text_field(&mut self, text_field: Option<Rect>) {
        if text_field == self.text_field {
            return;
        }
        if text_field.is_some() != self.text_field.is_some() {
            self.window.set_ime_allowed(text_field.is_some());
        }
        if let Some(field) = text_field {
            // X11 ignores the size, so the field's bottom edge is given to keep the list of
            // candidates below it.
            let position = PhysicalPosition::new(field.x, field.bottom());
            let size = PhysicalSize::new(field.width, 1.0);
            self.window.set_ime_cursor_area(position, size);
        }
        self.text_field = text_field;
    }

    /// Sets the title, if it has changed.
    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// Sets the shape of the pointer, if it has changed.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        if cursor != self.cursor {
            self.window.set_cursor(match cursor {
                Cursor::Arrow => CursorIcon::Default,
                Cursor::Pointer => CursorIcon::Pointer,
                Cursor::Grabbing => CursorIcon::Grabbing,
                Cursor::Text => CursorIcon::Text,
            });
            self.cursor = cursor;
        }
    }

    /// Whether the window is in full screen.
    pub fn is_full_screen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    /// Enters or leaves full screen.
    pub fn set_full_screen(&self, is_full_screen: bool) {
        self.window
            .set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
    }

    /// Asks for a new size, in points. It returns the window's size if the answer comes at once, as
    /// it does on Wayland. Then no event follows.
    pub fn request_size(&self, size: Size) -> Option<PhysicalSize<u32>> {
        self.window
            .request_inner_size(LogicalSize::new(size.width, size.height))
    }

    /// Asks the desktop for a redraw, if anything has changed.
    pub fn request_redraw_if_damaged(&self) {
        if !self.damage.is_empty() {
            self.window.request_redraw();
        }
    }

    /// Puts the compositor's scene on the screen.
    pub fn present(&mut self, compositor: &Compositor) -> Result<Presented, WindowError> {
        self.window.pre_present_notify();
        let presented = self.presenter.present(compositor, self.damage)?;
        if presented != Presented::TryAgain {
            self.damage = Area::default();
        }
        Ok(presented)
    }
}

fn fit_to_monitor(size: LogicalSize<f64>, event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    // Wayland has no primary monitor.
    let primary = event_loop.primary_monitor();
    let mut monitors = primary.into_iter().chain(event_loop.available_monitors());
    let room: LogicalSize<f64> = match monitors.find(|monitor| monitor.size().height > 0) {
        Some(monitor) => monitor.size().to_logical(monitor.scale_factor()),
        None => LogicalSize::new(USUAL_MONITOR.width, USUAL_MONITOR.height).cast(),
    };
    LogicalSize::new(
        size.width.min(MAX_SHARE_OF_MONITOR * room.width),
        size.height.min(MAX_SHARE_OF_MONITOR * room.height),
    )
}

fn icon() -> Option<Icon> {
    let picture = crate::picture::load(include_bytes!("../../assets/icon.svg")).ok()?;
    let pixels = picture.image.paint(picture.part, ICON_SIDE, ICON_SIDE);
    let bytes = pixels.into_iter().flat_map(with_straight_alpha).collect();
    Icon::from_rgba(bytes, ICON_SIDE, ICON_SIDE).ok()
}

/// Converts a pixel from premultiplied alpha, which pictures are painted in.
fn with_straight_alpha([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let divide = |channel: u8| (255 * u16::from(channel) / u16::from(alpha.max(1))) as u8;
    [divide(red), divide(green), divide(blue), alpha]
}
