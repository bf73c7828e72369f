//! Turns a path of keys into steps, by playing it on the puzzle's real rules.
//!
//! A key does not say which of several interchangeable pieces is which, and may stand for a mirror
//! image. So each move is found again, among the real moves, as the one that leads to the next key.

use std::ops::ControlFlow;

use super::limits::StopReason;
use super::request::SearchRequest;
use super::space::moves::{self, ANY_WALK_LEN, Move};
use super::space::{Key, Space};
use crate::board::{Board, Grab, Metric, PieceId, Position, Step};
use crate::puzzle::{Outcome, Rules};

const DOES_NOT_REPLAY: &str = "a solution does not replay: a hook must treat pieces of one kind \
    alike, and keep nothing between calls";

/// A move on the real rules.
struct FoundMove {
    /// The position that the move leads to.
    position: Position,
    steps: Vec<Step>,
}

/// Finds the steps that follow `path` from the request's start to a win.
///
/// The keys of `path` are one move of `metric` apart. If the real rules cannot follow them, the
/// error is reported at the script's `move` hook.
pub fn replay_path<const W: usize>(
    request: &SearchRequest,
    space: &impl Space<W>,
    metric: Metric,
    path: &[Key<W>],
) -> Result<Vec<Step>, StopReason> {
    let rules = &request.puzzle.rules;
    let mut position = request.start.clone();
    let mut steps = Vec::new();
    for key in &path[1..] {
        let Some(found) = find_move(rules, space, metric, &position, key) else {
            return Err(replay_failure(rules));
        };
        position = found.position;
        steps.extend(found.steps);
    }
    if rules.outcome(&position)? != Outcome::Won {
        return Err(replay_failure(rules));
    }
    Ok(steps)
}

fn replay_failure(rules: &Rules) -> StopReason {
    rules.locations.moves.diagnostic(DOES_NOT_REPLAY).into()
}

/// Finds a move from `from` to a position whose key is `key`.
fn find_move<const W: usize>(
    rules: &Rules,
    space: &impl Space<W>,
    metric: Metric,
    from: &Position,
    key: &Key<W>,
) -> Option<FoundMove> {
    let stop_at_key = |candidate: Move| {
        if space.key(candidate.position()) != *key {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(FoundMove {
            position: candidate.position().clone(),
            steps: candidate.steps(),
        })
    };

    if rules.lost_hook.is_some() && rules.outcome(from).ok()? == Outcome::Lost {
        return None;
    }
    // Whether `from` is lost has been asked already.
    let any_step = |position: &Position, step: Step| match position == from {
        true => rules.after(position, step).ok()?,
        false => moves::after_step(rules, position, step).ok()?,
    };

    // On a large board it pays to try first only the pieces that seem to have moved.
    let moved_pieces = pieces_that_seem_moved(rules.board(), from, &space.position(key));
    let likely_step = |position: &Position, step: Step| match step.grab {
        Grab::Piece(piece) if rules.is_plain() && !moved_pieces.contains(&piece) => None,
        _ => any_step(position, step),
    };
    let first_try =
        moves::for_each_move(rules, metric, from, ANY_WALK_LEN, likely_step, stop_at_key);
    if let ControlFlow::Break(found) = first_try {
        return Some(found);
    }

    // The target may be a mirror image, in which the wrong pieces seem to have moved.
    moves::for_each_move(rules, metric, from, ANY_WALK_LEN, any_step, stop_at_key).break_value()
}

/// The pieces of `before` that have a cell on which `after` has no piece of their kind.
fn pieces_that_seem_moved(board: &Board, before: &Position, after: &Position) -> Vec<PieceId> {
    let mut pieces = Vec::new();
    for cell in board.cells() {
        if let Some(piece) = before.at(cell)
            && after
                .at(cell)
                .is_none_or(|other| board[other].kind != board[piece].kind)
        {
            pieces.push(piece);
        }
    }
    pieces
}
