//! The arrows on the rim of a board that is grabbed as a whole. They show which ways it can be
//! tilted, and each is a button.

use super::transform::{BoardTransform, rim_width};
use crate::board::{Direction, Grab};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::drawing::Drawing;
use crate::render::icon::Icon;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::scene::Item;

// In shares of the rim's width.
const DIAMETER: f32 = 1.2;
const LIT_DIAMETER: f32 = 1.8;
/// How far from the middle of a button a press still hits it.
const REACH: f32 = 0.9;

// In shares of a button's diameter.
const BEVEL: f32 = 0.07;
const CHEVRON_SIZE: f32 = 0.62;

struct RimButton {
    direction: Direction,
    heading: Point,
    /// The middle of the button, in board units.
    centre: Point,
}

/// The direction of the button at `point`, which is in board units, or `None` if there is none.
pub fn rim_button_at(puzzle: &Puzzle, point: Point) -> Option<Direction> {
    let buttons = find(puzzle);
    let is_hit =
        |button: &&RimButton| (button.centre - point).length() < REACH * rim_width(&puzzle.board);
    buttons.iter().find(is_hit).map(|button| button.direction)
}

/// Whether a puzzle's board is tilted by swipes, and so has buttons.
pub fn has_rim_buttons(puzzle: &Puzzle) -> bool {
    !find(puzzle).is_empty()
}

/// Draws every button.
pub fn draw(transform: &BoardTransform) -> Vec<Item> {
    let diameter = DIAMETER * transform.rim_width;
    let buttons = find(&transform.puzzle);
    let draw = |button: &RimButton| button.draw(transform, diameter, palette::PIECE);
    buttons.iter().map(draw).collect()
}

/// Draws the button for `direction` larger and in gold. It is `None` if there is no such button.
pub fn draw_lit(transform: &BoardTransform, direction: Direction) -> Option<Item> {
    let buttons = find(&transform.puzzle);
    let button = buttons
        .iter()
        .find(|button| button.direction == direction)?;
    Some(button.draw(transform, LIT_DIAMETER * transform.rim_width, palette::GOLD))
}

impl RimButton {
    fn draw(&self, transform: &BoardTransform, diameter: f32, color: Color) -> Item {
        let circle = Outline::rect(
            Rect::centred(Point::default(), diameter, diameter),
            diameter,
        );
        let face = Drawing::solid(circle, color, BEVEL * diameter);
        let ink = color.readable_text_color();
        let chevron = Icon::Chevron(self.heading).drawing(CHEVRON_SIZE * diameter, ink);
        let drawing = Drawing::group([face.at_origin(), chevron.at_origin()]);
        drawing.at(transform.point_on_screen(self.centre))
    }
}

/// A button for each direction that has a swipe, where that swipe would cross the rim.
fn find(puzzle: &Puzzle) -> Vec<RimButton> {
    let mut buttons = Vec::new();
    if !puzzle.rules.grabs.contains(&Grab::Board) {
        return buttons;
    }
    let board = &puzzle.board;
    let rim = board.bounds().inset(-rim_width(board) / 2.0);
    for direction in board.directions() {
        if let Some(heading) = board[direction].heading {
            let to_side = rim.width / 2.0 / heading.x.abs();
            let to_top_or_bottom = rim.height / 2.0 / heading.y.abs();
            buttons.push(RimButton {
                direction,
                heading,
                centre: rim.centre() + heading * to_side.min(to_top_or_bottom),
            });
        }
    }
    buttons
}
