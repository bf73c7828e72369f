//! `SearchRequest::solve`, which also copes with moves that may have no end.
//!
//! A search lists every move from a position before it goes on. In the metrics `moves` and
//! `slides` that list can be endless, such as when a piece counts its steps in a variable. So a
//! search that meets a very long move gives way to these, until one has the answer:
//!
//! 1. Look for a win in one move.
//! 2. Search in steps, of which there are always few.
//! 3. Search again, and follow every move to its end.

use super::limits::{Limits, Progress, StopReason};
use super::request::SearchRequest;
use super::result::{SearchOutcome, SearchResult};
use super::search::single_move;
use super::space::moves::{ANY_WALK_LEN, long_walk_len};
use super::tracker::LimitTracker;
use crate::board::Metric;

/// The search for a win in one move gets this fraction (one in so many) of what is left.
const SINGLE_MOVE_DIVISOR: u32 = 10;

/// The search in steps gets this fraction (one in so many) of what is left.
const STEPS_DIVISOR: u32 = 2;

impl SearchRequest<'_> {
    /// Searches for a solution until it has an answer, reaches one of `limits`, or is cancelled.
    ///
    /// A search that is stopped still returns a solution if it has one, marked as not optimal.
    pub fn solve(&self, limits: Limits, progress: &Progress) -> SearchResult {
        let tracker = LimitTracker::new(limits, progress);
        let max_walk_len = long_walk_len(&self.puzzle.board);
        let first_result = self.search(max_walk_len, &tracker);
        if tracker.status() != Err(StopReason::LongMove) {
            return first_result;
        }

        let mut series = SearchSeries {
            request: self,
            limits: tracker.deduct_from(limits),
            progress,
            best: first_result,
        };
        series.run(SINGLE_MOVE_DIVISOR, |tracker| {
            tracker.result_of(single_move::find_win(self, tracker))
        });
        series.run(STEPS_DIVISOR, |tracker| self.search_in_steps(tracker));
        series.run(1, |tracker| self.search(ANY_WALK_LEN, tracker));
        series.best
    }

    /// Finds any solution by searching in steps. It is known to be the shortest in this request's
    /// own metric only if its length there is 1.
    fn search_in_steps(&self, tracker: &LimitTracker) -> SearchResult {
        let in_steps = SearchRequest {
            metric: Metric::Steps,
            prove: false,
            ..*self
        };
        let mut result = in_steps.search(ANY_WALK_LEN, tracker);
        let length = result.length(self.metric);
        if let SearchOutcome::Solved { optimal, .. } = &mut result.outcome {
            *optimal = length == Some(1);
        }
        result
    }
}

/// Searches that run one after another for the same request, and share its limits.
struct SearchSeries<'a> {
    request: &'a SearchRequest<'a>,
    /// What the searches so far have left.
    limits: Limits,
    progress: &'a Progress,
    /// The best outcome so far, with the positions of all the searches.
    best: SearchResult,
}

impl SearchSeries<'_> {
    /// Runs `search` with a fraction (one in `divisor`) of the remaining limits, unless the request
    /// has its answer.
    fn run(&mut self, divisor: u32, search: impl FnOnce(&LimitTracker) -> SearchResult) {
        if self.has_answer() {
            return;
        }
        let tracker = LimitTracker::new(self.limits.divided_by(divisor), self.progress);
        let result = search(&tracker);
        self.limits = tracker.deduct_from(self.limits);

        let is_exhausted = matches!(result.outcome, SearchOutcome::Unsolvable(_));
        let earlier_positions = if is_exhausted { 0 } else { self.best.positions };
        self.best.positions = earlier_positions + result.positions;
        if self.is_improvement(&result) {
            self.best.outcome = result.outcome;
        }
    }

    fn has_answer(&self) -> bool {
        match &self.best.outcome {
            SearchOutcome::Solved { optimal, .. } => *optimal || !self.request.prove,
            SearchOutcome::Unsolvable(_) => true,
            SearchOutcome::Unknown(reason) => {
                matches!(reason, StopReason::Script(_) | StopReason::Cancelled)
            }
        }
    }

    fn is_improvement(&self, result: &SearchResult) -> bool {
        let metric = self.request.metric;
        match (self.best.length(metric), result.length(metric)) {
            (None, _) => true,
            (Some(best), Some(length)) => length <= best,
            (Some(_), None) => false,
        }
    }
}
