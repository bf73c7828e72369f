//! Draws the label of a [`Look`], large in the middle or as a small badge.
//!
//! Everything here is placed in pixels from the top left of the bounds of the cells that it is on.

use super::transform::{BEVEL, BoardTransform};
use crate::board::Cell;
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::Look;
use crate::render::drawing::Drawing;
use crate::render::outline::Outline;
use crate::render::rotation::Rotation;
use crate::render::scene::Item;
use crate::render::text::{Anchor, Face, TextStyle};

// The size of a label, as a share of the shorter side of the room for it.
const TEXT_LABEL_SIZE: f32 = 0.4;
const SYMBOL_LABEL_SIZE: f32 = 0.5;

/// The height of a capital letter or a digit, as a share of the height of its line.
const LABEL_INK_HEIGHT: f32 = 0.6;

/// The greatest width of a label, as a share of the width of the room for it.
const MAX_LABEL_WIDTH: f32 = 0.74;

/// A shape must cover this share of its bounds for its label to go in the middle of them.
const MIN_FILLED_SHARE: f32 = 0.9;

/// The height of a badge, as a share of a slot's side.
const BADGE_HEIGHT: f32 = 0.22;

/// On small slots a badge takes a larger share, to stay legible. It grows in that way only until
/// slots are [`SMALL_SLOT_PIXELS`] wide.
const SMALL_SLOT_BADGE_HEIGHT: f32 = 0.4;
const SMALL_SLOT_PIXELS: f32 = 36.0;

// In shares of a slot's side.
const BADGE_MARGIN: f32 = 0.08;
const MAX_BADGE_TEXT_WIDTH: f32 = 0.6;

// In shares of a badge's height.
const BADGE_TEXT_SIZE: f32 = 0.62;
const BADGE_PADDING: f32 = 0.45;

const BADGE_COLOR: Color = Color::BLACK.with_alpha(0.62);

/// How a label is written on something.
struct LabelLayout {
    style: TextStyle,
    /// The middle of the label, in pixels from the top left of the bounds of its cells.
    centre: Point,
}

impl LabelLayout {
    fn new(transform: &BoardTransform, look: &Look, cells: &[Cell], text: &str) -> Self {
        let board = transform.board();
        let margin = (1.0 - look.size.unwrap_or(1.0)) * board.unit() / 2.0;
        let room = label_room(transform, cells).inset(margin);

        let relative_size = if is_symbol(text) {
            SYMBOL_LABEL_SIZE
        } else {
            TEXT_LABEL_SIZE
        };
        let size = room.width.min(room.height) * transform.scale * relative_size;
        let max_width = room.width * transform.scale * MAX_LABEL_WIDTH;
        let centre = (room.centre() - board.bounds_of(cells).origin()) * transform.scale;
        // The top of a piece lies a little above the middle of its slots.
        let lift = Point::new(0.0, BEVEL * transform.slot_side / 2.0);
        Self {
            style: Face::Bold.style(size, Color::WHITE).fitted(text, max_width),
            centre: centre - lift,
        }
    }
}

/// `text` as a large label in the middle of something with `look` on `cells`.
pub fn label(
    transform: &BoardTransform,
    look: &Look,
    cells: &[Cell],
    text: &str,
    color: Color,
) -> Item {
    let layout = LabelLayout::new(transform, look, cells, text);
    let mut style = layout.style;
    style.color = color;
    let upright = style.write(text, Anchor::Ink, layout.centre);
    let rotation = Rotation::new(look.angle, Point::default());
    upright.drawing.rotated(rotation).at(upright.at)
}

/// The part of the screen that the large label of `look` on `cells` covers, if there is a label.
pub fn label_area(transform: &BoardTransform, look: &Look, cells: &[Cell]) -> Option<Rect> {
    let text = look.label.as_deref().filter(|text| !text.is_empty())?;
    let layout = LabelLayout::new(transform, look, cells, text);
    let centre = transform.bounds_on_screen(cells).origin() + layout.centre;
    let height = LABEL_INK_HEIGHT * layout.style.line_height();
    Some(Rect::centred(centre, layout.style.width(text), height))
}

/// Whether the label of `look` is written on the floor of its target. A letter or a number means
/// nothing there unless the piece shows it too.
pub fn has_floor_label(transform: &BoardTransform, look: &Look) -> bool {
    let is_shown_on_pieces = look.artwork.is_none() || transform.puzzle.looks.numbers;
    let label = look.label.as_deref();
    label.is_some_and(|text| is_shown_on_pieces || is_symbol(text))
}

/// The label of `look` as it is written on the floor of `cells`, if it is written there.
pub fn floor_label(
    transform: &BoardTransform,
    look: &Look,
    cells: &[Cell],
    color: Color,
) -> Option<Item> {
    let text = look.label.as_deref()?;
    has_floor_label(transform, look).then(|| label(transform, look, cells, text, color))
}

/// `text` on a small plate in the corner of the first of `cells`, where it hides little of a
/// picture.
pub fn number_badge(transform: &BoardTransform, cells: &[Cell], text: &str) -> Vec<Item> {
    let side = transform.slot_side;
    let height = (BADGE_HEIGHT * side).max(SMALL_SLOT_BADGE_HEIGHT * side.min(SMALL_SLOT_PIXELS));
    let style = Face::Bold
        .style(BADGE_TEXT_SIZE * height, Color::WHITE)
        .fitted(text, MAX_BADGE_TEXT_WIDTH * side);
    let width = height.max(style.width(text) + BADGE_PADDING * height);

    let board = transform.board();
    let first_slot = board.bounds_of(&cells[..1]);
    let corner = (first_slot.origin() - board.bounds_of(cells).origin()) * transform.scale;
    let margin = BADGE_MARGIN * side;
    let rect = Rect::new(corner.x + margin, corner.y + margin, width, height);
    let plate = Drawing::Fill {
        outline: Outline::rect(rect, height),
        color: BADGE_COLOR,
    };
    vec![
        plate.at_origin(),
        style.write(text, Anchor::Ink, rect.centre()),
    ]
}

/// Whether a label has no letters or digits.
fn is_symbol(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// The rectangle in which to centre a label on `cells`, in board units.
///
/// The middle of an L is not on it, so a shape that leaves much of its bounds empty has its label
/// on the slot that is nearest to the middle.
fn label_room(transform: &BoardTransform, cells: &[Cell]) -> Rect {
    let board = transform.board();
    let bounds = board.bounds_of(cells);
    let half_gap = transform.slot_gap / transform.scale / 2.0;

    let mut filled_area = 0.0;
    let mut central_slot = bounds;
    let mut least_distance = f32::INFINITY;
    for &cell in cells {
        let slot = board[cell].slot.bounds();
        filled_area += slot.inset(-half_gap).area();
        let distance = (slot.centre() - bounds.centre()).length();
        if distance < least_distance {
            central_slot = slot;
            least_distance = distance;
        }
    }
    if filled_area < MIN_FILLED_SHARE * bounds.area() {
        central_slot
    } else {
        bounds
    }
}
