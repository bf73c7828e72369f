//! Finds some solution of a puzzle that is too large to prove.
//!
//! Three queues take turns to say which position is expanded next. One has every position, by its
//! estimate. The others have only the novel ones, by a measure of `novelty` and then by estimate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::best_first_space::BestFirstSpace;
use super::novelty::NoveltyTable;
use super::tree::{ROOT, Tree};
use crate::solver::limits::StopReason;
use crate::solver::space::{Fact, Key, Space};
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

/// A novel node. The order of the fields is that of priority, and the lowest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NovelNode {
    novelty: u32,
    estimate: u32,
    node: u32,
}

type NoveltyQueue = BinaryHeap<Reverse<NovelNode>>;

/// One of the three queues.
#[derive(Clone, Copy)]
enum QueueKind {
    Estimate,
    Width,
    LocalNovelty,
}

impl QueueKind {
    fn next(self) -> Self {
        match self {
            Self::Estimate => Self::Width,
            Self::Width => Self::LocalNovelty,
            Self::LocalNovelty => Self::Estimate,
        }
    }
}

/// Best-first search, which can be paused and resumed.
pub struct BestFirst<'a, S, const W: usize> {
    space: BestFirstSpace<'a, S, W>,
    tree: Tree<'a, W>,
    /// For each node, whether it has been expanded. It may still be in other queues.
    is_expanded: Vec<bool>,
    by_estimate: BucketQueue,
    by_width: NoveltyQueue,
    by_local_novelty: NoveltyQueue,
    next_queue: QueueKind,
    novelty_table: NoveltyTable<'a>,
    /// The facts of the last node that was measured. The memory is reused.
    facts: Vec<Fact>,
}

impl<'a, S: Space<W>, const W: usize> BestFirst<'a, S, W> {
    /// Starts a search from `start`, which must not be a winning position.
    pub fn new(space: BestFirstSpace<'a, S, W>, start: Key<W>) -> Result<Self, StopReason> {
        let mut tree = Tree::new(space.tracker, 0);
        tree.add_children(ROOT, &[start])?;
        let mut by_estimate = BucketQueue::default();
        by_estimate.push(ROOT, 0);
        Ok(Self {
            tree,
            is_expanded: vec![false],
            by_estimate,
            by_width: NoveltyQueue::new(),
            by_local_novelty: NoveltyQueue::new(),
            next_queue: QueueKind::Estimate,
            novelty_table: NoveltyTable::new(space.rules, space.tracker.limits.memory),
            facts: Vec::new(),
            space,
        })
    }

    /// The memory that the search holds, in bytes.
    pub fn bytes(&self) -> usize {
        self.tree.bytes + self.novelty_bytes()
    }

    /// Expands one position after another until `deadline`. After an error the search cannot go on.
    ///
    /// `other_bytes` is the memory that other searches hold.
    pub fn run(&mut self, deadline: Deadline, other_bytes: usize) -> Result<Run<W>, StopReason> {
        let tracker = self.space.tracker;
        while let Some(node) = self.next_node() {
            self.tree.other_bytes = other_bytes + self.novelty_bytes();
            tracker.check_memory(other_bytes + self.bytes())?;
            if let Some(win) = self.expand(node)? {
                let path = self.space.path_of_moves(self.tree.path_to(win))?;
                return Ok(Run::Found(path));
            }
            if tracker.is_past(deadline) {
                return Ok(Run::Paused);
            }
        }
        self.tree.report_as_complete()?;
        Ok(Run::Exhausted)
    }

    fn novelty_bytes(&self) -> usize {
        let queue_capacity = self.by_width.capacity() + self.by_local_novelty.capacity();
        self.novelty_table.bytes()
            + queue_capacity * size_of::<NovelNode>()
            + self.is_expanded.capacity()
    }

    /// Takes the next node to expand. `None` means that all have been.
    fn next_node(&mut self) -> Option<usize> {
        loop {
            let novel = match self.next_queue {
                QueueKind::Estimate => None,
                QueueKind::Width => self.by_width.pop(),
                QueueKind::LocalNovelty => self.by_local_novelty.pop(),
            };
            self.next_queue = self.next_queue.next();
            let node = match novel {
                Some(Reverse(novel)) => novel.node as usize,
                None => self.by_estimate.pop()?,
            };
            if !self.is_expanded[node] {
                self.is_expanded[node] = true;
                return Some(node);
            }
        }
    }

    /// Adds the new neighbours of `node`, and returns one that is a win if there is any.
    fn expand(&mut self, node: usize) -> Result<Option<usize>, StopReason> {
        let first_child = self.tree.keys.len();
        let neighbours = self.space.neighbours(&self.tree.keys[node])?;
        self.tree.add_children(node, &neighbours)?;
        self.is_expanded.resize(self.tree.keys.len(), false);
        for child in first_child..self.tree.keys.len() {
            let key = &self.tree.keys[child];
            if self.space.is_won(key) {
                return Ok(Some(child));
            }
            if let Some(estimate) = self.space.estimate(key)? {
                self.enqueue(child, estimate.min(MAX_ESTIMATE));
            }
        }
        Ok(None)
    }

    fn enqueue(&mut self, node: usize, estimate: u32) {
        self.by_estimate.push(node, estimate as usize);

        self.facts.clear();
        let key = &self.tree.keys[node];
        self.space.add_facts(key, &mut self.facts);
        let novelty = self.novelty_table.add(&mut self.facts, estimate);
        let entry = |novelty: u32| {
            Reverse(NovelNode {
                novelty,
                estimate,
                node: node as u32,
            })
        };
        self.by_width.extend(novelty.width.map(entry));
        self.by_local_novelty.extend(novelty.local.map(entry));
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
