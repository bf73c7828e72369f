//! Finds some solution of a puzzle that is too large to prove, and shortens it.

use std::collections::VecDeque;

use super::key_set::KeySet;
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, Space};
use crate::solver::tracker::{Deadline, LimitTracker, Work};

/// Higher estimates are treated as this one, because there is a queue for each value.
const MAX_ESTIMATE: u32 = 1 << 16;

/// The first neighbourhood of a path has this many positions for each one on the path, plus
/// `NEIGHBOURHOOD_EXTRA`.
const NEIGHBOURHOOD_FACTOR: usize = 4;
const NEIGHBOURHOOD_EXTRA: usize = 200;

/// Shortening ends when the neighbourhood has grown to this many positions.
const MAX_NEIGHBOURHOOD: usize = 1 << 26;

/// A tree reports its positions in batches of this many, because each report reads the clock.
const COUNT_BATCH: usize = 256;

/// A tree that finds nothing new still checks the limits once in this many expansions.
const CHECK_INTERVAL: usize = 32;

/// About how many bytes a node takes besides its key: its parent, and its entry in a queue.
const NODE_BYTES: usize = 12;

/// The index of a tree's first node.
const ROOT: usize = 0;

/// Greedy best-first search in one space, and the shortening of the paths that it finds.
pub struct BestFirst<'a, S> {
    space: &'a S,
    tracker: &'a LimitTracker<'a>,
    other_bytes: usize,
}

impl<'a, S> BestFirst<'a, S> {
    /// Prepares to search `space`. `other_bytes` is the memory that other searches hold.
    pub fn new(space: &'a S, tracker: &'a LimitTracker<'a>, other_bytes: usize) -> Self {
        Self {
            space,
            tracker,
            other_bytes,
        }
    }

    /// Finds a path from `start` to a win, by always expanding the position with the lowest
    /// `estimate`, and the oldest of those. `None` means that no win can be reached.
    ///
    /// If `deadline` passes, the error is [`StopReason::Time`], but the tracker is not stopped.
    pub fn find_path<const W: usize>(
        &self,
        start: Key<W>,
        estimate: impl Fn(&Key<W>) -> u32,
        deadline: Deadline,
    ) -> Result<Option<Vec<Key<W>>>, StopReason>
    where
        S: Space<W>,
    {
        let mut tree = Tree::new(self.tracker, self.other_bytes);
        tree.add_children(ROOT, &[start])?;
        let mut queue = BucketQueue::default();
        queue.push(ROOT, 0);
        while let Some(node) = queue.pop() {
            if self.tracker.is_past(deadline) {
                return Err(StopReason::Time);
            }
            let first_child = tree.keys.len();
            tree.add_children(node, &self.space.neighbours(&tree.keys[node]))?;
            for child in first_child..tree.keys.len() {
                let key = &tree.keys[child];
                if self.space.is_won(key) {
                    return Ok(Some(tree.path_to(child)));
                }
                queue.push(child, estimate(key).min(MAX_ESTIMATE) as usize);
            }
        }
        // The last batch of positions is incomplete, so it has not been counted yet.
        self.tracker.count(tree.keys.len() % COUNT_BATCH)?;
        Ok(None)
    }

    /// Shortens `path` by searching the positions near it, again and again, until the search has
    /// done about `until` work in all. The neighbourhood doubles whenever it brings no gain.
    ///
    /// `None` means that the first attempt was stopped, or could not close a gap in the path.
    pub fn shorten<const W: usize>(&self, path: &[Key<W>], until: Work) -> Option<Vec<Key<W>>>
    where
        S: Space<W>,
    {
        let mut size = NEIGHBOURHOOD_FACTOR * path.len() + NEIGHBOURHOOD_EXTRA;
        let Ok(Some(mut best)) = self.shortest_path_near(path, size) else {
            return None;
        };
        let mut last_cost = Work::default();
        while size < MAX_NEIGHBOURHOOD {
            let work_before = self.tracker.work_done();
            // The next attempt may be twice as large as the last.
            if work_before + last_cost * 2 >= until {
                break;
            }
            let Ok(Some(found)) = self.shortest_path_near(&best, size) else {
                break;
            };
            if found.len() >= best.len() {
                size *= 2;
            }
            best = found;
            last_cost = self.tracker.work_done() - work_before;
        }
        Some(best)
    }

    /// Finds the shortest path from the start of `path` to a win, among the `size` positions that
    /// are nearest to `path`. `None` means that there is none among them.
    fn shortest_path_near<const W: usize>(
        &self,
        path: &[Key<W>],
        size: usize,
    ) -> Result<Option<Vec<Key<W>>>, StopReason>
    where
        S: Space<W>,
    {
        let allowed = self.neighbourhood(path, size)?;
        let mut tree = Tree::new(self.tracker, self.other_bytes + allowed.bytes());
        tree.add_children(ROOT, &path[..1])?;
        // Nodes are stored in the order in which they were found, so this is breadth first.
        let mut node = ROOT;
        while let Some(key) = tree.keys.get(node) {
            if self.space.is_won(key) {
                return Ok(Some(tree.path_to(node)));
            }
            let mut neighbours = self.space.neighbours(key);
            allowed.prefetch(neighbours.iter());
            neighbours.retain(|neighbour| allowed.contains(neighbour));
            tree.add_children(node, &neighbours)?;
            node += 1;
        }
        Ok(None)
    }

    /// Collects about `size` positions, breadth first from all of `path` at once.
    fn neighbourhood<const W: usize>(
        &self,
        path: &[Key<W>],
        size: usize,
    ) -> Result<KeySet<W>, StopReason>
    where
        S: Space<W>,
    {
        // Only the tree's set of keys is wanted, so every node is added under the root.
        let mut tree = Tree::new(self.tracker, self.other_bytes);
        tree.add_children(ROOT, path)?;
        let mut node = ROOT;
        while node < tree.keys.len() && tree.keys.len() < size {
            tree.add_children(ROOT, &self.space.neighbours(&tree.keys[node]))?;
            node += 1;
        }
        Ok(tree.seen)
    }
}

/// A priority queue of nodes, with one first-in, first-out queue for each priority.
#[derive(Default)]
struct BucketQueue {
    buckets: Vec<VecDeque<u32>>,
    /// Every bucket before this one is empty.
    lowest: usize,
}

impl BucketQueue {
    #[inline]
    fn push(&mut self, node: usize, priority: usize) {
        if priority >= self.buckets.len() {
            self.buckets.resize_with(priority + 1, VecDeque::new);
        }
        self.buckets[priority].push_back(node as u32);
        self.lowest = self.lowest.min(priority);
    }

    /// Removes the oldest of the nodes with the lowest priority.
    #[inline]
    fn pop(&mut self) -> Option<usize> {
        while let Some(bucket) = self.buckets.get_mut(self.lowest) {
            if let Some(node) = bucket.pop_front() {
                return Some(node as usize);
            }
            self.lowest += 1;
        }
        None
    }
}

/// Positions in the order in which they were found, each with the one that it was found from.
/// A node is an index into `keys` and `parents`.
struct Tree<'a, const W: usize> {
    tracker: &'a LimitTracker<'a>,
    /// The memory that other searches hold.
    other_bytes: usize,
    keys: Vec<Key<W>>,
    parents: Vec<u32>,
    seen: KeySet<W>,
    expansions: usize,
}

impl<'a, const W: usize> Tree<'a, W> {
    fn new(tracker: &'a LimitTracker<'a>, other_bytes: usize) -> Self {
        Self {
            tracker,
            other_bytes,
            keys: Vec::new(),
            parents: Vec::new(),
            seen: KeySet::with_capacity(0),
            expansions: 0,
        }
    }

    /// Adds the new keys among `children` under `parent`, and fails if the search must stop.
    fn add_children(&mut self, parent: usize, children: &[Key<W>]) -> Result<(), StopReason> {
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
        self.seen.reset(capacity);
        self.seen.insert_all(&self.keys);
        Ok(())
    }

    /// The keys from the root to `node`.
    fn path_to(&self, mut node: usize) -> Vec<Key<W>> {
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
