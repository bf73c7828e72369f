//! Looks for a win that is one move from the start, where a move may have no end.

use std::ops::ControlFlow;

use crate::board::{Position, Step};
use crate::puzzle::Outcome;
use crate::solver::limits::StopReason;
use crate::solver::request::SearchRequest;
use crate::solver::result::SearchOutcome;
use crate::solver::space::moves::{self, Listing, Move};
use crate::solver::tracker::LimitTracker;

/// How many positions of each piece's move are tried at first.
const FIRST_WALK_LEN: usize = 64;

/// Each round tries so many times more positions than the one before.
const GROWTH_FACTOR: usize = 4;

/// Tries ever more of each piece's move, so that an endless one does not hide the others. The
/// request's start must not be a win.
///
/// This runs after a search has stopped with [`StopReason::LongMove`], and returns that same reason
/// if no move wins.
pub fn find_win(
    request: &SearchRequest,
    tracker: &LimitTracker,
) -> Result<SearchOutcome, StopReason> {
    let rules = &request.puzzle.rules;
    let take_step = |position: &Position, step: Step| {
        tracker.check().ok()?;
        moves::after_step(rules, position, step).unwrap_or_else(|error| {
            tracker.stop(error.into());
            None
        })
    };
    let stop_at_win = |candidate: Move| {
        tracker.record(1);
        match rules.outcome(candidate.position()) {
            Ok(Outcome::Won) => ControlFlow::Break(Ok(candidate.steps())),
            Ok(_) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(Err(error)),
        }
    };

    let SearchRequest { metric, start, .. } = *request;
    let steps = rules.candidates(start);
    let mut walk_len = FIRST_WALK_LEN;
    loop {
        tracker.check_memory(walk_len * moves::walk_bytes_per_position(rules))?;
        match moves::for_each_move(
            rules,
            metric,
            start,
            &steps,
            walk_len,
            take_step,
            stop_at_win,
        ) {
            ControlFlow::Break(steps) => {
                return Ok(SearchOutcome::Solved {
                    steps: steps?,
                    optimal: true,
                });
            }
            ControlFlow::Continue(listing) => {
                tracker.status()?;
                if listing == Listing::Complete {
                    return Err(StopReason::LongMove);
                }
            }
        }
        walk_len *= GROWTH_FACTOR;
    }
}
