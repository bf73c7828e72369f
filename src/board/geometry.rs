//! Plane geometry, with y growing downwards.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The area between two vectors, which is 0 if they lie along one line.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// The same way at length 1. The zero vector stays as it is.
    pub fn normalized(self) -> Self {
        self * (1.0 / self.length().max(f32::MIN_POSITIVE))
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The smallest rectangle that holds every point.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let corners =
            points
                .into_iter()
                .map(|point| (point, point))
                .reduce(|(low, high), (point, _)| {
                    (
                        Point::new(low.x.min(point.x), low.y.min(point.y)),
                        Point::new(high.x.max(point.x), high.y.max(point.y)),
                    )
                });
        let (low, high) = corners.unwrap_or_default();
        Self::new(low.x, low.y, high.x - low.x, high.y - low.y)
    }

    pub fn centred(centre: Point, width: f32, height: f32) -> Self {
        Self::new(
            centre.x - width / 2.0,
            centre.y - height / 2.0,
            width,
            height,
        )
    }

    pub fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn area(self) -> f32 {
        self.width * self.height
    }

    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            self.origin(),
            Point::new(right, self.y),
            Point::new(right, bottom),
            Point::new(self.x, bottom),
        ]
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn shifted(self, by: Point) -> Self {
        Self {
            x: self.x + by.x,
            y: self.y + by.y,
            ..self
        }
    }

    /// Smaller by `margin` on every side, but never inside out.
    pub fn inset(self, margin: f32) -> Self {
        let shrink = |side: f32| (side - 2.0 * margin).max(0.0);
        Self::centred(self.centre(), shrink(self.width), shrink(self.height))
    }

    /// The largest rectangle in the middle of this one that is `aspect` times as wide as it is high.
    pub fn fitting(self, aspect: f32) -> Self {
        let width = self.width.min(self.height * aspect);
        Self::centred(self.centre(), width, width / aspect)
    }

    pub fn aspect(self) -> f32 {
        self.width / self.height.max(f32::MIN_POSITIVE)
    }

    /// Where this rectangle lies once `from` has been moved and stretched to be `to`.
    pub fn mapped(self, from: Self, to: Self) -> Self {
        let (across, down) = (to.width / from.width, to.height / from.height);
        let (x, y) = (
            to.x + (self.x - from.x) * across,
            to.y + (self.y - from.y) * down,
        );
        Self::new(x, y, self.width * across, self.height * down)
    }

    /// The clear distance between two rectangles along the axis that parts them most.
    pub fn gap_to(self, other: Self) -> f32 {
        let across = (other.x - self.right()).max(self.x - other.right());
        let down = (other.y - self.bottom()).max(self.y - other.bottom());
        across.max(down).max(0.0)
    }
}

/// Where a cell lies on screen: a polygon, in whatever unit the script likes.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    points: Vec<Point>,
    bounds: Rect,
}

impl Slot {
    /// Corners may be given either way round; they are kept clockwise.
    pub fn polygon(points: Vec<Point>) -> Self {
        let mut slot = Self {
            bounds: Rect::around(points.iter().copied()),
            points,
        };
        if slot.area() < 0.0 {
            slot.points.reverse();
        }
        slot
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn area(&self) -> f32 {
        let origin = self.bounds.origin();
        let sides = self.sides().map(|(a, b)| (a - origin, b - origin));
        sides.map(|(a, b)| a.x * b.y - b.x * a.y).sum::<f32>() / 2.0
    }

    pub fn contains(&self, point: Point) -> bool {
        let crossed = |&(a, b): &(Point, Point)| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.bounds.contains(point) && self.sides().filter(crossed).count() % 2 == 1
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.points
            .iter()
            .copied()
            .zip(self.points.iter().copied().cycle().skip(1))
    }
}

impl From<Rect> for Slot {
    fn from(rect: Rect) -> Self {
        Self::polygon(rect.corners().to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polygon_holds_its_inside_but_not_the_rest_of_its_bounds() {
        let corners = [
            Point::new(0.0, 0.0),
            Point::new(0.0, 2.0),
            Point::new(2.0, 2.0),
        ];
        let triangle = Slot::polygon(corners.to_vec());
        assert!(triangle.contains(Point::new(0.5, 1.5)));
        assert!(!triangle.contains(Point::new(1.5, 0.5)));
        assert_eq!(triangle.area(), 2.0);
    }
}
