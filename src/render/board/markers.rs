//! The rings, arrows and dots that point things out on a board.
//!
//! Each is a light shape on a wider dark one, so that they show on any colour.

use super::transform::BoardTransform;
use crate::board::Cell;
use crate::geometry::{Color, Point, Rect};
use crate::render::drawing::Drawing;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::px::Px;
use crate::render::scene::Item;

// In shares of a slot's side.
const RING_WIDTH: f32 = 0.04;
const DOT_DIAMETER: f32 = 0.16;
const DOT_BACKING_DIAMETER: f32 = 0.21;
const ARROW_WIDTH: f32 = 0.08;
const ARROW_BACKING_WIDTH: f32 = 0.135;
const ARROWHEAD_SIZE: f32 = 0.17;
/// How far from its first point an arrow starts.
const ARROW_START_GAP: f32 = 0.22;
/// How far short of its last point an arrow ends.
const ARROW_END_GAP: f32 = 0.12;

// In pixels.
const MIN_RING_WIDTH: f32 = 2.0;
const MIN_ARROW_WIDTH: f32 = 1.5;

const DOT_COLOR: Color = palette::SELECTION.with_alpha(0.75);

/// A ring along `outline`.
pub fn ring(transform: &BoardTransform, outline: Outline) -> Drawing {
    let width = (RING_WIDTH * transform.slot_side).max(MIN_RING_WIDTH);
    let backing = unbroken_border(outline.clone(), palette::OVERLAY, 2.0 * width);
    let line = unbroken_border(outline, palette::SELECTION, width);
    Drawing::group([backing, line])
}

/// A dot in the middle of a cell.
pub fn dot(transform: &BoardTransform, cell: Cell) -> Item {
    let side = transform.slot_side;
    let backing = disc(DOT_BACKING_DIAMETER * side, palette::OVERLAY);
    let centre = disc(DOT_DIAMETER * side, DOT_COLOR);
    Drawing::group([backing, centre]).at(transform.centre_on_screen(cell))
}

/// An arrow through `points`, which are in board units. It is `None` if there are fewer than two.
pub fn arrow(transform: &BoardTransform, points: &[Point]) -> Option<Item> {
    if points.len() < 2 {
        return None;
    }
    let side = transform.slot_side;
    let mut shaft: Vec<Point> = points
        .iter()
        .map(|&point| transform.point_on_screen(point))
        .collect();
    let last = shaft.len() - 1;
    let start_direction = (shaft[1] - shaft[0]).normalized();
    let end_direction = (shaft[last] - shaft[last - 1]).normalized();
    shaft[0] = shaft[0] + start_direction * ARROW_START_GAP * side;
    shaft[last] = shaft[last] - end_direction * ARROW_END_GAP * side;

    let tip = shaft[last];
    let head_base = tip - end_direction * ARROWHEAD_SIZE * side;
    let sideways = end_direction.perpendicular() * ARROWHEAD_SIZE * side;
    let head = [head_base + sideways, tip, head_base - sideways];

    let lines = vec![to_px(&head), to_px(&shaft)];
    let backing = arrow_lines(lines.clone(), palette::OVERLAY, ARROW_BACKING_WIDTH * side);
    let line = arrow_lines(lines, palette::GOLD, ARROW_WIDTH * side);
    Some(Drawing::group([backing, line]).at_origin())
}

fn disc(diameter: f32, color: Color) -> Item {
    let square = Rect::centred(Point::default(), diameter, diameter);
    let outline = Outline::rect(square, diameter);
    Drawing::Fill { outline, color }.at_origin()
}

fn unbroken_border(outline: Outline, color: Color, width: f32) -> Item {
    let drawing = Drawing::Border {
        outline,
        color,
        width: width.into(),
        dash: Px::default(),
    };
    drawing.at_origin()
}

fn arrow_lines(lines: Vec<Vec<[Px; 2]>>, color: Color, width: f32) -> Item {
    let drawing = Drawing::Strokes {
        lines,
        color,
        width: width.max(MIN_ARROW_WIDTH).into(),
    };
    drawing.at_origin()
}

fn to_px(points: &[Point]) -> Vec<[Px; 2]> {
    points.iter().copied().map(Px::pair).collect()
}
