//! A set of keys in one flat array, in which zeros mark a free slot.

use crate::solver::space::Key;

#[inline]
pub fn hash<const W: usize>(key: &Key<W>) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word ^ word >> 31).wrapping_mul(ODD);
    key.iter().fold(0, mix)
}

pub struct Table<const W: usize> {
    slots: Vec<Key<W>>,
    count: usize,
}

impl<const W: usize> Table<W> {
    pub fn with_room(keys: usize) -> Self {
        Self {
            slots: vec![[0; W]; Self::slots_for(keys)],
            count: 0,
        }
    }

    /// Keeps its memory, which is much quicker to clear than new memory is to come by.
    pub fn clear_for(&mut self, keys: usize) {
        self.slots.clear();
        self.slots.reserve_exact(Self::slots_for(keys));
        self.slots.resize(Self::slots_for(keys), [0; W]);
        self.count = 0;
    }

    fn slots_for(keys: usize) -> usize {
        2 * keys + 2
    }

    pub fn bytes_for(keys: usize) -> usize {
        Self::slots_for(keys) * size_of::<Key<W>>()
    }

    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Key<W>>()
    }

    pub fn has_room(&self, more: usize) -> bool {
        Self::slots_for(self.count + more) <= self.slots.len()
    }

    /// Reads the slots that `keys` will want. No read waits for another, so their cache misses overlap.
    pub fn warm<'a>(&self, keys: impl Iterator<Item = &'a Key<W>>) {
        if self.bytes() > 1 << 18 {
            std::hint::black_box(keys.fold(0, |sum, key| sum ^ self.slots[self.home(key)][0]));
        }
    }

    /// Says whether the key is new. There must be room.
    #[inline]
    pub fn insert(&mut self, key: &Key<W>) -> bool {
        let Err(free) = self.find(key) else {
            return false;
        };
        self.slots[free] = *key;
        self.count += 1;
        true
    }

    pub fn contains(&self, key: &Key<W>) -> bool {
        self.find(key).is_ok()
    }

    pub fn extend(&mut self, keys: &[Key<W>]) {
        for batch in keys.chunks(256) {
            self.warm(batch.iter());
            batch.iter().for_each(|key| _ = self.insert(key));
        }
    }

    #[inline]
    fn home(&self, key: &Key<W>) -> usize {
        ((u128::from(hash(key)) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn find(&self, key: &Key<W>) -> Result<(), usize> {
        let mut slot = self.home(key);
        loop {
            let (held, differ) = (&self.slots[slot], |sum, (a, b): (&u64, &u64)| sum | a ^ b);
            if held.iter().zip(key).fold(0, differ) == 0 {
                return Ok(());
            } else if held.iter().fold(0, |sum, word| sum | word) == 0 {
                return Err(slot);
            }
            slot = if slot + 1 == self.slots.len() {
                0
            } else {
                slot + 1
            };
        }
    }
}
