//! The game's one window: its size, title, cursor and pixels.

use std::sync::Arc;
use std::time::Duration;

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, Fullscreen, Icon, Theme, Window};

use super::WindowError;
use super::presenter::{Presented, Presenter, Renderer};
use crate::app::{Cursor, Event};
use crate::geometry::Size;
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
    first_size: PhysicalSize<u32>,
    title: String,
    cursor: Cursor,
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
            presenter: Presenter::new(&window, renderer)?,
            size: window.inner_size(),
            first_size: window.inner_size(),
            window,
            title,
            cursor: Cursor::Arrow,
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
        if let Some(size) = new_size {
            self.size = size;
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

    /// The window's width and height in points, if the player has resized it by hand.
    pub fn chosen_size(&self) -> Option<Size> {
        let fills_screen = self.window.fullscreen().is_some() || self.window.is_maximized();
        if self.size == self.first_size || fills_screen {
            return None;
        }
        let points = self.size.to_logical::<u32>(self.window.scale_factor());
        Some(Size {
            width: points.width,
            height: points.height,
        })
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

    /// Asks for a new size, in points.
    pub fn request_size(&self, size: Size) {
        let _immediate_size = self
            .window
            .request_inner_size(LogicalSize::new(size.width, size.height));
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
        if presented == Presented::Shown {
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
