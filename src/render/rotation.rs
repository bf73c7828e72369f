//! A rotation that can be hashed.

use super::px::Px;
use crate::geometry::Point;

const UNITS_PER_DEGREE: f32 = 16.0;

/// A clockwise rotation about a point. Unlike floats, it can be part of the key of a cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rotation {
    /// The angle in sixteenths of a degree.
    angle: i32,
    /// The point that stays still, in pixels.
    pivot: [Px; 2],
}

impl Rotation {
    /// The rotation by `degrees` about `pivot`, which is in pixels.
    pub fn new(degrees: f32, pivot: Point) -> Self {
        Self {
            angle: (degrees * UNITS_PER_DEGREE).round() as i32,
            pivot: Px::pair(pivot),
        }
    }

    /// Whether the rotation leaves every point where it is.
    pub fn is_identity(self) -> bool {
        self.angle == 0
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self {
            angle: -self.angle,
            ..self
        }
    }

    /// Where the rotation takes `point`.
    pub fn apply(self, point: Point) -> Point {
        if self.is_identity() {
            return point;
        }
        let pivot = Px::point(self.pivot);
        pivot + (point - pivot).rotated(self.angle as f32 / UNITS_PER_DEGREE)
    }
}
