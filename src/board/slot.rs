//! The polygon in which a cell is drawn.

use crate::geometry::{Point, Rect};

/// The polygon in which a cell is drawn. Its coordinates are in board units, whose scale the script
/// chooses.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    points: Vec<Point>,
    bounds: Rect,
}

impl Slot {
    /// The slot with the given corners, which may be listed clockwise or anticlockwise.
    pub fn polygon(points: Vec<Point>) -> Self {
        let bounds = Rect::around(points.iter().copied());
        let mut slot = Self { points, bounds };
        let is_anticlockwise = slot.area() < 0.0;
        if is_anticlockwise {
            slot.points.reverse();
        }
        slot
    }

    /// The slot's corners in clockwise order.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The smallest rectangle that contains the slot.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The slot's area, by the shoelace formula.
    pub fn area(&self) -> f32 {
        // Measuring from a nearby point keeps the precision for slots that are far from 0, 0.
        let origin = self.bounds.origin();
        let twice_area: f32 = self
            .sides()
            .map(|(start, end)| (start - origin).cross(end - origin))
            .sum();
        twice_area / 2.0
    }

    /// Whether `point` is inside the slot, by the even-odd rule.
    pub fn contains(&self, point: Point) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        let crossings = self
            .sides()
            .filter(|&(start, end)| passes_right_of(point, start, end))
            .count();
        crossings % 2 == 1
    }

    /// The start and end of each side, including the side from the last corner to the first.
    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        let starts = self.points.iter().copied();
        let ends = starts.clone().cycle().skip(1);
        starts.zip(ends)
    }
}

/// Whether the segment from `start` to `end` crosses the ray that goes right from `point`.
fn passes_right_of(point: Point, start: Point, end: Point) -> bool {
    let spans_ray = (start.y > point.y) != (end.y > point.y);
    if !spans_ray {
        return false;
    }
    let fraction = (point.y - start.y) / (end.y - start.y);
    let crossing_x = start.x + fraction * (end.x - start.x);
    point.x < crossing_x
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
    fn a_polygon_contains_its_inside_but_not_the_rest_of_its_bounds() {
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
