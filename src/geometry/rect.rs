//! An axis-aligned rectangle.

use super::Point;

/// An axis-aligned rectangle, in pixels or in board units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The x coordinate of the left edge.
    pub x: f32,
    /// The y coordinate of the top edge.
    pub y: f32,
    /// The distance from the left edge to the right edge.
    pub width: f32,
    /// The distance from the top edge to the bottom edge.
    pub height: f32,
}

impl Rect {
    /// The rectangle of the given size whose top left corner is at `x`, `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The smallest rectangle that contains every point. No points give an empty rectangle at 0, 0.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let Some(first) = points.next() else {
            return Self::default();
        };
        let mut min = first;
        let mut max = first;
        for point in points {
            min = Point::new(min.x.min(point.x), min.y.min(point.y));
            max = Point::new(max.x.max(point.x), max.y.max(point.y));
        }
        Self::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// The rectangle of the given size whose centre is at `centre`.
    pub fn centred(centre: Point, width: f32, height: f32) -> Self {
        let left = centre.x - width / 2.0;
        let top = centre.y - height / 2.0;
        Self::new(left, top, width, height)
    }

    /// The top left corner of the rectangle.
    pub fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The point in the middle of the rectangle.
    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The x coordinate of the right edge.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// The y coordinate of the bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The rectangle's width times its height.
    pub fn area(self) -> f32 {
        self.width * self.height
    }

    /// The rectangle's four corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            self.origin(),
            Point::new(self.right(), self.y),
            Point::new(self.right(), self.bottom()),
            Point::new(self.x, self.bottom()),
        ]
    }

    /// Whether `point` is inside the rectangle. Only the left and top edges count as inside.
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// This rectangle moved by `offset`.
    pub fn shifted(self, offset: Point) -> Self {
        Self {
            x: self.x + offset.x,
            y: self.y + offset.y,
            ..self
        }
    }

    /// This rectangle shrunk by `margin` on every side, down to a width or height of 0. A negative
    /// margin enlarges it.
    pub fn inset(self, margin: f32) -> Self {
        let width = (self.width - 2.0 * margin).max(0.0);
        let height = (self.height - 2.0 * margin).max(0.0);
        Self::centred(self.centre(), width, height)
    }

    /// The largest rectangle, centred inside this one, that is `aspect` times as wide as it is
    /// high.
    pub fn fitting(self, aspect: f32) -> Self {
        let width = self.width.min(self.height * aspect);
        Self::centred(self.centre(), width, width / aspect)
    }

    /// The rectangle's width divided by its height.
    pub fn aspect(self) -> f32 {
        self.width / self.height.max(f32::MIN_POSITIVE)
    }

    /// This rectangle under the transform that moves and stretches `from` onto `to`.
    pub fn mapped(self, from: Self, to: Self) -> Self {
        let scale_x = to.width / from.width;
        let scale_y = to.height / from.height;
        Self {
            x: to.x + (self.x - from.x) * scale_x,
            y: to.y + (self.y - from.y) * scale_y,
            width: self.width * scale_x,
            height: self.height * scale_y,
        }
    }

    /// The larger of the horizontal and the vertical gap between two rectangles. It is 0 if they
    /// touch or overlap.
    pub fn gap_to(self, other: Self) -> f32 {
        let horizontal = (other.x - self.right()).max(self.x - other.right());
        let vertical = (other.y - self.bottom()).max(self.y - other.bottom());
        horizontal.max(vertical).max(0.0)
    }
}
