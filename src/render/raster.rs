//! A rectangle of pixels in memory.

use super::area::Area;
use super::pixel::{Pixel, TRANSPARENT};

/// The pixels of an area.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Raster {
    /// Where the pixels lie. It need not start at the origin.
    pub area: Area,
    /// The pixels, row by row, as RGBA with premultiplied alpha.
    pub pixels: Vec<Pixel>,
}

impl Raster {
    /// Makes a transparent raster that covers `area`.
    pub fn new(area: Area) -> Self {
        Self {
            area,
            pixels: vec![TRANSPARENT; area.width() * area.height()],
        }
    }

    /// The raster's pixels as bytes, four to a pixel.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }
}
