//! A hash set of keys in one flat array, with linear probing. A slot of zeros is vacant, which
//! works because no key is all zeros.

use crate::solver::space::Key;

/// How many keys to prefetch before they are inserted.
pub const PREFETCH_BATCH: usize = 256;

/// A set of up to this many bytes stays in the processor's cache, and needs no prefetching.
const CACHED_BYTES: usize = 1 << 18;

/// Hashes a key. The high bits are the best mixed.
#[inline]
pub fn hash<const W: usize>(key: &Key<W>) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut hash: u64 = 0;
    for &word in key {
        hash = (hash.rotate_left(29) ^ word ^ (word >> 31)).wrapping_mul(GOLDEN_RATIO);
    }
    hash
}

/// A set of keys. It never grows by itself, so that its owner can check the memory limit first.
pub struct KeySet<const W: usize> {
    slots: Vec<Key<W>>,
    len: usize,
}

/// The result of looking for a key.
enum Probe {
    Found,
    /// The key is absent, and belongs in the slot with this index.
    Vacant(usize),
}

impl<const W: usize> KeySet<W> {
    /// Makes an empty set with room for `capacity` keys.
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            slots: vec![[0; W]; Self::slots_for(capacity)],
            len: 0,
        }
    }

    /// Empties the set, and makes room for `capacity` keys. The old memory is reused, because
    /// clearing it is much quicker than getting new memory from the system.
    pub fn reset(&mut self, capacity: usize) {
        let slots = Self::slots_for(capacity);
        self.slots.clear();
        self.slots.reserve_exact(slots);
        self.slots.resize(slots, [0; W]);
        self.len = 0;
    }

    /// The memory that a set with room for `capacity` keys needs, in bytes.
    pub fn bytes_for(capacity: usize) -> usize {
        Self::slots_for(capacity) * size_of::<Key<W>>()
    }

    /// The memory that the set holds, in bytes.
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Key<W>>()
    }

    /// Whether `more` new keys can be inserted.
    pub fn has_room_for(&self, more: usize) -> bool {
        Self::slots_for(self.len + more) <= self.slots.len()
    }

    /// Brings the slots that `keys` will need into the processor's cache.
    ///
    /// Safe Rust has no prefetch instruction, so the slots are really read. No read depends on
    /// another, so their cache misses overlap.
    pub fn prefetch<'a>(&self, keys: impl Iterator<Item = &'a Key<W>>) {
        if self.bytes() <= CACHED_BYTES {
            return;
        }
        let mut checksum = 0;
        for key in keys {
            checksum ^= self.slots[self.first_slot(key)][0];
        }
        // Without this the compiler would remove the reads.
        std::hint::black_box(checksum);
    }

    /// Adds a key, and returns whether it is new. The set must have room for it.
    #[inline]
    pub fn insert(&mut self, key: &Key<W>) -> bool {
        let Probe::Vacant(slot) = self.probe(key) else {
            return false;
        };
        self.slots[slot] = *key;
        self.len += 1;
        true
    }

    /// Adds all of `keys`. The set must have room for them.
    pub fn insert_all(&mut self, keys: &[Key<W>]) {
        for batch in keys.chunks(PREFETCH_BATCH) {
            self.prefetch(batch.iter());
            for key in batch {
                self.insert(key);
            }
        }
    }

    /// Whether `key` is in the set.
    pub fn contains(&self, key: &Key<W>) -> bool {
        matches!(self.probe(key), Probe::Found)
    }

    /// The set is always less than half full, so that probes are short and always end.
    fn slots_for(capacity: usize) -> usize {
        2 * capacity + 2
    }

    /// Scales the hash to the number of slots by multiplying, which is quicker than dividing.
    #[inline]
    fn first_slot(&self, key: &Key<W>) -> usize {
        ((u128::from(hash(key)) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn probe(&self, key: &Key<W>) -> Probe {
        let mut slot = self.first_slot(key);
        loop {
            let stored = &self.slots[slot];
            if are_equal(stored, key) {
                return Probe::Found;
            }
            if is_zero(stored) {
                return Probe::Vacant(slot);
            }
            slot = if slot + 1 == self.slots.len() {
                0
            } else {
                slot + 1
            };
        }
    }
}

/// Compares two keys with no branches, where `==` might call `memcmp`.
#[inline]
fn are_equal<const W: usize>(first: &Key<W>, second: &Key<W>) -> bool {
    let mut differences = 0;
    for (first_word, second_word) in first.iter().zip(second) {
        differences |= first_word ^ second_word;
    }
    differences == 0
}

#[inline]
fn is_zero<const W: usize>(key: &Key<W>) -> bool {
    let mut bits = 0;
    for word in key {
        bits |= word;
    }
    bits == 0
}
