//! The description of what is to be searched for.

use std::time::Duration;

use crate::board::{Metric, Position};
use crate::puzzle::Puzzle;

/// The longest phase of a search whose caller wants a proof.
const LONGEST_PROOF_PHASE: Duration = Duration::from_secs(6);

/// The longest phase of a search for any solution, such as a hint that a player is waiting for.
const LONGEST_HINT_PHASE: Duration = Duration::from_secs(1);

/// A position to solve or to enumerate from, and the kind of answer that is wanted.
pub struct SearchRequest<'a> {
    /// The puzzle whose rules apply. No other thread may call its script during the search.
    pub puzzle: &'a Puzzle,
    /// The position to search from.
    pub start: &'a Position,
    /// How the length of a solution is counted.
    pub metric: Metric,
    /// Whether to go on looking for a proven shortest solution after some solution is known.
    pub prove: bool,
    /// Positions that lead from the start to a win, one step apart, or an empty slice if none are
    /// known. The search shortens this path if it cannot prove a solution quickly.
    pub known_path: &'a [Position],
}

impl<'a> SearchRequest<'a> {
    /// Makes a request for a proven shortest solution, in the puzzle's own metric.
    pub fn new(puzzle: &'a Puzzle, start: &'a Position) -> Self {
        Self {
            puzzle,
            start,
            metric: puzzle.metadata.metric,
            prove: true,
            known_path: &[],
        }
    }

    /// The longest time that one search method gets before the next one is tried.
    pub(super) fn longest_phase(&self) -> Duration {
        if self.prove {
            LONGEST_PROOF_PHASE
        } else {
            LONGEST_HINT_PHASE
        }
    }
}
