//! A position in the form in which pieces are taken off the board and put down again.

use std::hint::select_unpredictable;

use super::bit_set::{BitSet, xor};
use super::tables::{PlacementEntry, Tables};
use crate::solver::space::key::Key;
use crate::solver::space::traits::MoveTag;

/// A position, or what is left of one when a piece has been taken off.
pub struct Unpacked<const W: usize, const N: usize> {
    /// The position's key.
    pub key: Key<W>,
    /// The key of its mirror image, or zeros if mirror images are not merged.
    pub mirror_key: Key<W>,
    /// The cells that have a piece on them.
    pub occupied_cells: BitSet<N>,
}

impl<const W: usize, const N: usize> Unpacked<W, N> {
    /// What is left when the piece at the placement of `entry` is taken off.
    #[inline(always)]
    pub fn without(&self, entry: &PlacementEntry<W, N>) -> Self {
        Self {
            key: xor(&self.key, &entry.code),
            mirror_key: xor(&self.mirror_key, &entry.mirror_code),
            occupied_cells: xor(&self.occupied_cells, &entry.cells),
        }
    }
}

impl<const W: usize, const N: usize> Tables<W, N> {
    /// The key and tag of the position in which the piece that was taken off is at `placement`.
    #[inline(always)]
    pub(super) fn put_down(
        &self,
        remainder: &Unpacked<W, N>,
        placement: usize,
    ) -> (Key<W>, MoveTag) {
        let entry = &self.placements[placement];
        let key = xor(&remainder.key, &entry.code);
        let tag = placement as MoveTag;
        let Some(images) = &self.mirror else {
            return (key, tag);
        };
        // The greater key stands for both images. Which one that is cannot be predicted.
        let mirror_key = xor(&remainder.mirror_key, &entry.mirror_code);
        let mirror_tag = images[placement];
        select_unpredictable(mirror_key > key, (mirror_key, mirror_tag), (key, tag))
    }
}
