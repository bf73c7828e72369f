//! A frame that is offered to a presenter, and what becomes of it.

use std::error::Error;
use std::num::NonZeroU32;

use crate::render::{Area, Compositor};

/// The result of a call into `pixels` or `softbuffer`.
pub type BackendResult<T> = Result<T, Box<dyn Error>>;

/// A scene to put on the screen.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The compositor that has the scene.
    pub compositor: &'a Compositor,
    /// Where the scene differs from the last one that was shown.
    pub damage: Area,
    /// The scene's width in pixels.
    pub width: NonZeroU32,
    /// The scene's height in pixels.
    pub height: NonZeroU32,
}

impl<'a> Frame<'a> {
    /// The compositor's scene as a frame, or `None` if it has no pixels.
    pub fn new(compositor: &'a Compositor, damage: Area) -> Option<Self> {
        let area = compositor.area();
        Some(Self {
            compositor,
            damage: damage.intersection(area),
            width: NonZeroU32::new(area.width() as u32)?,
            height: NonZeroU32::new(area.height() as u32)?,
        })
    }
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// It is on the screen.
    Shown,
    /// It could not be shown just now, and should be offered again.
    TryAgain,
    /// The GPU has failed, and the software presenter has shown it instead.
    FellBack,
}
