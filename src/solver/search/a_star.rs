//! Proves a shortest solution, or that there is none, by A* search on one thread.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::proof::Proof;
use crate::solver::limits::StopReason;
use crate::solver::space::{Edge, Key, WeightedSpace};
use crate::solver::tracker::{Deadline, LimitTracker};

/// The search reads the clock and counts its memory once in this many expansions.
const CHECK_INTERVAL: usize = 64;

/// What is known about a key that has been found.
#[derive(Clone, Copy)]
struct Node {
    /// The length of the shortest path to the key so far.
    distance: u32,
    lower_bound: u32,
    /// The key before this one on that path, as an index into `AStar::expanded`.
    parent: u32,
}

impl Node {
    /// No solution through this node is shorter.
    fn least_total(self) -> usize {
        self.distance as usize + self.lower_bound as usize
    }
}

/// A search for a shortest solution, which can be paused and resumed.
pub struct AStar<'a, const W: usize> {
    space: Rc<dyn WeightedSpace<W> + 'a>,
    tracker: &'a LimitTracker<'a>,
    nodes: FxHashMap<Key<W>, Node>,
    /// The keys that are still to be expanded, by their least total. A key stays in its old bucket
    /// when a shorter path to it is found.
    buckets: Vec<Vec<Key<W>>>,
    /// Every bucket before this one is empty, so no solution is shorter.
    lowest: usize,
    /// How many keys have been put in buckets.
    queued_count: usize,
    expanded: Vec<Key<W>>,
    /// How many of the nodes the tracker has been told of.
    counted_nodes: usize,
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
            nodes: FxHashMap::default(),
            buckets: Vec::new(),
            lowest: 0,
            queued_count: 0,
            expanded: Vec::new(),
            counted_nodes: 0,
        };
        if let Some(lower_bound) = start_bound {
            let node = Node {
                distance: 0,
                lower_bound,
                parent: 0,
            };
            search.nodes.insert(start, node);
            search.enqueue(start, node);
        }
        search
    }

    /// The memory that the search holds, in bytes. A vector may have as much spare capacity as it
    /// has contents.
    pub fn bytes(&self) -> usize {
        Self::map_bytes(self.nodes.capacity())
            + 2 * self.queued_count * size_of::<Key<W>>()
            + self.buckets.capacity() * size_of::<Vec<Key<W>>>()
    }

    /// No solution is shorter than this.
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
        let mut edges = Vec::new();
        while self.skip_empty_buckets() {
            if known_length.is_some_and(|length| self.lowest >= length) {
                return Ok(Proof::Paused);
            }
            let Some(key) = self.pop() else {
                continue;
            };
            let node = self.nodes[&key];
            if self.space.is_won(&key)? {
                return self.proof_of_win(key, node);
            }
            edges.clear();
            self.space.add_edges(&key, &mut edges)?;
            self.make_room_for(edges.len(), other_bytes)?;
            self.expanded.push(key);
            for edge in &edges {
                self.follow(node, edge)?;
            }

            if self.expanded.len().is_multiple_of(CHECK_INTERVAL) {
                self.count_new_nodes()?;
                self.tracker.check_memory(other_bytes + self.bytes())?;
                if self.tracker.is_past(deadline) {
                    return Ok(Proof::Paused);
                }
            }
        }
        self.count_new_nodes()?;
        self.tracker.report_only(self.nodes.len());
        Ok(Proof::Unsolvable)
    }

    /// Moves `lowest` to the first bucket that has a key, and returns whether there is one.
    fn skip_empty_buckets(&mut self) -> bool {
        while let Some(bucket) = self.buckets.get_mut(self.lowest) {
            if !bucket.is_empty() {
                return true;
            }
            bucket.shrink_to_fit();
            self.lowest += 1;
        }
        false
    }

    /// Takes the newest key of the lowest bucket, which tends to be the nearest to a win. `None`
    /// means that this key has been expanded already, from a lower bucket.
    fn pop(&mut self) -> Option<Key<W>> {
        let key = self.buckets[self.lowest].pop()?;
        (self.nodes[&key].least_total() == self.lowest).then_some(key)
    }

    /// Notes the path along `edge` from `from`, which is the node that was expanded last.
    #[inline]
    fn follow(&mut self, from: Node, edge: &Edge<W>) -> Result<(), StopReason> {
        let entry = self.nodes.entry(edge.key);
        let lower_bound = match &entry {
            Entry::Occupied(known) => Some(known.get().lower_bound),
            Entry::Vacant(_) => self.space.lower_bound(&edge.key),
        };
        let Some(lower_bound) = lower_bound else {
            return Ok(());
        };
        let node = Node {
            distance: from.distance + edge.length,
            lower_bound,
            parent: self.expanded.len() as u32 - 1,
        };
        if node.least_total() < from.least_total() {
            return Err(self.space.inconsistent_bound_error());
        }
        if matches!(&entry, Entry::Occupied(known) if known.get().distance <= node.distance) {
            return Ok(());
        }
        entry.insert_entry(node);
        self.enqueue(edge.key, node);
        Ok(())
    }

    #[inline]
    fn enqueue(&mut self, key: Key<W>, node: Node) {
        let index = node.least_total();
        if index >= self.buckets.len() {
            self.buckets.resize_with(index + 1, Vec::new);
        }
        self.buckets[index].push(key);
        self.queued_count += 1;
    }

    /// Makes room in the map for `count` more nodes, if the memory limit allows.
    fn make_room_for(&mut self, count: usize, other_bytes: usize) -> Result<(), StopReason> {
        let needed = self.nodes.len() + count;
        if needed <= self.nodes.capacity() {
            return Ok(());
        }
        // Parents are stored in 32 bits.
        if u32::try_from(2 * needed).is_err() {
            return Err(StopReason::Memory);
        }
        // The map doubles, and the old one is held until it has been copied.
        let new_bytes = Self::map_bytes(2 * needed);
        self.tracker
            .check_memory(other_bytes + self.bytes() + new_bytes)?;
        self.nodes.reserve(count);
        Ok(())
    }

    /// The standard hash map has one more byte for each slot, and fills seven slots in eight.
    fn map_bytes(capacity: usize) -> usize {
        capacity * (size_of::<(Key<W>, Node)>() + 1) / 7 * 8
    }

    fn count_new_nodes(&mut self) -> Result<(), StopReason> {
        let new_nodes = self.nodes.len() - self.counted_nodes;
        self.counted_nodes = self.nodes.len();
        self.tracker.count(new_nodes)
    }

    fn proof_of_win(&mut self, win: Key<W>, mut node: Node) -> Result<Proof<W>, StopReason> {
        if node.lower_bound > 0 {
            return Err(self.space.inconsistent_bound_error());
        }
        self.count_new_nodes()?;
        let mut path = vec![win];
        while node.distance > 0 {
            let parent = self.expanded[node.parent as usize];
            path.push(parent);
            node = self.nodes[&parent];
        }
        path.reverse();
        Ok(Proof::Shortest(self.space.path_of_moves(&path)?))
    }
}
