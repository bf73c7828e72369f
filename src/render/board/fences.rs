//! Draws the fences between cells.

use std::collections::BTreeSet;

use super::transform::BoardTransform;
use crate::board::link_wraps;
use crate::geometry::{Color, Point, Rect};
use crate::render::drawing::Drawing;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::rotation::Rotation;
use crate::render::scene::Item;

/// The thickness of a fence, as a share of a slot's side.
const THICKNESS: f32 = 0.12;

/// The least thickness of a fence, in pixels.
const MIN_THICKNESS: f32 = 2.0;

// In shares of a fence's thickness.
const BEVEL: f32 = 0.2;
const SHADOW_BLUR: f32 = 0.5;
const SHADOW_DROP: f32 = 0.25;

/// How much of the colour for text on the floor is mixed into the rim's colour, to make a fence's.
const CONTRAST: f32 = 0.55;

const SHADOW_COLOR: Color = Color::BLACK.with_alpha(0.7);

/// The shadows of all the fences, and then the fences.
pub fn draw(transform: &BoardTransform) -> Vec<Item> {
    let thickness = (THICKNESS * transform.slot_side).max(MIN_THICKNESS);
    let floor_color = transform.floor_color();
    let rim = transform.puzzle.looks.rim.unwrap_or(palette::RIM);
    let color = rim
        .over(floor_color)
        .mix(floor_color.readable_text_color(), CONTRAST);
    let mut shadows = Vec::new();
    let mut bars = Vec::new();
    for border in borders(transform) {
        let outline = border.bar(thickness);
        let shadow = Drawing::Shadow {
            outline: outline.clone(),
            color: SHADOW_COLOR,
            blur: (SHADOW_BLUR * thickness).into(),
        };
        shadows.push(shadow.at(border.centre + Point::new(0.0, SHADOW_DROP * thickness)));
        bars.push(Drawing::solid(outline, color, BEVEL * thickness).at(border.centre));
    }
    shadows.extend(bars);
    shadows
}

/// The line of each fence. One that cuts a link around the board is at the edge of the board.
fn borders(transform: &BoardTransform) -> Vec<Border> {
    let board = transform.board();
    let mut pairs = BTreeSet::new();
    let mut borders = Vec::new();
    for cell in board.cells() {
        let slot = transform.bounds_on_screen(&[cell]);
        for &(direction, neighbour) in &board[cell].fences {
            let neighbour_slot = transform.bounds_on_screen(&[neighbour]);
            if let Some(heading) = board[direction].heading
                && link_wraps(slot, neighbour_slot, heading)
            {
                let beyond_edge = slot.shifted(heading * extent(slot, heading));
                borders.push(Border::between(slot, beyond_edge));
            } else if pairs.insert([cell.min(neighbour), cell.max(neighbour)]) {
                borders.push(Border::between(slot, neighbour_slot));
            }
        }
    }
    borders
}

/// The line that separates two slots, in pixels.
struct Border {
    centre: Point,
    /// The vector of length 1 that crosses the line.
    across: Point,
    length: f32,
}

impl Border {
    fn between(first: Rect, second: Rect) -> Self {
        let across = (second.centre() - first.centre()).normalized();
        let first_edge = first.centre() + across * (extent(first, across) / 2.0);
        let second_edge = second.centre() - across * (extent(second, across) / 2.0);
        let along = across.perpendicular();
        Self {
            centre: (first_edge + second_edge) * 0.5,
            across,
            length: extent(first, along).min(extent(second, along)),
        }
    }

    /// A bar along the line, centred on the origin. Its ends overlap those of its neighbours.
    fn bar(&self, thickness: f32) -> Outline {
        let upright = Rect::centred(Point::default(), thickness, self.length + thickness);
        let degrees = self.across.y.atan2(self.across.x).to_degrees();
        Outline::rect(upright, thickness / 2.0).rotated(Rotation::new(degrees, Point::default()))
    }
}

/// The width, along a vector of length 1, of the ellipse that fills `slot`.
fn extent(slot: Rect, direction: Point) -> f32 {
    (slot.width * direction.x).hypot(slot.height * direction.y)
}
