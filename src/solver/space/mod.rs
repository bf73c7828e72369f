//! What the searches know of a puzzle: positions as keys, and which are one move from which.

mod hook_cache;
pub mod moves;
pub mod permutation;
pub mod scripted;
pub mod tabulated;

use crate::board::Position;

/// The same for positions that differ only in which of some interchangeable pieces is which. Never all zero.
pub type Key<const W: usize> = [u64; W];

/// A space's own note of the move that led to a position, by which it leaves out moves that find nothing new.
pub type Tag = u16;
pub const NO_TAG: Tag = Tag::MAX;

pub trait Space<const W: usize>: Sync {
    fn key(&self, position: &Position) -> Key<W>;
    /// One of the positions that have this key.
    fn position(&self, key: &Key<W>) -> Position;
    fn expand(&self, key: &Key<W>, last: Tag, emit: impl FnMut(Key<W>, Tag));
    fn is_won(&self, key: &Key<W>) -> bool;
    /// Lower is nearer to a win, as a guess.
    fn estimate(&self, key: &Key<W>) -> u32;

    /// Whether every move is known to have one that undoes it.
    fn is_reversible(&self) -> bool {
        false
    }

    /// Whether it calls a script, which is slow and for one thread only.
    fn is_scripted(&self) -> bool {
        false
    }

    /// Every winning position, if they are few.
    fn goals(&self) -> Option<Vec<Key<W>>> {
        None
    }

    fn neighbours(&self, key: &Key<W>) -> Vec<Key<W>> {
        let mut neighbours = Vec::new();
        self.expand(key, NO_TAG, |next, _| neighbours.push(next));
        neighbours
    }
}

/// Something to do in a space, whatever its type and the width of its keys.
pub trait Visitor {
    type Output;
    fn visit<const W: usize>(self, space: &impl Space<W>) -> Self::Output;
}

/// A run of bits within one word of a key.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
}

impl Bits {
    pub fn get<const W: usize>(self, key: &Key<W>) -> u64 {
        key[self.word % W] >> self.shift & self.mask
    }

    pub fn toggle<const W: usize>(self, key: &mut Key<W>, value: u64) {
        key[self.word % W] ^= value << self.shift;
    }
}

/// Hands out runs of bits, each from the first word that has room.
#[derive(Default)]
pub struct BitPlan(Vec<u32>);

impl BitPlan {
    pub fn take(&mut self, width: u32) -> Bits {
        let word = self
            .0
            .iter()
            .position(|used| used + width <= 64)
            .unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] += width;
        Bits {
            word,
            shift: self.0[word] - width,
            mask: u64::MAX >> (64 - width),
        }
    }

    /// Enough for the numbers up to and including `highest`.
    pub fn take_for(&mut self, highest: usize) -> Bits {
        self.take(highest.max(1).ilog2() + 1)
    }

    pub fn words(&self) -> usize {
        self.0.len()
    }
}
