//! The positions that a search on one thread has found, with the way to each.

use super::key_set::KeySet;
use crate::solver::limits::StopReason;
use crate::solver::space::Key;
use crate::solver::tracker::LimitTracker;

/// A tree reports its positions in batches of this many, because each report reads the clock.
const COUNT_BATCH: usize = 256;

/// A tree that finds nothing new still checks the limits once in this many expansions.
const CHECK_INTERVAL: usize = 32;

/// About how many bytes a node takes besides its key: its parent, and its entry in a queue.
const NODE_BYTES: usize = 12;

/// The index of a tree's first node.
pub const ROOT: usize = 0;

/// Positions in the order in which they were found, each with the one that it was found from.
/// A node is an index into `keys` and `parents`.
pub struct Tree<'a, const W: usize> {
    tracker: &'a LimitTracker<'a>,
    /// The memory that other searches hold.
    pub other_bytes: usize,
    /// The memory that the tree holds, with its room to grow.
    pub bytes: usize,
    /// The key of each node.
    pub keys: Vec<Key<W>>,
    parents: Vec<u32>,
    /// The same keys, as a set.
    pub seen: KeySet<W>,
    expansions: usize,
}

impl<'a, const W: usize> Tree<'a, W> {
    /// A tree with no nodes. `other_bytes` is the memory that other searches hold.
    pub fn new(tracker: &'a LimitTracker<'a>, other_bytes: usize) -> Self {
        Self {
            tracker,
            other_bytes,
            bytes: 0,
            keys: Vec::new(),
            parents: Vec::new(),
            seen: KeySet::with_capacity(0),
            expansions: 0,
        }
    }

    /// Adds the new keys among `children` under `parent`, and fails if the search must stop.
    pub fn add_children(&mut self, parent: usize, children: &[Key<W>]) -> Result<(), StopReason> {
        if !self.seen.has_room_for(children.len()) {
            self.grow(2 * (self.keys.len() + children.len()))?;
        }
        let len_before = self.keys.len();
        self.seen.prefetch(children.iter());
        for child in children {
            if self.seen.insert(child) {
                self.keys.push(*child);
            }
        }
        self.parents.resize(self.keys.len(), parent as u32);
        self.expansions += 1;

        let new_batches = self.keys.len() / COUNT_BATCH - len_before / COUNT_BATCH;
        if new_batches > 0 || self.expansions.is_multiple_of(CHECK_INTERVAL) {
            self.tracker.count(new_batches * COUNT_BATCH)
        } else {
            self.tracker.status()
        }
    }

    /// Counts the positions of the last batch, which is incomplete. The tree must not grow after
    /// it.
    pub fn count_last_batch(&self) -> Result<(), StopReason> {
        self.tracker.count(self.keys.len() % COUNT_BATCH)
    }

    /// Reports the positions of a tree that has every one that can be reached.
    pub fn report_as_complete(&self) -> Result<(), StopReason> {
        self.count_last_batch()?;
        self.tracker.report_only(self.keys.len());
        Ok(())
    }

    /// Makes room for `capacity` nodes, if the memory limit allows.
    fn grow(&mut self, capacity: usize) -> Result<(), StopReason> {
        let set_bytes = KeySet::<W>::bytes_for(capacity);
        let node_bytes = capacity * (size_of::<Key<W>>() + NODE_BYTES);
        self.tracker
            .check_memory(self.other_bytes + set_bytes + node_bytes)?;
        // Parents and queues store nodes in 32 bits.
        if u32::try_from(capacity).is_err() {
            return Err(StopReason::Memory);
        }
        self.bytes = set_bytes + node_bytes;
        self.seen.reset(capacity);
        self.seen.insert_all(&self.keys);
        Ok(())
    }

    /// The keys from the root to `node`.
    pub fn path_to(&self, mut node: usize) -> Vec<Key<W>> {
        let mut path = vec![self.keys[node]];
        while node != ROOT {
            node = self.parents[node] as usize;
            path.push(self.keys[node]);
        }
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::limits::{Limits, Progress};

    #[test]
    fn a_tree_that_finds_nothing_new_still_checks_whether_to_stop() {
        let progress = Progress::default();
        let tracker = LimitTracker::new(Limits::default(), &progress);
        let mut tree = Tree::new(&tracker, 0);
        progress.cancel();
        for _ in 1..CHECK_INTERVAL {
            assert_eq!(tree.add_children(ROOT, &[[1]]), Ok(()));
        }
        assert_eq!(tree.add_children(ROOT, &[[1]]), Err(StopReason::Cancelled));
    }

    #[test]
    fn a_tree_leaves_room_for_reserved_memory() {
        let progress = Progress::default();
        let limits = Limits {
            memory: 4000,
            ..Limits::default()
        };
        let tracker = LimitTracker::new(limits, &progress);
        let start_a_tree = || Tree::new(&tracker, 0).add_children(ROOT, &[[1]]);
        assert_eq!(start_a_tree(), Ok(()));
        assert_eq!(tracker.reserve_memory(3000), Ok(()));
        assert_eq!(start_a_tree(), Err(StopReason::Memory));
    }
}
