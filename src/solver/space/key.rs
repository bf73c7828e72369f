//! Keys, which are positions packed into a few words, and the bit fields that they are made of.

/// A position packed into `W` words. A key is never all zeros.
///
/// Positions have the same key if they differ only in which interchangeable piece is which.
pub type Key<const W: usize> = [u64; W];

/// A run of bits within one word of a key.
#[derive(Clone, Copy, Debug)]
pub struct BitField {
    /// Always less than the key's width. It is used modulo that width all the same, which lets the
    /// compiler leave out the bounds check.
    word: usize,
    shift: u32,
    max_value: u64,
}

impl BitField {
    /// The largest value that the field can hold, which has all of its bits set.
    pub fn max_value(self) -> u64 {
        self.max_value
    }

    /// Reads the field's value from `key`.
    #[inline]
    pub fn get<const W: usize>(self, key: &Key<W>) -> u64 {
        (key[self.word % W] >> self.shift) & self.max_value
    }

    /// XORs `value` into the field. If the field was zero, this sets it to `value`.
    #[inline]
    pub fn xor<const W: usize>(self, key: &mut Key<W>, value: u64) {
        key[self.word % W] ^= value << self.shift;
    }

    /// Sets the field to `value`, which must not be more than `max_value`.
    #[inline]
    pub fn set<const W: usize>(self, key: &mut Key<W>, value: u64) {
        let old_value = self.get(key);
        self.xor(key, old_value ^ value);
    }
}

/// Divides a key into bit fields. Each field goes into the first word that has room for it.
#[derive(Default)]
pub struct FieldAllocator {
    /// How many bits of each word are in use.
    used_bits: Vec<u32>,
}

impl FieldAllocator {
    /// Allocates a field of `width` bits, from 1 to 64.
    pub fn allocate(&mut self, width: u32) -> BitField {
        let has_room = |&used: &u32| used + width <= u64::BITS;
        let word = match self.used_bits.iter().position(has_room) {
            Some(word) => word,
            None => {
                self.used_bits.push(0);
                self.used_bits.len() - 1
            }
        };
        let shift = self.used_bits[word];
        self.used_bits[word] += width;
        BitField {
            word,
            shift,
            max_value: u64::MAX >> (u64::BITS - width),
        }
    }

    /// Allocates a field that holds the numbers from 0 up to and including `highest`.
    pub fn allocate_for(&mut self, highest: usize) -> BitField {
        self.allocate(highest.max(1).ilog2() + 1)
    }

    /// How many words a key needs for the fields that have been allocated.
    pub fn words(&self) -> usize {
        self.used_bits.len()
    }
}
