//! A length that can be hashed.

use crate::geometry::Point;

const UNITS_PER_PIXEL: f32 = 16.0;

/// A length in sixteenths of a pixel. Unlike a float, it can be part of the key of a cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Px(i32);

impl Px {
    /// The length in pixels.
    pub fn get(self) -> f32 {
        self.0 as f32 / UNITS_PER_PIXEL
    }

    /// A point's x and y, each rounded to a sixteenth of a pixel.
    pub fn pair(point: Point) -> [Self; 2] {
        [point.x.into(), point.y.into()]
    }

    /// The point whose x and y are `pair`.
    pub(super) fn point(pair: [Self; 2]) -> Point {
        let [x, y] = pair;
        Point::new(x.get(), y.get())
    }
}

impl From<f32> for Px {
    fn from(pixels: f32) -> Self {
        Self((pixels * UNITS_PER_PIXEL).round() as i32)
    }
}
