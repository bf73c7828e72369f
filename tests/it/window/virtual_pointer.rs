//! A mouse and a touchpad for a headless Wayland compositor, which has neither.

use std::os::unix::net::UnixStream;
use std::path::Path;

use slidebox::geometry::Point;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_pointer::{Axis, AxisSource, ButtonState};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1 as Manager;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1 as Pointer;

/// Linux's code for the left button.
const LEFT_BUTTON: u32 = 0x110;
/// The time that every event is stamped with. The game does not read it.
const TIME: u32 = 0;

pub struct VirtualPointer {
    connection: Connection,
    pointer: Pointer,
}

impl VirtualPointer {
    pub fn connect(socket: &Path) -> Self {
        let connection = Connection::from_socket(UnixStream::connect(socket).unwrap()).unwrap();
        let (globals, queue) = registry_queue_init::<IgnoredEvents>(&connection).unwrap();
        let manager: Manager = globals.bind(&queue.handle(), 1..=2, ()).unwrap();
        let pointer = manager.create_virtual_pointer(None, &queue.handle(), ());
        connection.roundtrip().unwrap();
        Self {
            connection,
            pointer,
        }
    }

    /// Moves to a pixel of a screen that has this width and height.
    pub fn move_to(&self, point: Point, width: u32, height: u32) {
        self.pointer
            .motion_absolute(TIME, point.x as u32, point.y as u32, width, height);
        self.send();
    }

    pub fn set_button(&self, is_down: bool) {
        let state = if is_down {
            ButtonState::Pressed
        } else {
            ButtonState::Released
        };
        self.pointer.button(TIME, LEFT_BUTTON, state);
        self.send();
    }

    /// Scrolls downwards as two fingers on a touchpad do.
    pub fn scroll(&self, points: f64) {
        self.pointer.axis(TIME, Axis::VerticalScroll, points);
        self.pointer.axis_source(AxisSource::Finger);
        self.send();
    }

    fn send(&self) {
        self.pointer.frame();
        self.connection.roundtrip().unwrap();
    }
}

struct IgnoredEvents;

delegate_noop!(IgnoredEvents: Manager);
delegate_noop!(IgnoredEvents: Pointer);

impl Dispatch<WlRegistry, GlobalListContents> for IgnoredEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
