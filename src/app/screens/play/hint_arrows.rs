//! Shows a hinted move on the board, as an arrow for each piece that it would move.

use crate::board::{PieceId, Step};
use crate::game::Game;
use crate::geometry::Point;
use crate::puzzle::Diagnostic;

/// A move that sets off more pieces than this is shown by the first of them.
const MAX_ARROWS: usize = 40;
/// An arrow that wraps over an edge is cut to this share of its length, so that it ends on the rim.
const WRAPPED_LENGTH: f32 = 0.6;

/// The way that one piece would go.
pub struct HintArrow {
    piece: PieceId,
    /// The centres of the places that the piece passes through, in the board's units.
    pub points: Vec<Point>,
}

/// The arrows for taking `steps` in `game`. This runs the rules, so it is not for each frame.
pub fn arrows_for(game: &Game, steps: &[Step]) -> Result<Vec<HintArrow>, Diagnostic> {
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
