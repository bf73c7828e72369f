//! Proves a shortest solution, or that there is none, by breadth-first search from the start.
//! If the winning positions are few and moves can be reversed, it searches back from those too.

use super::bfs::{Advance, BreadthFirst};
use super::proof::Proof;
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, Space};
use crate::solver::tracker::{Deadline, LimitTracker};

/// A search that ends within this many positions gains nothing by listing the winning positions.
const FORWARD_ONLY_POSITIONS: usize = 100_000;

/// A search for a shortest solution, which can be paused and resumed.
pub struct BidirectionalSearch<'a, S, const W: usize> {
    space: &'a S,
    tracker: &'a LimitTracker<'a>,
    forward: BreadthFirst<'a, S, W>,
    /// The search from the winning positions, if one has been started.
    backward: Option<BreadthFirst<'a, S, W>>,
    /// Whether the one attempt to start `backward` has been made.
    has_tried_backward: bool,
}

impl<'a, S: Space<W>, const W: usize> BidirectionalSearch<'a, S, W> {
    /// Starts a search from `start`, which must not be a winning position.
    pub fn new(space: &'a S, tracker: &'a LimitTracker<'a>, start: Key<W>) -> Self {
        Self {
            space,
            tracker,
            forward: BreadthFirst::new(space, tracker, &[start]),
            backward: None,
            has_tried_backward: false,
        }
    }

    /// The memory that the search holds, in bytes.
    pub fn bytes(&self) -> usize {
        self.forward.bytes() + self.backward_bytes()
    }

    /// The search has shown that no solution has fewer moves than this.
    pub fn least_length(&self) -> usize {
        let backward_depth = self.backward.as_ref().map_or(0, BreadthFirst::depth);
        self.forward.depth() + backward_depth + 1
    }

    /// Searches until it has a proof or `deadline` passes. It also pauses once it has shown that
    /// nothing beats `known_length`, the length of a solution that the caller has.
    ///
    /// `other_bytes` is the memory that other searches hold.
    pub fn run(
        &mut self,
        deadline: Deadline,
        known_length: Option<usize>,
        other_bytes: usize,
    ) -> Result<Proof<W>, StopReason> {
        let has_ruled_out_shorter =
            |search: &Self| known_length.is_some_and(|length| search.least_length() >= length);
        self.run_until(has_ruled_out_shorter, deadline, other_bytes)
    }

    /// Does the same as `run`, but pauses after the layer with which it has `key_count` keys.
    pub fn run_to_size(
        &mut self,
        key_count: usize,
        deadline: Deadline,
        other_bytes: usize,
    ) -> Result<Proof<W>, StopReason> {
        let is_large_enough = |search: &Self| search.key_count() >= key_count;
        self.run_until(is_large_enough, deadline, other_bytes)
    }

    fn run_until(
        &mut self,
        should_pause: impl Fn(&Self) -> bool,
        deadline: Deadline,
        other_bytes: usize,
    ) -> Result<Proof<W>, StopReason> {
        while !should_pause(self) {
            let total_bytes = self.bytes() + other_bytes;
            let side = self.side_with_smaller_frontier();
            if side.advance(deadline, total_bytes - side.bytes())? == Advance::Paused {
                break;
            }
            if side.frontier_len() == 0 {
                self.tracker.report_only(self.key_count());
                return Ok(Proof::Unsolvable);
            }
            if let Some(path) = self.find_solution()? {
                return Ok(Proof::Shortest(path));
            }
            self.tracker.status()?;
            if !self.has_tried_backward && self.forward.key_count() > FORWARD_ONLY_POSITIONS {
                self.try_to_start_backward();
            }
        }
        Ok(Proof::Paused)
    }

    fn key_count(&self) -> usize {
        let backward_count = self.backward.as_ref().map_or(0, BreadthFirst::key_count);
        self.forward.key_count() + backward_count
    }

    fn backward_bytes(&self) -> usize {
        self.backward.as_ref().map_or(0, BreadthFirst::bytes)
    }

    fn side_with_smaller_frontier(&mut self) -> &mut BreadthFirst<'a, S, W> {
        match &mut self.backward {
            Some(backward) if backward.frontier_len() < self.forward.frontier_len() => backward,
            _ => &mut self.forward,
        }
    }

    fn try_to_start_backward(&mut self) {
        self.has_tried_backward = true;
        if self.space.is_reversible()
            && let Some(wins) = self.space.winning_keys()
        {
            self.backward = Some(BreadthFirst::new(self.space, self.tracker, &wins));
        }
    }

    /// Looks for a solution that the newest layer has completed.
    fn find_solution(&self) -> Result<Option<Vec<Key<W>>>, StopReason> {
        let Some(backward) = &self.backward else {
            let Some(&win) = self.forward.frontier().find(|key| self.space.is_won(key)) else {
                return Ok(None);
            };
            return Ok(Some(self.forward.path_to(win)?));
        };
        // The sides had nothing in common before, so whatever they share is in both frontiers.
        let meeting = if backward.frontier_len() < self.forward.frontier_len() {
            backward.frontier().find(|key| self.forward.has_seen(key))
        } else {
            self.forward.frontier().find(|key| backward.has_seen(key))
        };
        let Some(&meeting) = meeting else {
            return Ok(None);
        };
        let mut path = self.forward.path_to(meeting)?;
        let mut from_win = backward.path_to(meeting)?;
        // Both halves end with the key at which they meet.
        from_win.pop();
        path.extend(from_win.into_iter().rev());
        Ok(Some(path))
    }
}
