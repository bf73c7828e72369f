//! One rounded contour around any set of polygons. It makes a piece one shape, not a row of
//! squares.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use tiny_skia::{Path, PathBuilder};

use super::px::Px;
use super::rotation::Rotation;
use crate::geometry::{Point, Rect};

/// Polygons are grown by this many pixels more than their gaps need, which closes the hairlines
/// that rounding leaves between slots.
const HAIRLINE: f32 = 0.25;

/// When a shape is grown, a corner that is sharper than this many radians is cut off.
const MIN_MITER_ANGLE: f32 = 0.5;

/// With handles of this share of the radius, a cubic curve is very nearly a quarter circle.
const BEZIER_HANDLE: f32 = 0.5523;

/// A point is a corner only if it lies more than this many pixels off the line between its
/// neighbours.
const MIN_CORNER_DEVIATION: f32 = 0.15;

/// The points of a closed line, in the form that `i_overlay` uses.
type Contour = Vec<[f32; 2]>;

/// An outer contour, followed by the contours of its holes.
type Shape = Vec<Contour>;

/// The shape that some polygons make together, with an inset and rounded corners.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    /// The polygons, each of which runs clockwise on screen.
    polygons: Arc<[Vec<[Px; 2]>]>,
    /// Polygons that are no farther apart than this are joined.
    max_gap: Px,
    inset: Px,
    radius: Px,
}

impl Outline {
    /// Makes the outline of polygons that run clockwise on screen. Those that are no more than
    /// `max_gap` pixels apart are joined.
    pub fn new(polygons: impl IntoIterator<Item = Vec<[Px; 2]>>, max_gap: f32) -> Self {
        Self {
            polygons: polygons.into_iter().collect(),
            max_gap: max_gap.into(),
            inset: Px::default(),
            radius: Px::default(),
        }
    }

    /// Makes the outline of a rectangle, with corners of `radius` pixels or as round as fits.
    pub fn rect(rect: Rect, radius: f32) -> Self {
        let polygon = rect.corners().into_iter().map(Px::pair).collect();
        Self::new([polygon], 0.0).styled(0.0, radius)
    }

    /// The outline of the same polygons, shrunk by `inset` pixels and with corners of `radius`
    /// pixels. A negative inset makes it larger.
    pub fn styled(&self, inset: f32, radius: f32) -> Self {
        Self {
            inset: inset.into(),
            radius: radius.into(),
            ..self.clone()
        }
    }

    /// This outline with `rotation` applied to it.
    pub fn rotated(self, rotation: Rotation) -> Self {
        if rotation.is_identity() {
            return self;
        }
        let rotate = |&corner: &[Px; 2]| Px::pair(rotation.apply(Px::point(corner)));
        let polygons = self.polygons.iter();
        Self {
            polygons: polygons
                .map(|polygon| polygon.iter().map(rotate).collect())
                .collect(),
            ..self
        }
    }

    /// The outline of these polygons together with more, which must run clockwise on screen.
    pub fn joined_with(self, more: impl IntoIterator<Item = Vec<[Px; 2]>>) -> Self {
        Self {
            polygons: self.polygons.iter().cloned().chain(more).collect(),
            ..self
        }
    }

    /// The outline as a path, or `None` if it has no polygons or the inset leaves nothing of them.
    pub(super) fn path(&self) -> Option<Path> {
        let mut builder = PathBuilder::new();
        for contour in self.shapes().iter().flatten() {
            let points: Vec<Point> = contour.iter().map(|&[x, y]| Point::new(x, y)).collect();
            add_rounded_polygon(&mut builder, &points, self.radius.get());
        }
        builder.finish()
    }

    /// The polygons, joined and inset, but with their corners still sharp.
    fn shapes(&self) -> Vec<Shape> {
        let mut contours: Vec<Contour> = Vec::with_capacity(self.polygons.len());
        for polygon in self.polygons.iter() {
            contours.push(polygon.iter().map(|[x, y]| [x.get(), y.get()]).collect());
        }
        // Growing the polygons and then shrinking them closes the gaps between them.
        let growth = if contours.len() > 1 {
            self.max_gap.get() / 2.0 + HAIRLINE
        } else {
            0.0
        };
        let merged = contours.simplify_shape(FillRule::NonZero);
        let joined = grow(merged, growth);
        grow(joined, -growth - self.inset.get())
    }
}

/// Moves every edge outwards by `distance`, or inwards if that is negative.
fn grow(shapes: Vec<Shape>, distance: f32) -> Vec<Shape> {
    if distance == 0.0 {
        return shapes;
    }
    let style = OutlineStyle::new(distance).line_join(LineJoin::Miter(MIN_MITER_ANGLE));
    shapes.outline(&style)
}

fn add_rounded_polygon(builder: &mut PathBuilder, points: &[Point], radius: f32) {
    let corners = true_corners(points);
    let count = corners.len();
    for (index, &corner) in corners.iter().enumerate() {
        let to_previous = corners[(index + count - 1) % count] - corner;
        let to_next = corners[(index + 1) % count] - corner;
        // A curve may take half of each side, which leaves the other half for the next corner.
        let reach = radius
            .min(to_previous.length() / 2.0)
            .min(to_next.length() / 2.0);
        let start = corner + to_previous.normalized() * reach;
        let end = corner + to_next.normalized() * reach;
        let start_handle = start + (corner - start) * BEZIER_HANDLE;
        let end_handle = end + (corner - end) * BEZIER_HANDLE;

        if index == 0 {
            builder.move_to(start.x, start.y);
        } else {
            builder.line_to(start.x, start.y);
        }
        builder.cubic_to(
            start_handle.x,
            start_handle.y,
            end_handle.x,
            end_handle.y,
            end.x,
            end.y,
        );
    }
    builder.close();
}

/// A polygon's points, without those that nearly lie on the line between their neighbours. Such a
/// point would shorten a side, and so limit the radius of the corner beside it.
fn true_corners(points: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        let previous = *corners.last().or(points.last()).unwrap_or(&point);
        let next = *points.get(index + 1).or(corners.first()).unwrap_or(&point);
        let direction = (next - previous).normalized();
        let deviation = direction.cross(point - previous).abs();
        if deviation > MIN_CORNER_DEVIATION {
            corners.push(point);
        }
    }
    corners
}
