//! One rounded contour around any set of polygons. This is what makes a piece whole, not a row of squares.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use tiny_skia::{Path, PathBuilder};

use super::Px;
use crate::geometry::{Point, Rect};

type Shapes = Vec<Vec<Vec<[f32; 2]>>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    /// Clockwise on screen.
    polygons: Arc<[Vec<[Px; 2]>]>,
    /// Polygons that are no farther apart than this are joined.
    bridge: Px,
    inset: Px,
    radius: Px,
}

impl Outline {
    pub fn new(polygons: impl IntoIterator<Item = Vec<[Px; 2]>>, bridge: f32) -> Self {
        let polygons = polygons.into_iter().collect();
        Self {
            polygons,
            bridge: bridge.into(),
            inset: Px::default(),
            radius: Px::default(),
        }
    }

    pub fn rect(rect: Rect, radius: f32) -> Self {
        Self::new([rect.corners().map(Px::pair).to_vec()], 0.0).styled(0.0, radius)
    }

    /// The same polygons, shrunk by `inset` (or grown, if it is negative) and with corners of `radius`.
    pub fn styled(&self, inset: f32, radius: f32) -> Self {
        Self {
            inset: inset.into(),
            radius: radius.into(),
            ..self.clone()
        }
    }

    /// `None` if nothing is left of it.
    pub(super) fn path(&self) -> Option<Path> {
        let mut builder = PathBuilder::new();
        for contour in self.shapes().iter().flatten() {
            let points: Vec<Point> = contour.iter().map(|&[x, y]| Point::new(x, y)).collect();
            trace_rounded(&mut builder, &points, self.radius.get());
        }
        builder.finish()
    }

    fn shapes(&self) -> Shapes {
        let floats =
            |polygon: &Vec<[Px; 2]>| polygon.iter().map(|point| point.map(Px::get)).collect();
        let polygons: Vec<Vec<[f32; 2]>> = self.polygons.iter().map(floats).collect();
        // Growing and then shrinking closes the gaps, and the hairlines that rounding leaves between slots.
        let spread = if polygons.len() > 1 {
            self.bridge.get() / 2.0 + 0.25
        } else {
            0.0
        };
        let offset = |shapes: Shapes, by: f32| {
            if by == 0.0 {
                shapes
            } else {
                shapes.outline(&OutlineStyle::new(by).line_join(LineJoin::Miter(0.5)))
            }
        };
        offset(
            offset(polygons.simplify_shape(FillRule::NonZero), spread),
            -spread - self.inset.get(),
        )
    }
}

fn trace_rounded(builder: &mut PathBuilder, points: &[Point], radius: f32) {
    // With handles this long, a cubic curve is all but a quarter circle.
    const HANDLE: f32 = 0.5523;
    let corners = true_corners(points);
    for (index, &corner) in corners.iter().enumerate() {
        let [back, on] =
            [corners.len() - 1, 1].map(|ahead| corners[(index + ahead) % corners.len()] - corner);
        let reach = radius.min(back.length() / 2.0).min(on.length() / 2.0);
        let [from, to] = [back, on].map(|side| corner + side.normalized() * reach);
        let [first, second] = [from, to].map(|end| end + (corner - end) * HANDLE);
        if index == 0 {
            builder.move_to(from.x, from.y);
        } else {
            builder.line_to(from.x, from.y);
        }
        builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }
    builder.close();
}

/// Leaves out the points that all but lie on the line between their neighbours: they would cramp a corner.
fn true_corners(points: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        let before = corners.last().or(points.last()).copied().unwrap_or(point);
        let after = points
            .get(index + 1)
            .or(corners.first())
            .copied()
            .unwrap_or(point);
        let (along, aside) = ((after - before).normalized(), point - before);
        if (along.x * aside.y - along.y * aside.x).abs() > 0.15 {
            corners.push(point);
        }
    }
    corners
}
