//! A point or a vector in the plane.

use std::ops::{Add, Mul, Sub};

/// A point or a vector in the plane, in pixels or in board units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The horizontal coordinate, which grows to the right.
    pub x: f32,
    /// The vertical coordinate, which grows downwards.
    pub y: f32,
}

impl Point {
    /// The point with the given coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product of two vectors.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product of two vectors: the signed area of the parallelogram that they span. It is
    /// 0 if they are parallel.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The Euclidean length of this vector.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// This point with each coordinate rounded to the nearest whole number.
    pub fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// This vector turned clockwise by a quarter of a circle.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This vector turned clockwise by `degrees`.
    pub fn rotated(self, degrees: f32) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        self * cosine + self.perpendicular() * sine
    }

    /// The vector of length 1 that points the same way. The zero vector is returned unchanged.
    pub fn normalized(self) -> Self {
        let nonzero_length = self.length().max(f32::MIN_POSITIVE);
        self * (1.0 / nonzero_length)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
