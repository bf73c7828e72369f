//! Turns a path of keys into steps, by playing it on the puzzle's real rules.
//!
//! A key does not say which of several interchangeable pieces is which, and may stand for a mirror
//! image. So each move is found again, among the real moves, as the one that leads to the next key.

use std::ops::ControlFlow;

use super::limits::StopReason;
use super::request::SearchRequest;
use super::space::moves::{self, ANY_WALK_LEN, Move};
use super::space::{Key, Space};
use crate::board::{Board, Grab, Metric, Position, Step};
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

    if rules.has_ended_in_loss(from).ok()? {
        return None;
    }
    let take_step = |position: &Position, step: Step| {
        // Whether `from` is lost has been asked already.
        if position == from {
            rules.after(position, step).ok()?
        } else {
            moves::after_step(rules, position, step).ok()?
        }
    };
    let find_among = |steps: &[Step]| {
        moves::for_each_move(
            rules,
            metric,
            from,
            steps,
            ANY_WALK_LEN,
            take_step,
            stop_at_key,
        )
        .break_value()
    };

    // It pays to try first only the pieces that seem to have moved. They may be the wrong ones,
    // because the key may stand for a mirror image.
    if rules.is_plain()
        && let Some(found) = find_among(&likely_steps(rules.board(), from, &space.position(key)))
    {
        return Some(found);
    }
    find_among(&rules.candidates(from))
}

/// Every step of the pieces of `before` that have a cell which is vacant in `after`, in ascending
/// order.
fn likely_steps(board: &Board, before: &Position, after: &Position) -> Vec<Step> {
    let mut steps = Vec::new();
    after.visit_vacant_cells(|cell| {
        if let Some(piece) = before.at(cell) {
            let grab = Grab::Piece(piece);
            steps.extend(board.directions().map(|direction| Step { grab, direction }));
        }
    });
    steps.sort_unstable();
    steps.dedup();
    steps
}
