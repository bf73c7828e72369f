//! The part of a breadth-first search that belongs to one thread.

use super::key_set::{KeySet, PREFETCH_BATCH, hash};
use crate::solver::space::{Key, MoveTag, Space};

/// A set that is rebuilt gets room for this many more words of keys, so that a small one is not
/// rebuilt in every round.
const SPARE_WORDS: usize = 4000;

/// Calling a script is slow, so a round ends after this many calls and the deadline is checked.
const HOOK_CALLS_PER_ROUND: usize = 256;

/// A position that a move led to, on its way to the shard that owns it.
#[derive(Clone, Copy)]
pub struct Successor<const W: usize> {
    /// The position's key.
    pub key: Key<W>,
    /// The space's note of the move that led to the position.
    pub tag: MoveTag,
    /// The checksum of the key that the move was made from.
    pub parent_checksum: u16,
}

/// The successors that one shard has found in a round: one list for each shard that is to get them.
pub type Outboxes<const W: usize> = Vec<Vec<Successor<W>>>;

/// Which keys a shard must still recognise after it has rebuilt its set.
#[derive(Clone, Copy)]
pub enum Retention {
    /// The two newest layers and the one that is being filled. If every move can be reversed, no
    /// successor is in an older layer.
    RecentLayers,
    /// Every key that the shard has found.
    AllLayers,
}

/// The index of the shard that owns `key`. It uses other bits of the hash than [`KeySet`] does,
/// so that one shard's keys still spread over all of its slots.
#[inline]
pub fn shard_index<const W: usize>(key: &Key<W>, shard_count: usize) -> usize {
    let sixteen_bits = ((hash(key) >> 16) & 0xffff) as usize;
    (sixteen_bits * shard_count) >> 16
}

/// A few bits of the hash of `key`, which are enough to pick it out from nearly all of a layer.
#[inline]
pub fn checksum<const W: usize>(key: &Key<W>) -> u16 {
    (hash(key) >> 32) as u16
}

/// The keys of a breadth-first search that hash to one thread.
pub struct Shard<const W: usize> {
    /// The keys that are known not to be new. Older layers may have been forgotten.
    seen: KeySet<W>,
    /// The finished layers, by depth.
    layers: Vec<Vec<Key<W>>>,
    /// The checksum of each key's parent, by depth, with the layer that is being filled at the end.
    /// `None` means that they are not kept.
    parent_checksums: Option<Vec<Vec<u16>>>,
    /// The tag of each key in the newest finished layer.
    newest_tags: Vec<MoveTag>,
    /// How many keys of the newest finished layer have been expanded.
    expanded: usize,
    /// The layer that is being filled.
    next_layer: Vec<Key<W>>,
    /// The tag of each key in `next_layer`.
    next_tags: Vec<MoveTag>,
    /// The successors that this shard found in the last round.
    pub outboxes: Outboxes<W>,
}

impl<const W: usize> Shard<W> {
    /// Makes a shard whose first layer is `sources`, with room for `capacity` keys.
    ///
    /// Where moves can be reversed, a key's parent is among its neighbours. Elsewhere the shard
    /// keeps a checksum of each parent.
    pub fn new(
        sources: &[Successor<W>],
        capacity: usize,
        shard_count: usize,
        is_reversible: bool,
    ) -> Self {
        let mut shard = Self {
            parent_checksums: (!is_reversible).then(|| vec![Vec::new()]),
            seen: KeySet::with_capacity(capacity),
            layers: Vec::new(),
            newest_tags: Vec::new(),
            expanded: 0,
            next_layer: Vec::new(),
            next_tags: Vec::new(),
            outboxes: vec![Vec::new(); shard_count],
        };
        shard.receive(sources);
        shard.finish_layer();
        shard
    }

    /// The depth of the newest finished layer.
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    /// This shard's keys in the finished layer at `depth`.
    pub fn layer(&self, depth: usize) -> &[Key<W>] {
        &self.layers[depth]
    }

    /// The checksum of the parent of `key`, which is in the layer at `depth`. `None` means that
    /// checksums are not kept.
    pub fn parent_checksum(&self, key: &Key<W>, depth: usize) -> Option<u16> {
        let checksums = &self.parent_checksums.as_ref()?[depth];
        let index = self.layers[depth].iter().position(|other| other == key)?;
        Some(checksums[index])
    }

    /// How many keys this shard has in the newest finished layer.
    pub fn newest_len(&self) -> usize {
        self.layer(self.depth()).len()
    }

    /// How many keys of the newest finished layer are still to be expanded.
    pub fn unexpanded_len(&self) -> usize {
        self.newest_len() - self.expanded
    }

    /// How many keys this shard has in the layer that is being filled.
    pub fn next_len(&self) -> usize {
        self.next_layer.len()
    }

    /// Whether the shard has found `key`. It may have forgotten the keys of older layers.
    pub fn has_seen(&self, key: &Key<W>) -> bool {
        self.seen.contains(key)
    }

    /// The memory that the shard holds apart from the keys in its layers, in bytes.
    pub fn overhead_bytes(&self) -> usize {
        let outbox_capacity: usize = self.outboxes.iter().map(Vec::capacity).sum();
        let tag_capacity = self.newest_tags.capacity() + self.next_tags.capacity();
        // A growing vector may hold as much spare capacity as it has contents.
        let spare_keys = self.next_layer.len();
        let checksums = self.parent_checksums.iter().flatten();
        let checksum_capacity: usize = checksums.map(Vec::capacity).sum();
        self.seen.bytes()
            + checksum_capacity * size_of::<u16>()
            + outbox_capacity * size_of::<Successor<W>>()
            + tag_capacity * size_of::<MoveTag>()
            + spare_keys * size_of::<Key<W>>()
    }

    /// Expands some more of the newest layer on the thread with index `thread`, and replaces the
    /// outboxes' contents with the results. It stops once an outbox holds more than `outbox_len`.
    pub fn expand_some(&mut self, space: &impl Space<W>, thread: usize, outbox_len: usize) {
        let outboxes = &mut self.outboxes[..];
        let shard_count = outboxes.len();
        for outbox in outboxes.iter_mut() {
            outbox.clear();
        }
        let keys = &self.layers[self.layers.len() - 1][self.expanded..];
        let tags = &self.newest_tags[self.expanded..];
        let mut hook_calls = 0;
        for (parent, &parent_tag) in keys.iter().zip(tags) {
            let parent_checksum = checksum(parent);
            let targets = &mut *outboxes;
            let send = move |key, tag| {
                targets[shard_index(&key, shard_count)].push(Successor {
                    key,
                    tag,
                    parent_checksum,
                });
            };
            hook_calls += space.expand_on_thread(thread, parent, parent_tag, send);
            self.expanded += 1;
            // The outboxes fill at about the same rate, so it is enough to look at one.
            if outboxes[0].len() > outbox_len || hook_calls >= HOOK_CALLS_PER_ROUND {
                break;
            }
        }
    }

    /// The capacity to rebuild the set with before `incoming` keys arrive, or `None` if they fit.
    pub fn capacity_needed(&self, incoming: usize, retention: Retention) -> Option<usize> {
        if self.seen.has_room_for(incoming) {
            return None;
        }
        let layers = &self.layers[self.first_retained_depth(retention)..];
        let retained = layers.iter().map(Vec::len).sum::<usize>() + self.next_layer.len();
        Some(retained * 3 / 2 + incoming + SPARE_WORDS / W)
    }

    /// How many more bytes the set will hold after it is rebuilt with `capacity`.
    pub fn growth_bytes(&self, capacity: usize) -> usize {
        KeySet::<W>::bytes_for(capacity).saturating_sub(self.seen.bytes())
    }

    /// Rebuilds the set with room for `capacity` keys, from the layers that must be retained.
    pub fn rebuild_set(&mut self, capacity: usize, retention: Retention) {
        self.seen.reset(capacity);
        let first_depth = self.first_retained_depth(retention);
        for layer in &self.layers[first_depth..] {
            self.seen.insert_all(layer);
        }
        self.seen.insert_all(&self.next_layer);
    }

    /// Adds the new keys among `successors` to the layer that is being filled. The set must have
    /// room for all of them.
    pub fn receive(&mut self, successors: &[Successor<W>]) {
        for batch in successors.chunks(PREFETCH_BATCH) {
            self.seen
                .prefetch(batch.iter().map(|successor| &successor.key));
            for successor in batch {
                if self.seen.insert(&successor.key) {
                    self.next_layer.push(successor.key);
                    self.next_tags.push(successor.tag);
                    if let Some([.., checksums]) = self.parent_checksums.as_deref_mut() {
                        checksums.push(successor.parent_checksum);
                    }
                }
            }
        }
    }

    /// Makes the layer that was being filled the newest finished one, and starts another.
    pub fn finish_layer(&mut self) {
        let mut layer = std::mem::take(&mut self.next_layer);
        layer.shrink_to_fit();
        self.layers.push(layer);
        if let Some(checksums) = &mut self.parent_checksums {
            checksums.push(Vec::new());
        }
        std::mem::swap(&mut self.newest_tags, &mut self.next_tags);
        self.next_tags.clear();
        self.expanded = 0;
    }

    fn first_retained_depth(&self, retention: Retention) -> usize {
        match retention {
            Retention::RecentLayers => self.depth().saturating_sub(1),
            Retention::AllLayers => 0,
        }
    }
}
