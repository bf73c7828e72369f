//! Breadth-first search, one layer at a time.
//!
//! Keys are divided by hash into one shard for each thread. A layer is built in rounds of two
//! halves. First each shard expands some of its newest layer, and sorts the successors into one
//! outbox for each shard. Then each shard takes in what was addressed to it. No two threads write
//! to the same data, so nothing is locked.

use rayon::prelude::*;

use super::key_set::KeySet;
use super::shard::{Outboxes, Retention, Shard, Successor, checksum, shard_index};
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, NO_TAG, Space};
use crate::solver::tracker::{Deadline, LimitTracker};

/// The most that one shard's outboxes hold in a round, in bytes, so that they stay in the cache.
const OUTBOX_BYTES: usize = 1 << 20;

/// One shard's outboxes also take no more than this fraction (one in so many) of the memory limit.
const OUTBOX_MEMORY_DIVISOR: usize = 64;

/// A new shard has room for this many keys besides the sources.
const INITIAL_SPARE_KEYS: usize = 500;

/// How a call to [`BreadthFirst::advance`] ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Advance {
    /// The search has one more finished layer.
    Finished,
    /// The deadline passed. Another call goes on with the same layer.
    Paused,
}

/// Whether the shards of a round work at the same time.
#[derive(Clone, Copy)]
enum Threading {
    Parallel,
    Sequential,
}

/// A breadth-first search, which holds all of its layers so that paths can be traced.
pub struct BreadthFirst<'a, S, const W: usize> {
    space: &'a S,
    tracker: &'a LimitTracker<'a>,
    shards: Vec<Shard<W>>,
    key_count: usize,
}

impl<'a, S: Space<W>, const W: usize> BreadthFirst<'a, S, W> {
    /// Starts a search whose first layer is `sources`.
    pub fn new(space: &'a S, tracker: &'a LimitTracker<'a>, sources: &[Key<W>]) -> Self {
        let shard_count = tracker.limits.threads.max(1);
        let mut sources_by_shard = vec![Vec::new(); shard_count];
        for &key in sources {
            sources_by_shard[shard_index(&key, shard_count)].push(Successor {
                key,
                tag: NO_TAG,
                parent_checksum: 0,
            });
        }
        let capacity = sources.len() + INITIAL_SPARE_KEYS;
        let shards = sources_by_shard
            .iter()
            .map(|own_sources| {
                Shard::new(own_sources, capacity, shard_count, space.is_reversible())
            })
            .collect();
        tracker.record(sources.len());
        Self {
            space,
            tracker,
            shards,
            key_count: sources.len(),
        }
    }

    /// How many keys the search has found, in all of its layers.
    pub fn key_count(&self) -> usize {
        self.key_count
    }

    /// How many moves the newest layer is from the sources.
    pub fn depth(&self) -> usize {
        self.shards[0].depth()
    }

    /// The keys that are exactly `depth` moves from the sources.
    pub fn layer(&self, depth: usize) -> impl Iterator<Item = &Key<W>> {
        self.shards.iter().flat_map(move |shard| shard.layer(depth))
    }

    /// The keys of the newest finished layer.
    pub fn frontier(&self) -> impl Iterator<Item = &Key<W>> {
        self.layer(self.depth())
    }

    /// How many keys the newest finished layer has. It has none once the search is exhausted.
    pub fn frontier_len(&self) -> usize {
        self.shards.iter().map(Shard::newest_len).sum()
    }

    /// Whether the search has found `key`. This is reliable for the keys of the frontier, but those
    /// of older layers may have been forgotten.
    pub fn has_seen(&self, key: &Key<W>) -> bool {
        self.shards[shard_index(key, self.shards.len())].has_seen(key)
    }

    /// The memory that the search holds, in bytes.
    pub fn bytes(&self) -> usize {
        let overhead: usize = self.shards.iter().map(Shard::overhead_bytes).sum();
        self.key_count * size_of::<Key<W>>() + overhead
    }

    /// Adds one layer, unless `deadline` passes first. After an error the search cannot go on.
    ///
    /// `other_bytes` is the memory that other searches hold.
    pub fn advance(
        &mut self,
        deadline: Deadline,
        other_bytes: usize,
    ) -> Result<Advance, StopReason> {
        while self.unexpanded_len() > 0 {
            if self.tracker.is_past(deadline) {
                return Ok(Advance::Paused);
            }
            self.run_round(other_bytes)?;
        }
        for shard in &mut self.shards {
            shard.finish_layer();
        }
        self.tracker.status()?;
        Ok(Advance::Finished)
    }

    /// Finds the path from a source to `key`, which must be in the frontier.
    pub fn path_to(&self, key: Key<W>) -> Result<Vec<Key<W>>, StopReason> {
        let mut path = vec![key];
        let mut current = key;
        for depth in (0..self.depth()).rev() {
            current = self.predecessor(&current, depth)?;
            path.push(current);
        }
        path.reverse();
        Ok(path)
    }

    /// Finds a key in the layer at `depth` that has a move to `key`. No parents are stored, which
    /// saves memory, so the layer is scanned.
    fn predecessor(&self, key: &Key<W>, depth: usize) -> Result<Key<W>, StopReason> {
        let found = if self.space.is_reversible() {
            let neighbours = self.space.neighbours(key);
            // The set is sparse, so that nearly every other key is ruled out at its first slot.
            let mut neighbour_set = KeySet::with_capacity(8 * neighbours.len());
            neighbour_set.insert_all(&neighbours);
            self.layer(depth)
                .find(|candidate| neighbour_set.contains(candidate))
        } else {
            let owner = &self.shards[shard_index(key, self.shards.len())];
            let parent_checksum = owner.parent_checksum(key, depth + 1);
            self.layer(depth)
                .filter(|candidate| Some(checksum(candidate)) == parent_checksum)
                .find(|candidate| self.space.neighbours(candidate).contains(key))
        };
        if let Some(&predecessor) = found {
            return Ok(predecessor);
        }
        // A space leaves moves out once the search has been stopped.
        self.tracker.status()?;
        Err(StopReason::Time)
    }

    fn unexpanded_len(&self) -> usize {
        self.shards.iter().map(Shard::unexpanded_len).sum()
    }

    fn next_layer_len(&self) -> usize {
        self.shards.iter().map(Shard::next_len).sum()
    }

    /// How many successors fill one outbox.
    fn outbox_len(&self) -> usize {
        let bytes = OUTBOX_BYTES.min(self.tracker.limits.memory / OUTBOX_MEMORY_DIVISOR);
        bytes / size_of::<Successor<W>>() / self.shards.len()
    }

    fn run_round(&mut self, other_bytes: usize) -> Result<(), StopReason> {
        let has_much_to_do = self.unexpanded_len() > self.tracker.limits.small_search_limit;
        let threading = if self.shards.len() > 1 && has_much_to_do {
            Threading::Parallel
        } else {
            Threading::Sequential
        };
        let space = self.space;
        let outbox_len = self.outbox_len();
        for_each_shard(&mut self.shards, threading, |index, shard| {
            let thread = match threading {
                Threading::Parallel => index,
                Threading::Sequential => 0,
            };
            shard.expand_some(space, thread, outbox_len);
        });

        // The outboxes are moved out, so that each shard can read them all while it changes itself.
        let all_outboxes: Vec<Outboxes<W>> = self
            .shards
            .iter_mut()
            .map(|shard| std::mem::take(&mut shard.outboxes))
            .collect();
        let len_before = self.next_layer_len();
        self.deliver(&all_outboxes, threading, other_bytes)?;
        for (shard, outboxes) in self.shards.iter_mut().zip(all_outboxes) {
            shard.outboxes = outboxes;
        }

        let new_keys = self.next_layer_len() - len_before;
        self.key_count += new_keys;
        self.tracker.count(new_keys)
    }

    /// Gives each shard the successors that it owns, if there is memory for them.
    fn deliver(
        &mut self,
        all_outboxes: &[Outboxes<W>],
        threading: Threading,
        other_bytes: usize,
    ) -> Result<(), StopReason> {
        let retention = if self.space.is_reversible() {
            Retention::RecentLayers
        } else {
            Retention::AllLayers
        };
        let mut new_capacities = Vec::with_capacity(self.shards.len());
        let mut growth = 0;
        for (index, shard) in self.shards.iter().enumerate() {
            let incoming = all_outboxes
                .iter()
                .map(|outboxes| outboxes[index].len())
                .sum();
            let new_capacity = shard.capacity_needed(incoming, retention);
            if let Some(capacity) = new_capacity {
                growth += shard.growth_bytes(capacity);
            }
            new_capacities.push(new_capacity);
        }
        self.tracker
            .check_memory(other_bytes + self.bytes() + growth)?;

        for_each_shard(&mut self.shards, threading, |index, shard| {
            if let Some(capacity) = new_capacities[index] {
                shard.rebuild_set(capacity, retention);
            }
            for outboxes in all_outboxes {
                shard.receive(&outboxes[index]);
            }
        });
        Ok(())
    }
}

/// Calls `work` with each shard and its index.
fn for_each_shard<const W: usize>(
    shards: &mut [Shard<W>],
    threading: Threading,
    work: impl Fn(usize, &mut Shard<W>) + Sync,
) {
    match threading {
        Threading::Parallel => shards
            .par_iter_mut()
            .enumerate()
            .for_each(|(index, shard)| work(index, shard)),
        Threading::Sequential => {
            for (index, shard) in shards.iter_mut().enumerate() {
                work(index, shard);
            }
        }
    }
}
