//! A size in whole pixels or points.

/// The size of a window or an image, in whole pixels unless its owner says that it is in points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The length from left to right.
    pub width: u32,
    /// The length from top to bottom.
    pub height: u32,
}
