//! Shows a hinted move on the board, as an arrow for each piece that it would move. On a board that
//! tilts, the button on the rim is marked too. A move that slides nothing gets a ring instead.

use super::own_inputs;
use crate::board::{Direction, Grab, PieceId, Step};
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::puzzle::Diagnostic;
use crate::render::{BoardFrame, BoardView, Item};

/// A move that sets off more pieces than this is shown by the first of them.
const MAX_ARROWS: usize = 40;
/// More arrows than this would only hide the pieces of a board whose rim shows the way to tilt it.
const MAX_ARROWS_FOR_TILT: usize = 3;
/// An arrow that wraps over an edge is cut to this share of its length, so that it ends on the rim.
const WRAPPED_LENGTH: f32 = 0.6;

/// What is drawn for one hinted move.
pub struct HintMarks {
    arrows: Vec<HintArrow>,
    /// The direction of the rim button that makes the move, if there is one.
    rim_button: Option<Direction>,
    /// The bounds of what is grabbed, in the board's units, if nothing else shows the move.
    ring: Option<Rect>,
    /// The key or click that makes the move, in words, if no arrow shows it.
    pub input: Option<String>,
}

/// The way that one piece would go.
struct HintArrow {
    piece: PieceId,
    /// The centres of the places that the piece passes through, in the board's units.
    points: Vec<Point>,
}

impl HintMarks {
    /// The marks for taking `steps` in `game`. This runs the rules, so it is not for each frame.
    pub fn new(game: &Game, steps: &[Step]) -> Result<Self, Diagnostic> {
        let puzzle = game.puzzle();
        let mut arrows = arrows_for(game, steps)?;
        let mut rim_button = None;
        if let [
            Step {
                grab: Grab::Board,
                direction,
            },
        ] = *steps
            && puzzle.board[direction].heading.is_some()
        {
            rim_button = Some(direction);
            if arrows.len() > MAX_ARROWS_FOR_TILT {
                arrows.clear();
            }
        }
        let mut ring = None;
        let mut input = None;
        if let Some(step) = steps.first()
            && arrows.is_empty()
            && rim_button.is_none()
        {
            ring = bounds_of_grab(game, step.grab);
            input = own_inputs::describe(&puzzle.board[step.direction]);
        }
        Ok(Self {
            arrows,
            rim_button,
            ring,
            input,
        })
    }

    /// Draws the marks on a view of the board that shows `frame`.
    pub fn draw(&self, view: &BoardView, frame: &BoardFrame) -> Vec<Item> {
        let labels = view.label_areas(frame);
        let arrows = self
            .arrows
            .iter()
            .filter_map(|arrow| view.arrow(frame.sprite_of(arrow.piece), &arrow.points, &labels));
        let button = self
            .rim_button
            .and_then(|direction| view.lit_rim_button(direction));
        let ring = self.ring.map(|bounds| view.ring_at(bounds));
        arrows.chain(button).chain(ring).collect()
    }
}

/// The bounds of a grabbed piece or cell, in the board's units. The whole board has none.
fn bounds_of_grab(game: &Game, grab: Grab) -> Option<Rect> {
    let board = &game.puzzle().board;
    match grab {
        Grab::Piece(piece) => Some(board.bounds_of(&game.position().cells_of(piece))),
        Grab::Cell(cell) => Some(board[cell].handle.unwrap_or(board.bounds_of(&[cell]))),
        Grab::Board => None,
    }
}

fn arrows_for(game: &Game, steps: &[Step]) -> Result<Vec<HintArrow>, Diagnostic> {
    let board = &game.puzzle().board;
    let mut gesture = game.gesture();
    // If a step is refused, the arrows show the steps before it.
    gesture
        .follow(&game.puzzle().rules, steps.iter().copied())?
        .ok();

    let mut arrows: Vec<HintArrow> = Vec::new();
    for shift in gesture.step_log().shifts() {
        let end = shift.end_of_slide();
        if shift.from.is_empty() || *end == shift.from {
            continue;
        }
        let from = board.bounds_of(&shift.from).centre();
        let to = board.bounds_of(end).centre();
        let mut travel = board.seams().travel(from, to);
        if travel.dot(to - from) < 0.0 {
            travel = travel * WRAPPED_LENGTH;
        }
        match arrows.iter_mut().find(|arrow| arrow.piece == shift.piece) {
            Some(arrow) => {
                let tip = arrow.points[arrow.points.len() - 1];
                arrow.points.push(tip + travel);
            }
            None => arrows.push(HintArrow {
                piece: shift.piece,
                points: vec![from, from + travel],
            }),
        }
    }
    arrows.truncate(MAX_ARROWS);
    Ok(arrows)
}
