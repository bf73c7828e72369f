//! The convex hull of a set of points, by Andrew's monotone chain.

use super::Point;

/// The corners of the smallest convex polygon that contains `points`, clockwise on screen.
pub fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|first, second| {
        let by_x = first.x.total_cmp(&second.x);
        by_x.then(first.y.total_cmp(&second.y))
    });
    let mut hull = half_hull(&points);
    points.reverse();
    hull.extend(half_hull(&points));
    hull
}

/// One side of the hull of sorted points, from the first point up to but not including the last.
fn half_hull(sorted: &[Point]) -> Vec<Point> {
    let mut chain: Vec<Point> = Vec::new();
    for &point in sorted {
        while let [.., before, last] = chain[..]
            && (last - before).cross(point - last) <= 0.0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn points_inside_a_square_or_on_its_sides_are_not_corners_of_the_hull() {
        let corners = Rect::new(0.0, 0.0, 2.0, 2.0).corners();
        let mut points = vec![Point::new(1.0, 1.0), Point::new(1.0, 0.0)];
        points.extend(corners);
        points.extend(corners);
        assert_eq!(convex_hull(points), corners);
    }
}
