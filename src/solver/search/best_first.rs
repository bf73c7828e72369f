//! Finds some solution of a puzzle that is too large to prove.

use std::collections::VecDeque;

use super::guide::Guide;
use super::tree::{ROOT, Tree};
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, Space};
use crate::solver::tracker::Deadline;

/// Higher estimates are treated as this one, because there is a queue for each value.
const MAX_ESTIMATE: u32 = 1 << 16;

/// How a run of a [`BestFirst`] search has ended.
pub enum Run<const W: usize> {
    /// These keys lead from the start to a win.
    Found(Vec<Key<W>>),
    /// No winning position can be reached.
    Exhausted,
    /// The search reached its deadline, and can be run again.
    Paused,
}

/// Greedy best-first search, which can be paused and resumed.
pub struct BestFirst<'a, S, const W: usize> {
    guide: Guide<'a, S, W>,
    tree: Tree<'a, W>,
    queue: BucketQueue,
}

impl<'a, S: Space<W>, const W: usize> BestFirst<'a, S, W> {
    /// Starts a search from `start`, which must not be a winning position.
    pub fn new(guide: Guide<'a, S, W>, start: Key<W>) -> Result<Self, StopReason> {
        let mut tree = Tree::new(guide.tracker, 0);
        tree.add_children(ROOT, &[start])?;
        let mut queue = BucketQueue::default();
        queue.push(ROOT, 0);
        Ok(Self { guide, tree, queue })
    }

    /// The memory that the search holds, in bytes.
    pub fn bytes(&self) -> usize {
        self.tree.bytes
    }

    /// Expands the position with the lowest `estimate`, and the oldest of those, again and again
    /// until `deadline`. After an error the search cannot go on.
    ///
    /// `other_bytes` is the memory that other searches hold.
    pub fn run(&mut self, deadline: Deadline, other_bytes: usize) -> Result<Run<W>, StopReason> {
        let tree = &mut self.tree;
        tree.other_bytes = other_bytes;
        while let Some(node) = self.queue.pop() {
            let first_child = tree.keys.len();
            tree.add_children(node, &self.guide.neighbours(&tree.keys[node])?)?;
            for child in first_child..tree.keys.len() {
                let key = &tree.keys[child];
                if self.guide.space.is_won(key) {
                    return Ok(Run::Found(self.guide.path_of_moves(tree.path_to(child))?));
                }
                if let Some(estimate) = self.guide.estimate(key)? {
                    self.queue.push(child, estimate.min(MAX_ESTIMATE) as usize);
                }
            }
            if self.guide.tracker.is_past(deadline) {
                return Ok(Run::Paused);
            }
        }
        tree.report_as_complete()?;
        Ok(Run::Exhausted)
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
