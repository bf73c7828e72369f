//! Puts frames on the screen through shared memory, with `softbuffer`.

use std::num::NonZeroU32;
use std::sync::Arc;

use winit::window::Window;

use super::frame::{BackendResult, Frame, Presented};
use crate::render::Area;
use crate::shell::display::is_wayland;

/// The presenter that uses `softbuffer`.
pub struct SoftwarePresenter {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// What changed for the last frame, which the older of two alternating buffers has yet to see.
    last_damage: Area,
    /// Whether it is enough to send the desktop what has changed. Only Wayland is sure to have the
    /// rest. Elsewhere a redraw may be for a part of the window that has just been uncovered.
    sends_only_damage: bool,
}

impl SoftwarePresenter {
    /// A presenter for `window`.
    pub fn new(window: &Arc<Window>) -> BackendResult<Self> {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self {
            surface: softbuffer::Surface::new(&context, window.clone())?,
            last_damage: Area::default(),
            sends_only_damage: is_wayland(window),
        })
    }

    /// Shows a frame.
    pub fn present(&mut self, frame: Frame) -> BackendResult<Presented> {
        self.surface.resize(frame.width, frame.height)?;
        let mut buffer = self.surface.buffer_mut()?;
        // A buffer's age is how many frames ago it was last shown, or 0 if its contents are
        // unknown.
        let stale = match buffer.age() {
            1 => frame.damage,
            2 => frame.damage.union(self.last_damage),
            _ => frame.compositor.area(),
        };
        self.last_damage = frame.damage;
        frame.compositor.compose(stale, &mut buffer, copy_as_0rgb);
        if self.sends_only_damage {
            buffer.present_with_damage(as_rect(stale).as_slice())?;
        } else {
            buffer.present()?;
        }
        Ok(Presented::Shown)
    }
}

/// An area within the frame in softbuffer's form, or `None` if it is empty.
fn as_rect(area: Area) -> Option<softbuffer::Rect> {
    Some(softbuffer::Rect {
        x: area.left.cast_unsigned(),
        y: area.top.cast_unsigned(),
        width: NonZeroU32::new(area.width() as u32)?,
        height: NonZeroU32::new(area.height() as u32)?,
    })
}

/// Copies a row of RGBA pixels into softbuffer's format, which has a zero byte and then the colour.
fn copy_as_0rgb(targets: &mut [u32], pixels: &[[u8; 4]]) {
    for (target, &[red, green, blue, _]) in targets.iter_mut().zip(pixels) {
        *target = u32::from_be_bytes([0, red, green, blue]);
    }
}
