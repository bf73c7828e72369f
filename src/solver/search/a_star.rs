//! Proves a shortest solution, or that there is none, by A* search on one thread.
//!
//! A key waits in a bucket for its *total*: its distance from the start plus its lower bound.
//! Whether it is new is tested only when it is taken out. Most keys are still waiting when the
//! search ends, so they are never hashed, and the set of keys stays small.
//!
//! The edges that cannot lower the bound wait too, and are listed only when the next total comes
//! up.

use std::rc::Rc;

use super::proof::Proof;
use super::tree::{ROOT, Tree};
use crate::solver::limits::StopReason;
use crate::solver::space::{Edge, EdgePart, Expansion, Key, WeightedSpace};
use crate::solver::tracker::{Deadline, LimitTracker};

/// How many keys are taken from a bucket at once, so that their cache misses overlap.
const BATCH_LEN: usize = 64;

/// A key that is waiting in a bucket.
#[derive(Clone, Copy)]
struct Candidate<const W: usize> {
    key: Key<W>,
    /// The length of the path by which the key was found.
    distance: u32,
    /// The node before it on that path.
    parent: u32,
}

/// A node that has been reached by a shortest path.
#[derive(Clone, Copy)]
struct Reached {
    node: u32,
    distance: u32,
}

/// A search for a shortest solution, which can be paused and resumed.
pub struct AStar<'a, const W: usize> {
    space: Rc<dyn WeightedSpace<W> + 'a>,
    tracker: &'a LimitTracker<'a>,
    /// The keys that have been expanded, each with a shortest path.
    tree: Tree<'a, W>,
    /// The candidates, by their totals.
    buckets: Vec<Vec<Candidate<W>>>,
    /// Every bucket before this one is empty, so no solution is shorter.
    lowest: usize,
    /// The nodes of the total before `lowest` that have the rest of their edges still to be listed.
    deferred_to_this_total: Vec<Reached>,
    /// The nodes of the total `lowest` that leave the rest of their edges until the next total.
    deferred_to_next_total: Vec<Reached>,
    /// How many candidates the buckets have room for.
    bucket_capacity: usize,
    /// The edges of the last key that was expanded. The memory is reused.
    edges: Vec<Edge<W>>,
}

impl<'a, const W: usize> AStar<'a, W> {
    /// Starts a search from `start`.
    pub fn new(
        space: Rc<dyn WeightedSpace<W> + 'a>,
        tracker: &'a LimitTracker<'a>,
        start: Key<W>,
    ) -> Self {
        let start_bound = space.lower_bound(&start);
        let mut search = Self {
            space,
            tracker,
            tree: Tree::new(tracker, 0),
            buckets: Vec::new(),
            lowest: 0,
            deferred_to_this_total: Vec::new(),
            deferred_to_next_total: Vec::new(),
            bucket_capacity: 0,
            edges: Vec::new(),
        };
        if let Some(total) = start_bound {
            let candidate = Candidate {
                key: start,
                distance: 0,
                parent: ROOT as u32,
            };
            search.enqueue(candidate, total as usize);
        }
        search
    }

    /// The memory that the search holds, in bytes.
    pub fn bytes(&self) -> usize {
        self.tree.bytes + self.queue_bytes()
    }

    /// The search has shown that no solution has fewer moves than this.
    pub fn least_length(&self) -> usize {
        self.lowest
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
        while self.skip_finished_totals() {
            let has_ruled_out_shorter = known_length.is_some_and(|length| self.lowest >= length);
            if has_ruled_out_shorter || self.tracker.is_past(deadline) {
                return Ok(Proof::Paused);
            }
            self.tree.other_bytes = other_bytes + self.queue_bytes();
            self.tracker.check_memory(other_bytes + self.bytes())?;
            if let Some(win) = self.expand_batch()? {
                self.tree.count_last_batch()?;
                let path = self.space.path_of_moves(&self.tree.path_to(win))?;
                return Ok(Proof::Shortest(path));
            }
        }
        self.tree.report_as_complete()?;
        Ok(Proof::Unsolvable)
    }

    fn queue_bytes(&self) -> usize {
        self.bucket_capacity * size_of::<Candidate<W>>()
            + self.buckets.capacity() * size_of::<Vec<Candidate<W>>>()
            + (self.deferred_to_this_total.capacity() + self.deferred_to_next_total.capacity())
                * size_of::<Reached>()
    }

    /// Moves `lowest` on to the first total that has work left, and returns whether there is one.
    fn skip_finished_totals(&mut self) -> bool {
        while let Some(bucket) = self.buckets.get_mut(self.lowest) {
            if !bucket.is_empty() || !self.deferred_to_this_total.is_empty() {
                return true;
            }
            self.bucket_capacity -= std::mem::take(bucket).capacity();
            std::mem::swap(
                &mut self.deferred_to_this_total,
                &mut self.deferred_to_next_total,
            );
            self.lowest += 1;
        }
        false
    }

    /// Expands the newest candidates of the lowest bucket, because they tend to be the nearest to a
    /// win. Returns the node of a win if one of them is that.
    fn expand_batch(&mut self) -> Result<Option<usize>, StopReason> {
        self.refill_lowest_bucket()?;
        let bucket = &mut self.buckets[self.lowest];
        let batch = bucket.split_off(bucket.len().saturating_sub(BATCH_LEN));
        let keys = batch.iter().map(|candidate| &candidate.key);
        self.tree.seen.prefetch(keys);
        for candidate in batch {
            let node = self.tree.keys.len();
            self.tree
                .add_children(candidate.parent as usize, &[candidate.key])?;
            let is_new = self.tree.keys.len() > node;
            if !is_new {
                continue;
            }
            let reached = Reached {
                node: node as u32,
                distance: candidate.distance,
            };
            match self.expand(reached, EdgePart::First)? {
                Expansion::Won => {
                    self.check_consistent(reached.distance as usize)?;
                    return Ok(Some(node));
                }
                Expansion::Partial => self.defer(reached),
                Expansion::Complete => {}
            }
        }
        Ok(None)
    }

    /// Lists the rest of the edges of some deferred nodes, unless the lowest bucket has a batch
    /// already.
    fn refill_lowest_bucket(&mut self) -> Result<(), StopReason> {
        for _ in 0..BATCH_LEN {
            if self.buckets[self.lowest].len() < BATCH_LEN
                && let Some(reached) = self.deferred_to_this_total.pop()
            {
                self.expand(reached, EdgePart::Rest)?;
            }
        }
        Ok(())
    }

    /// Makes a candidate of the key at the end of each edge in one part of those of `from`.
    fn expand(&mut self, from: Reached, part: EdgePart) -> Result<Expansion, StopReason> {
        let mut edges = std::mem::take(&mut self.edges);
        let key = &self.tree.keys[from.node as usize];
        let expansion = self.space.expand(key, part, &mut edges)?;
        for edge in edges.drain(..) {
            let candidate = Candidate {
                key: edge.key,
                distance: from.distance + edge.length,
                parent: from.node,
            };
            let total = (candidate.distance + edge.lower_bound) as usize;
            self.check_consistent(total)?;
            self.enqueue(candidate, total);
        }
        self.edges = edges;
        Ok(expansion)
    }

    /// Leaves the rest of the edges of `node` until the next total.
    fn defer(&mut self, node: Reached) {
        self.add_buckets_up_to(self.lowest + 1);
        self.deferred_to_next_total.push(node);
    }

    /// Fails if a key of the lowest bucket has led to a lower `total`. A consistent bound never
    /// lets that happen, and with any other the search would prove nothing.
    fn check_consistent(&self, total: usize) -> Result<(), StopReason> {
        if total < self.lowest {
            return Err(self.space.inconsistent_bound_error());
        }
        Ok(())
    }

    #[inline]
    fn enqueue(&mut self, candidate: Candidate<W>, total: usize) {
        self.add_buckets_up_to(total);
        let bucket = &mut self.buckets[total];
        let old_capacity = bucket.capacity();
        bucket.push(candidate);
        self.bucket_capacity += bucket.capacity() - old_capacity;
    }

    #[inline]
    fn add_buckets_up_to(&mut self, total: usize) {
        if total >= self.buckets.len() {
            self.buckets.resize_with(total + 1, Vec::new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Location;
    use crate::solver::limits::{Limits, Progress};

    /// The keys 1, 2, 3 and so on in a line, each with a given bound. The last is the win.
    struct Line {
        bounds: Vec<u32>,
    }

    impl WeightedSpace<1> for Line {
        fn expand(
            &self,
            &[number]: &Key<1>,
            _: EdgePart,
            edges: &mut Vec<Edge<1>>,
        ) -> Result<Expansion, StopReason> {
            let Some(&lower_bound) = self.bounds.get(number as usize) else {
                return Ok(Expansion::Won);
            };
            edges.push(Edge {
                key: [number + 1],
                length: 1,
                lower_bound,
            });
            Ok(Expansion::Complete)
        }

        fn lower_bound(&self, &[number]: &Key<1>) -> Option<u32> {
            Some(self.bounds[number as usize - 1])
        }

        fn keys_between(&self, _: &Key<1>, _: &Key<1>) -> Result<Vec<Key<1>>, StopReason> {
            Ok(Vec::new())
        }

        fn inconsistent_bound_error(&self) -> StopReason {
            Location::whole_file("line")
                .diagnostic("inconsistent")
                .into()
        }
    }

    /// The number of keys in the solution, or the error as text.
    fn search_line(bounds: &[u32]) -> Result<usize, String> {
        let progress = Progress::default();
        let tracker = LimitTracker::new(Limits::default(), &progress);
        let line = Line {
            bounds: bounds.to_vec(),
        };
        match AStar::new(Rc::new(line), &tracker, [1]).run(Deadline::Never, None, 0) {
            Ok(Proof::Shortest(path)) => Ok(path.len()),
            Ok(_) => Ok(0),
            Err(reason) => Err(reason.to_string()),
        }
    }

    #[test]
    fn a_consistent_bound_gives_a_proof() {
        assert_eq!(search_line(&[3, 2, 1, 0]), Ok(4));
        assert_eq!(search_line(&[0, 2, 1, 0]), Ok(4));
    }

    #[test]
    fn a_bound_that_falls_faster_than_an_edge_is_long_is_reported() {
        let error = search_line(&[3, 1, 1, 0]).unwrap_err();
        assert!(error.contains("inconsistent"), "{error}");
    }

    #[test]
    fn a_bound_that_is_not_zero_at_a_win_is_reported() {
        let error = search_line(&[3, 2, 1, 1]).unwrap_err();
        assert!(error.contains("inconsistent"), "{error}");
    }
}
