//! A size in whole pixels.

/// The size of a window or an image, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The number of pixels in a row.
    pub width: u32,
    /// The number of rows of pixels.
    pub height: u32,
}
