//! The rings and dots that point things out on a board.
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

/// The least width of a ring, in pixels.
const MIN_RING_WIDTH: f32 = 2.0;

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
