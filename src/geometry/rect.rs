//! An axis-aligned rectangle.

use super::Point;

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
