//! The polygon in which a cell is drawn.

use crate::geometry::{Point, Rect};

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
